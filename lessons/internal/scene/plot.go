package scene

import "slices"

// A plotter merges a table's marks and a frontier's moves into events.
type plotter struct {
	*Search
	board  *board
	layout layout
	form   entryForm
	table  *table

	fromEntries   bool // distances come from the entries, and the table only says "visited"
	startsWritten bool
	waiting       int  // entries in the frontier
	taken         bool // an entry has been taken since the frontier was made
	current       [3]int
	distance      int // in the entry last taken
}

func (p *plotter) plot(moves []move) {
	p.Events = make([]Event, 0, len(p.table.marks)+len(moves)+1)
	p.Starts = [][2]int{}
	p.fromEntries = p.form.distance >= 0 && (p.table.boolean || len(p.table.marks) > 1 && p.table.isUniform())
	marks := p.withoutSetUp(moves)
	blank, hasBlank := numberOf(p.table.unreached)
	marked := func() {
		m := marks[0]
		marks = marks[1:]
		place := p.layout.place(m.index)
		switch {
		case !p.board.holds(place[0], place[1]):
		case hasBlank && m.value == blank && (p.taken || len(moves) == 0 && len(p.Events) > 0):
			p.add(m.moment, Unmark, place, 0)
		case !p.fromEntries:
			p.add(m.moment, Mark, place, m.value)
		case p.taken && place == p.current:
			p.add(m.moment, Mark, place, p.distance)
		default:
			p.add(m.moment, Mark, place, p.distanceAhead(moves))
		}
	}
	for i, m := range moves {
		for len(marks) > 0 && marks[0].at < m.at {
			marked()
		}
		if m.object > 0 && (i == 0 || m.object != moves[i-1].object) {
			if !slices.Contains(p.Queues[max(0, len(p.Queues)-4):], int(m.object)) {
				p.Queues = append(p.Queues, int(m.object))
			}
		}
		p.move(m, marks)
	}
	for len(marks) > 0 {
		marked()
	}
	if len(p.Starts) == 0 && len(p.Events) > 0 {
		p.addStart(p.Events[0].Place())
	}
}

func (p *plotter) add(when moment, op int, place [3]int, value int) {
	p.Events = append(p.Events, Event{int(when.step), op, place[0], place[1], place[2], value})
}

func (p *plotter) addStart(place [3]int) {
	if p.board.holds(place[0], place[1]) {
		p.Starts = append(p.Starts, [2]int(place[:2]))
	}
}

// move plots one move. The marks are those still to come.
func (p *plotter) move(m move, marks []mark) {
	if m.op == Clear {
		if p.waiting > 0 {
			p.add(m.moment, Clear, [3]int{}, 0)
		}
		p.waiting = 0
		return
	}
	f, _ := fieldsOf(m.entry)
	place := p.layout.place(p.form.index(f))
	if m.isPop() {
		if p.waiting == 0 {
			return
		}
		p.add(m.moment, int(m.op), place, 0)
		p.waiting--
		p.taken, p.current, p.Step = true, place, "take"
		if p.fromEntries {
			p.distance = f[p.form.distance]
		}
		if m.op == PopFront {
			p.Frontier = "queue"
		} else if p.Frontier == "none" {
			p.Frontier = "stack"
		}
		return
	}
	if p.board.holds(place[0], place[1]) {
		if len(p.table.marks) == 0 && p.fromEntries {
			p.add(m.moment, Mark, place, f[p.form.distance])
		} else if value, ok := p.silentStart(place, marks); ok {
			p.add(m.moment, Mark, place, value)
		}
	}
	if !p.taken {
		p.addStart(place)
	}
	p.add(m.moment, Push, place, 0)
	p.waiting++
}

// silentStart gives the distance of a start that the program never writes,
// because the table has it already: its neighbours get one more.
func (p *plotter) silentStart(place [3]int, ahead []mark) (int, bool) {
	if p.taken || p.table.boolean || p.fromEntries || len(ahead) == 0 || p.startsWritten {
		return 0, false
	}
	has, ok := numberOf(p.table.unreached)
	if !ok { // the table is the input
		has = 1
	}
	next := p.layout.place(ahead[0].index)
	return has, ahead[0].value == has+1 && next != place
}

// distanceAhead returns the distance in the entry that is pushed with a mark.
func (p *plotter) distanceAhead(moves []move) int {
	if p.taken {
		return p.distance + 1
	}
	f, _ := fieldsOf(moves[0].entry)
	return f[p.form.distance]
}

// withoutSetUp drops the marks before the first pop that are not on a start,
// such as a -1 on each wall.
func (p *plotter) withoutSetUp(moves []move) []mark {
	marks := p.table.marks
	firstPop := slices.IndexFunc(moves, move.isPop)
	if firstPop < 0 {
		return marks
	}
	starts := map[[3]int32]bool{}
	for _, start := range pushedCells(moves[:firstPop], p.form) {
		starts[start.index] = true
	}
	early := 0
	for early < len(marks) && marks[early].at < moves[firstPop].at {
		early++
	}
	var kept []mark
	for _, m := range slices.Backward(marks[:early]) {
		if starts[m.index] { // only the last mark on it counts
			kept, starts[m.index] = append(kept, m), false
		}
	}
	slices.Reverse(kept)
	p.startsWritten = len(kept) > 0
	if len(kept) == early {
		return marks
	}
	return append(kept, marks[early:]...)
}
