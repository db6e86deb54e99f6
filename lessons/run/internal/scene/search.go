package scene

import "slices"

// search draws up an episode on the board that fits it, and says how many of
// the boards that uses up.
func (e *episode) search(boards []board) (s Search, used int, ok bool) {
	t, form, ok := e.tableAndForm(boards)
	if !ok {
		return s, 0, false
	}
	guide := t.marks
	if len(guide) == 0 {
		guide = pushedCells(e.moves, form)
	}
	if len(guide) == 0 {
		return s, 0, false
	}
	b, l, used, ok := boardFor(guide, t.rank, boards)
	if !ok {
		if t.rank == 1 || len(t.marks) == 0 {
			return s, 0, false
		}
		b, l = ownBoard(t)
	}
	if b.kind == "line" {
		for _, m := range guide {
			b.rows = max(b.rows, int(m.index[0])/b.cols+1)
		}
	}
	if b.rows > maxCells/b.cols {
		return s, 0, false
	}

	s = Search{
		Rows: b.rows, Cols: b.cols, Offset: l.offset, Marks: "none", Frontier: "none", Step: "mark",
		Grids: []int{}, Queues: []int{}, Unreached: string(t.unreached), MaskField: -1,
	}
	for _, t := range e.tables {
		if !slices.Contains(s.Grids, t.object) {
			s.Grids = append(s.Grids, t.object)
		}
	}
	p := plotter{Search: &s, board: &b, layout: l, form: form, table: t}
	p.plot(e.moves)
	s.summarize(t.boolean && !p.fromEntries)
	s.furnish(&b, t.rank == 3)
	if s.Keys > 0 && len(e.moves) > 0 {
		s.MaskField = form.field[l.layer]
	}
	return s, used, len(s.Events) > 0
}

// tableAndForm returns the table to show and the form of the entries. It drops
// the moves if they are not the table's frontier.
func (e *episode) tableAndForm(boards []board) (*table, entryForm, bool) {
	if len(e.tables) == 0 {
		// With no marks to go by, the row and the column are taken to come first.
		_, count := fieldsOf(e.moves[0].entry)
		if !isOneSearch(e.moves) {
			return nil, entryForm{}, false
		}
		form := entryForm{rank: 2, field: [3]int{0, 1}}
		if boards[0].kind == "line" || count == 1 {
			form.rank = 1
		}
		form.distance = distanceField(e.moves, form, count)
		return &table{rank: form.rank, boolean: true}, form, count > 0
	}
	t := e.tables[0]
	form, ok := formOf(e.moves, t)
	if !ok {
		e.moves, form.distance = nil, -1
	}
	return t, form, ok || t.rank > 1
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

// summarize fills in what the events say of marks and layers.
func (s *Search) summarize(boolean bool) {
	s.Layers = []int{}
	seen := map[int]bool{}
	values := make([]int32, s.Rows*s.Cols) // on the first layer, with the lowest bit set
	marks, layer := 0, -1
	for _, e := range s.Events {
		if op := e.Op(); op != Mark && op != Push {
			continue
		}
		p := e.Place()
		if p[2] != layer && !seen[p[2]] {
			s.Layers, seen[p[2]] = append(s.Layers, p[2]), true
		}
		layer = p[2]
		if e.Op() == Mark {
			if marks++; marks == 1 {
				s.Min, s.Max = e.Value(), e.Value()
			}
			s.Min, s.Max = min(s.Min, e.Value()), max(s.Max, e.Value())
			if layer == s.Layers[0] {
				values[p[0]*s.Cols+p[1]] = int32(e.Value())<<1 | 1
			}
		}
	}
	switch {
	case marks == 0:
	case boolean || s.areLabels(values):
		s.Marks = "visited"
	default:
		s.Marks = "distance"
	}
}

// areLabels reports whether marked neighbours always have one value, as flags
// and the numbers of regions do. An unmarked cell is 0.
func (s *Search) areLabels(values []int32) bool {
	equal := false
	for i, v := range values {
		for _, j := range [2]int{i - s.Cols, i - 1} {
			if v == 0 || j < 0 || values[j] == 0 || j == i-1 && i%s.Cols == 0 && s.Cols > 1 {
				continue
			}
			if v != values[j] {
				return false
			}
			equal = true
		}
	}
	return equal && len(s.Layers) == 1
}
