package figure

import (
	"slices"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/run"
)

// A place is a row, a column and a layer.
type place [3]int

func (p place) cell() [2]int { return [2]int(p[:2]) }
func (p place) layer() int   { return p[2] }

// A hop is a move of the search from one place to another.
type hop struct{ from, to place }

// A still is a search, stopped at a step.
type still struct {
	*run.Search
	stopped bool // at a step rather than the end
	bare    bool // only the board is shown

	marks    map[place]int
	layers   []int
	frontier []place
	current  *place

	arrows  []hop // what the current cell reached
	route   []hop
	jumps   []hop // one from each layer to each other
	differs map[place]bool
}

func stillOf(s *run.Search, f *lessons.Figure) *still {
	st := &still{Search: s, stopped: f.Step != lessons.AtEnd, bare: f.Show == "maze", marks: map[place]int{}}
	if !st.bare {
		reachedFrom := st.replay(f.Step)
		if f.Show == "route" {
			st.route = st.routeBy(reachedFrom)
			// The route's own jumps stand for the others between the same layers.
			jumps := slices.Concat(st.route, st.jumps)
			st.jumps = nil
			for _, h := range jumps {
				st.jump(h)
			}
			slices.SortStableFunc(st.jumps, func(a, b hop) int {
				return slices.Index(st.layers, a.to.layer()) - slices.Index(st.layers, b.to.layer())
			})
		}
	}
	if len(st.layers) == 0 {
		st.layers = []int{0}
	}
	if !st.stopped {
		st.frontier, st.current, st.arrows = nil, nil, nil
	}
	// A table of a knight's moves, filled with no search.
	if s.Kind == "knight" && s.Frontier == "none" && len(s.Starts) == 1 && !st.stopped && len(st.marks) <= 9 {
		start := place{s.Starts[0][0], s.Starts[0][1]}
		for _, e := range s.Events {
			if _, marked := st.marks[e.Place()]; marked && st.adjoins(start, e.Place()) {
				st.arrows = append(st.arrows, hop{start, e.Place()})
			}
		}
	}
	return st
}

// replay applies the events of some steps, and returns where each place was reached from.
func (st *still) replay(steps int) map[place]place {
	reachedFrom := map[place]place{}
	var trail []place // a recursion's way to the last mark
	for _, e := range st.Events {
		if st.BeginsStep(e) {
			if steps--; steps == -1 {
				break
			}
		}
		p := place(e.Place())
		switch e.Op() {
		case run.EventMark:
			st.marks[p] = e.Value()
			st.enter(p.layer())
			if st.Step == "mark" {
				for len(trail) > 0 && !st.leadsTo(trail[len(trail)-1], p) {
					trail = trail[:len(trail)-1]
				}
				if len(trail) > 0 {
					reachedFrom[p] = trail[len(trail)-1]
					st.jump(hop{trail[len(trail)-1], p})
				}
				trail, st.current = append(trail, p), &p
			}
		case run.EventUnmark:
			delete(st.marks, p)
		case run.EventPush:
			st.frontier = append(st.frontier, p)
			st.enter(p.layer())
			if st.current != nil && st.holds(p) && st.adjoins(*st.current, p) {
				h := hop{*st.current, p}
				if _, known := reachedFrom[p]; !known || st.Marks == "distance" && st.leadsTo(h.from, p) {
					reachedFrom[p] = h.from
				}
				st.arrows = append(st.arrows, h)
				st.jump(h)
			}
		case run.EventPopFront:
			st.frontier, st.current, st.arrows = st.frontier[1:], &p, nil
		case run.EventPopBack:
			st.frontier, st.current, st.arrows = st.frontier[:len(st.frontier)-1], &p, nil
		case run.EventClear:
			st.frontier = nil
		}
	}
	return reachedFrom
}

func (st *still) enter(layer int) {
	if !slices.Contains(st.layers, layer) {
		st.layers = append(st.layers, layer)
	}
}

func (st *still) jump(h hop) {
	sameLayers := func(j hop) bool { return j.from.layer() == h.from.layer() && j.to.layer() == h.to.layer() }
	if h.from.layer() != h.to.layer() && !slices.ContainsFunc(st.jumps, sameLayers) {
		st.jumps = append(st.jumps, h)
	}
}

func (st *still) hasNumbers() bool { return st.Marks == "distance" || st.Marks == "label" }

func (st *still) holds(p place) bool {
	return p[0] >= 0 && p[0] < st.Rows && p[1] >= 0 && p[1] < st.Cols
}

// adjoins reports whether one move could join two places.
func (st *still) adjoins(a, b place) bool {
	rows, cols := max(a[0]-b[0], b[0]-a[0]), max(a[1]-b[1], b[1]-a[1])
	switch st.Kind {
	case "line":
		return a != b
	case "knight":
		return rows*cols == 2
	case "grid":
		return max(rows, cols) == 1
	}
	return rows+cols == 1
}

// leadsTo reports whether b's mark may have been made from a's.
func (st *still) leadsTo(a, b place) bool {
	return st.adjoins(a, b) && (st.Marks != "distance" || st.marks[b] == st.marks[a]+1)
}

// routeBy returns the way to the goal that was marked first, backwards.
func (st *still) routeBy(reachedFrom map[place]place) (route []hop) {
	i := slices.IndexFunc(st.Events, func(e run.Event) bool {
		_, reached := reachedFrom[e.Place()]
		return reached && slices.Contains(st.Goals, place(e.Place()).cell())
	})
	if i < 0 {
		return nil
	}
	start := place(st.Events[0].Place())
	for p := place(st.Events[i].Place()); p != start; {
		from, ok := reachedFrom[p]
		if !ok {
			break
		}
		delete(reachedFrom, p) // a faulty search may go round
		route, p = append(route, hop{from, p}), from
	}
	return route
}

// compare marks the places whose values differ. A place that only one has
// marked differs only once both are finished.
func compare(a, b *still) {
	differs := map[place]bool{}
	values := a.hasNumbers() && a.Marks == b.Marks
	for _, pair := range [][2]*still{{a, b}, {b, a}} {
		for p, value := range pair[0].marks {
			if other, marked := pair[1].marks[p]; marked && values && other != value || !marked && !a.stopped {
				differs[p] = true
			}
		}
	}
	a.differs, b.differs = differs, differs
}
