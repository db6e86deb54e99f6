package scene

import (
	"slices"

	"github.com/mazebook/mazebook/lessons/internal/trace"
)

// search draws up an episode on the board that fits it, and says how many of
// the boards that uses up.
func (e *episode) search(steps trace.Steps, boards []board) (s Search, used int, ok bool) {
	t, form, ok := e.tableAndForm(steps, boards)
	if !ok {
		return s, 0, false
	}
	guide := t.marks
	if len(guide) == 0 {
		guide = pushedCells(e.moves, form)
	} else if len(e.moves) > 0 && e.moves[0].at < guide[0].at { // a start that needed no mark
		guide = append(pushedCells(e.moves[:1], form), guide...)
	}
	if len(guide) == 0 {
		return s, 0, false
	}
	b, l, used, ok := boardFor(guide, t.rank, boards)
	if !ok {
		if t.rank == 1 || len(t.marks) == 0 || t.hasNegativeKeys() || len(e.moves) == 0 && !t.looksSearched() {
			return s, 0, false
		}
		b, l = ownBoard(t)
	}
	if b.kind == "line" {
		from, to := b.number(*b.start), b.number(b.goals[0])
		last := max(from, to)
		for _, m := range guide {
			last = max(last, int(m.index[0]))
		}
		b = lineOf(from, to, last)
		l.width = b.cols
	}
	if b.rows > maxCells/b.cols {
		return s, 0, false
	}

	s = Search{
		Rows: b.rows, Cols: b.cols, Offset: l.offset, Frontier: "none", Step: "mark",
		Grids: []int{}, Queues: []int{}, MaskField: -1,
	}
	for _, t := range e.tables {
		if !slices.Contains(s.Grids, t.object) {
			s.Grids = append(s.Grids, t.object)
		}
	}
	p := plotter{Search: &s, board: &b, layout: l, form: form, table: t}
	p.plot(e.moves)
	s.summarize()
	s.Marks = s.meaningOfMarks(&b, t, p.fromEntries)
	s.furnish(&b, t)
	if s.Keys > 0 && len(s.Queues) > 0 {
		s.MaskField = form.field[l.layer]
	}
	return s, used, len(s.Events) > 0
}

// tableAndForm returns the table to show and the form of the entries. It leaves
// the episode with the moves of that table's frontier, if it has one.
func (e *episode) tableAndForm(steps trace.Steps, boards []board) (*table, entryForm, bool) {
	if len(e.tables) == 0 {
		form, ok := unmarkedForm(e.moves, &boards[0])
		return &table{rank: form.rank, boolean: true}, form, ok
	}
	first := e.tables[0]
	if form, ok := formOf(e.moves, first); ok {
		return first, form, true
	}
	// An array that serves as the queue is among the tables, and may come first.
	most := 0
	for _, t := range e.tables {
		most = max(most, len(t.marks)+1)
	}
	visits := visitsByLine(steps, e.fromStep, e.toStep, most)
	for _, t := range e.tables[:min(len(e.tables), 4)] {
		if moves, form := deduceMoves(visits, t); moves != nil {
			e.moves = moves
			return t, form, true
		}
	}
	e.moves = nil
	return first, entryForm{distance: -1}, first.rank > 1
}

// unmarkedForm is for a search with no marks to go by. The row and the column
// are taken to come first.
func unmarkedForm(moves []move, b *board) (entryForm, bool) {
	first, count := fieldsOf(moves[0].entry)
	form := entryForm{rank: 2, field: [3]int{0, 1}}
	if b.kind == "line" || count == 1 {
		form.rank = 1
	}
	form.distance = distanceField(moves, form, count)
	// Any two numbers make a line, so its search has to begin at the first of them.
	if b.kind == "line" && (first[0] != b.number(*b.start) || len(moves) > 1 && !moves[1].isPop()) {
		return form, false
	}
	return form, count > 0 && isOneSearch(moves) && takesInTurn(moves, form)
}

// isOneSearch reports whether a fair part of the entries are taken, unlike those
// of lists that a loop makes and throws away.
func isOneSearch(moves []move) bool {
	pops := 0
	for _, m := range moves {
		pops += oneIf(m.isPop())
	}
	return pops*5 >= len(moves)
}

func pushedCells(moves []move, form entryForm) (cells []mark) {
	for _, m := range moves {
		if m.op == Push {
			f, _ := fieldsOf(m.entry)
			cells = append(cells, mark{index: form.index(f)})
		}
	}
	return cells
}

// summarize fills in the layers and the range of the marks.
func (s *Search) summarize() {
	s.Layers = []int{}
	seen := map[int]bool{}
	marks, layer := 0, -1
	for _, e := range s.Events {
		if op := e.Op(); op != Mark && op != Push {
			continue
		}
		if next := e.Place()[2]; next != layer && !seen[next] {
			s.Layers, seen[next] = append(s.Layers, next), true
		}
		layer = e.Place()[2]
		if e.Op() == Mark {
			if marks++; marks == 1 {
				s.Min, s.Max = e.Value(), e.Value()
			}
			s.Min, s.Max = min(s.Min, e.Value()), max(s.Max, e.Value())
		}
	}
}
