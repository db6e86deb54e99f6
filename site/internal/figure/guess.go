package figure

import (
	"slices"

	"github.com/mazebook/mazebook/lessons/run"
)

// guessParents stands in for a scene that gives no parents.
func (st *still) guessParents() {
	adjoins := func(a, b run.Event) bool {
		rows, cols := max(a[2]-b[2], b[2]-a[2]), max(a[3]-b[3], b[3]-a[3])
		return st.Kind == "line" || st.Kind == "knight" && rows*cols == 2 || st.Kind == "grid" && max(rows, cols) == 1 || rows+cols == 1
	}
	st.Parents, st.Arrival = slices.Repeat([]int{-1}, len(st.Events)), -1
	var waiting, trail []int
	for i, e := range st.Events {
		switch op := e.Op(); {
		case op == run.EventPopFront:
			st.Parents[i], waiting, trail = waiting[0], waiting[1:], []int{i}
		case op == run.EventPopBack:
			st.Parents[i], waiting, trail = waiting[len(waiting)-1], waiting[:len(waiting)-1], []int{i}
		case op == run.EventClear:
			waiting = nil
		case op == run.EventPush:
			if waiting = append(waiting, i); trail != nil && adjoins(st.Events[trail[0]], e) {
				st.Parents[i] = trail[0]
			}
		case op == run.EventMark && st.Step == "mark":
			for len(trail) > 0 && st.Parents[i] < 0 {
				if last := st.Events[trail[len(trail)-1]]; adjoins(last, e) && (st.Marks != "distance" || e.Value() == last.Value()+1) {
					st.Parents[i] = trail[len(trail)-1]
				} else {
					trail = trail[:len(trail)-1]
				}
			}
			trail = append(trail, i)
		}
		if st.Arrival < 0 && st.Parents[i] >= 0 && slices.Contains(st.Goals, place(e.Place()).cell()) {
			st.Arrival = i
		}
	}
}
