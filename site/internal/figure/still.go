package figure

import (
	"cmp"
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

// An entry is one item of the frontier.
type entry struct {
	place
	push     int // the index of the event that added it
	priority int
	stale    bool
}

// A still is a search, stopped at a step.
type still struct {
	run.Search
	graph   *run.Graph // nil for a board
	stopped bool       // at a step rather than the end
	bare    bool       // only the board is shown

	marks    map[place]int
	layers   []int
	frontier []entry // a heap's are in the order in which they would be taken
	current  *entry

	arrows  []hop // what the current cell reached
	route   []hop
	jumps   []hop // one from each layer to each other
	differs map[place]bool
}

// asRow gives a graph's search as that of a board with one row, whose columns
// are the nodes, so that both are replayed and compared by the same code.
func asRow(g *run.Graph) *run.Search {
	s := &run.Search{Rows: 1, Cols: len(g.Nodes), Marks: g.Marks, Min: g.Min, Max: g.Max, Frontier: g.Frontier, Step: g.Step, Order: g.Order}
	for _, node := range g.Starts {
		s.Starts = append(s.Starts, [2]int{0, node})
	}
	for _, node := range g.Goals {
		s.Goals = append(s.Goals, [2]int{0, node})
	}
	for _, e := range g.Events {
		s.Events = append(s.Events, run.Event{e.Step, e.Op, 0, e.Node, 0, e.Value})
		s.Parents = append(s.Parents, e.Parent)
	}
	return s
}

// stillOf stops a search on a board, or else one on a graph, where f says.
func stillOf(s *run.Search, g *run.Graph, f *lessons.Figure) *still {
	if s == nil {
		s = asRow(g)
	}
	st := &still{Search: *s, graph: g, stopped: f.Step != lessons.AtEnd, bare: f.Show == "maze", marks: map[place]int{}}
	for floor := range s.Floors {
		st.enter(floor)
	}
	if !st.bare {
		end := st.eventsIn(f.Step)
		if f.Show == "route" && st.Arrival < end {
			st.followRoute()
		}
		st.replay(end)
		slices.SortStableFunc(st.jumps, func(a, b hop) int {
			return slices.Index(st.layers, a.to.layer()) - slices.Index(st.layers, b.to.layer())
		})
	}
	if len(st.layers) == 0 {
		st.layers = []int{0}
	}
	if !st.stopped {
		st.frontier, st.current, st.arrows = nil, nil, nil
	}
	return st
}

// eventsIn counts the events of the first steps.
func (st *still) eventsIn(steps int) int {
	for i, e := range st.Events {
		if st.BeginsStep(e) {
			if steps--; steps == -1 {
				return i
			}
		}
	}
	return len(st.Events)
}

// hopTo returns the move that led to an event, if one did.
func (st *still) hopTo(event int) (h hop, moved bool) {
	parent := st.Parents[event]
	if parent < 0 {
		return hop{}, false
	}
	h = hop{st.Events[parent].Place(), st.Events[event].Place()}
	return h, h.from != h.to && st.holds(h.from) && st.holds(h.to)
}

// followRoute goes back from the arrival. It comes before the replay, so that
// the route's own jumps stand for the others between the same layers.
func (st *still) followRoute() {
	for event := st.Arrival; event >= 0; event = st.Parents[event] {
		if h, moved := st.hopTo(event); moved {
			st.route = append(st.route, h)
			st.jump(h)
		}
	}
}

// replay applies the events before end.
func (st *still) replay(end int) {
	stale := map[int]bool{}
	for _, pair := range st.Stale {
		stale[pair[0]] = pair[1] < end
	}
	for i, e := range st.Events[:end] {
		now := entry{e.Place(), i, e.Value(), stale[i]}
		switch e.Op() {
		case run.EventMark:
			st.marks[now.place] = e.Value()
			st.reach(i)
			if st.Step == "mark" {
				st.current, st.arrows = &now, nil
			}
		case run.EventUnmark:
			delete(st.marks, now.place)
		case run.EventPush:
			st.frontier = append(st.frontier, now)
			st.reach(i)
		case run.EventPushFront:
			st.frontier = slices.Insert(st.frontier, 0, now)
			st.reach(i)
		case run.EventPopFront:
			st.take(0)
		case run.EventPopBack:
			st.take(len(st.frontier) - 1)
		case run.EventTake:
			st.take(slices.IndexFunc(st.frontier, func(waiting entry) bool { return waiting.push == st.Parents[i] }))
		case run.EventClear:
			st.frontier = nil
		}
	}
	if st.Frontier == "heap" {
		st.sortHeap(end)
	}
}

func (st *still) take(i int) {
	st.current, st.arrows = new(st.frontier[i]), nil
	st.frontier = slices.Delete(st.frontier, i, i+1)
}

// sortHeap orders the entries by priority, and equal ones as the events from end on take them.
func (st *still) sortHeap(end int) {
	takenAt := map[int]int{}
	for i := end; i < len(st.Events); i++ {
		if st.Events[i].Op() == run.EventTake {
			takenAt[st.Parents[i]] = i - len(st.Events) // before the 0 of one that is never taken
		}
	}
	slices.SortStableFunc(st.frontier, func(a, b entry) int {
		order := cmp.Compare(a.priority, b.priority)
		if st.HighestFirst {
			order = -order
		}
		return cmp.Or(order, takenAt[a.push]-takenAt[b.push])
	})
}

// reach notes the layer of a push or a mark, and the move that led to it.
func (st *still) reach(event int) {
	p := place(st.Events[event].Place())
	if st.Floors == nil {
		st.enter(p.layer())
	}
	if h, moved := st.hopTo(event); moved {
		st.jump(h)
		if st.current != nil && st.current.place == h.from && !slices.Contains(st.arrows, h) {
			st.arrows = append(st.arrows, h)
		}
	}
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

func (st *still) hasNumbers() bool { return st.Marks != "visited" && st.Marks != "none" }

func (st *still) holds(p place) bool {
	onFloor := st.Floors == nil || p.layer() >= 0 && p.layer() < len(st.Floors)
	return onFloor && p[0] >= 0 && p[0] < st.Rows && p[1] >= 0 && p[1] < st.Cols
}

// tileAt is what a board has at p: floor, a wall, a key or a door.
func (st *still) tileAt(p place) byte {
	if st.Floors != nil {
		return st.Floors[p.layer()][p[0]][p[1]]
	}
	return st.Cells[p[0]][p[1]]
}

// onFloors gives the starts or the goals as places.
func onFloors(cells [][2]int, floors []int) []place {
	places := make([]place, len(cells))
	for i, c := range cells {
		places[i] = place{c[0], c[1]}
		if floors != nil {
			places[i][2] = floors[i]
		}
	}
	return places
}

// isStart is true in the first layer only, unless the layers are floors.
func (st *still) isStart(p place) bool {
	if st.Floors != nil {
		return slices.Contains(onFloors(st.Starts, st.StartFloors), p)
	}
	return p.layer() == st.layers[0] && slices.Contains(st.Starts, p.cell())
}

// isGoal is true in every layer, unless the layers are floors.
func (st *still) isGoal(p place) bool {
	if st.Floors != nil {
		return slices.Contains(onFloors(st.Goals, st.GoalFloors), p)
	}
	return slices.Contains(st.Goals, p.cell())
}

func (st *still) isCurrent(p place) bool { return st.current != nil && st.current.place == p }

// isWaiting reports whether p is in the frontier, by an entry that still counts.
func (st *still) isWaiting(p place) bool {
	return !st.isCurrent(p) && slices.ContainsFunc(st.frontier, func(e entry) bool { return e.place == p && !e.stale })
}

// heat places a value on the colour scale, from 0 to 1.
func (st *still) heat(value int) float64 {
	if !st.hasNumbers() || st.Max == st.Min {
		return 0.5
	}
	return float64(value-st.Min) / float64(st.Max-st.Min)
}

// compare gives two stills one colour scale, and marks the places whose values
// differ. A place that only one has marked differs only once both are finished.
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
	if a.Marks == b.Marks {
		a.Min, a.Max = min(a.Min, b.Min), max(a.Max, b.Max)
		b.Min, b.Max = a.Min, a.Max
	}
}
