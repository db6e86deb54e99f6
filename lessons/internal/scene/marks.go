package scene

// meaningOfMarks returns what Search.Marks should say.
func (s *Search) meaningOfMarks(b *board, t *table, fromEntries bool) string {
	values, count := s.firstLayer()
	switch {
	case count == 0:
		return "none"
	case fromEntries:
		return "distance"
	case t.boolean:
		return "visited"
	}
	equal, unequal := s.neighbours(values)
	// Marks that never touch may be a knight's, or starts that led nowhere. They
	// are labels only where each island is one cell.
	lone := b.text != nil && b.isBinary() && !b.hasJoinedLand() && len(s.Starts) == 1 && s.startsOn(b) == '1' && !s.marksOn(b, '0') &&
		(count > 1 || s.Starts[0] != [2]int{} || t.unreached == nil)
	switch {
	case unequal, len(s.Layers) > 1, !equal && !lone, s.Min != s.Max && (b.kind == "knight" || b.kind == "line"):
		return "distance"
	case s.Min != s.Max:
		return "label"
	}
	return "visited"
}

// A cell is a place of the first layer, as the marks left it.
type cell struct {
	marked bool
	value  int32
}

// firstLayer returns its cells row by row, and how many marks were made on any layer.
func (s *Search) firstLayer() (cells []cell, marks int) {
	cells = make([]cell, s.Rows*s.Cols)
	for _, e := range s.Events {
		if e.Op() != Mark {
			continue
		}
		marks++
		if p := e.Place(); p[2] == s.Layers[0] {
			cells[p[0]*s.Cols+p[1]] = cell{true, int32(e.Value())}
		}
	}
	return cells, marks
}

// neighbours reports whether any two marks side by side are equal, and whether any differ.
func (s *Search) neighbours(cells []cell) (equal, unequal bool) {
	for i, c := range cells {
		for _, j := range [2]int{i - s.Cols, i - 1} {
			if c.marked && j >= 0 && cells[j].marked && (j == i-s.Cols || i%s.Cols > 0) {
				equal, unequal = equal || c == cells[j], unequal || c != cells[j]
			}
		}
	}
	return equal, unequal
}

// restarts reports whether a cell is marked far from every marked one, as the
// first cell of another region is.
func (s *Search) restarts() bool {
	stride := s.Cols + 2
	marked := make([]bool, (s.Rows+2)*stride)
	first := true
	for _, e := range s.Events {
		if e.Op() != Mark {
			continue
		}
		i := (e.Place()[0]+1)*stride + e.Place()[1] + 1
		if !first && !marked[i] && !marked[i-1] && !marked[i+1] && !marked[i-stride] && !marked[i+stride] {
			return true
		}
		marked[i], first = true, false
	}
	return false
}
