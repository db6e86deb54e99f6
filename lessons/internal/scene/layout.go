package scene

// A layout says how a table's subscripts lie on the board.
type layout struct {
	row, col, layer int // the axis of each; a table of two has 0 on the third
	offset          int
	// width is above 0 if the one subscript is row*width + column.
	width int
}

func (l layout) place(index [3]int32) [3]int {
	if l.width > 0 {
		return [3]int{int(index[0]) / l.width, int(index[0]) % l.width, 0}
	}
	return [3]int{int(index[l.row]) - l.offset, int(index[l.col]) - l.offset, int(index[l.layer])}
}

// layoutsOf lists the possible ones, the usual first.
func layoutsOf(rank int, b *board) (layouts []layout) {
	if rank == 1 {
		return []layout{{width: b.cols}}
	}
	for _, l := range []layout{{row: 0, col: 1, layer: 2}, {row: 1, col: 2, layer: 0}, {row: 1, col: 0, layer: 2}, {row: 2, col: 1, layer: 0}} {
		if rank == 3 || l.layer == 2 {
			padded := l
			padded.offset = 1
			layouts = append(layouts, l, padded)
		}
	}
	return layouts
}

// The cost of each thing that speaks against a layout.
const (
	offBoardCost    = 100
	wrongStartCost  = 150
	onWallCost      = 20
	passedOverCost  = 15
	farStartCost    = 10
	layerChangeCost = 1
)

// fit chooses the layout that puts the marks best on the board. It fails if the
// marks are of some other board.
func fit(marks []mark, rank int, b *board) (best layout, ok bool) {
	if b.kind == "line" {
		return layout{width: b.cols}, rank == 1
	}
	if rank == 1 && b.kind == "spaced" && !b.isBinary() {
		return layout{}, false // a graph's nodes, and its edges
	}
	bestCost := -1
	for _, l := range layoutsOf(rank, b) {
		cost, off, seen := 0, 0, 0
		first := l.place(marks[0].index)
		if first[2] != 0 || b.start != nil && [2]int(first[:2]) != *b.start {
			cost += wrongStartCost
		} else if b.start == nil && first != [3]int{} {
			cost += farStartCost
		}
		if b.kind == "joined" && passesOverANeighbour(marks, l, b) {
			cost += passedOverCost
		}
		stride := len(marks)/64 + 1
		for i := (len(marks) - 1) % stride; i < len(marks); i += stride {
			p := l.place(marks[i].index)
			seen++
			switch {
			case !b.holds(p[0], p[1]):
				cost += offBoardCost
				off++
			case b.text == nil:
			case b.text[p[0]][p[1]] == '#',
				b.kind == "joined" && p[2] == 0 && b.holds(first[0], first[1]) && b.text[p[0]][p[1]] != b.text[first[0]][first[1]]:
				cost += onWallCost
			}
			if p[2] != l.place(marks[max(i-1, 0)].index)[2] {
				cost += layerChangeCost
			}
		}
		if bestCost < 0 || cost < bestCost {
			best, bestCost, ok = l, cost, off*4 <= seen
		}
	}
	return best, ok
}

// passesOverANeighbour reports whether a short search never marks a cell that is
// beside one of its own and like it. A long one gives evidence enough without.
func passesOverANeighbour(marks []mark, l layout, b *board) bool {
	if len(marks) > 32 {
		return false
	}
	marked := map[[3]int]bool{}
	for _, m := range marks {
		marked[l.place(m.index)] = true
	}
	for p := range marked {
		for _, d := range sides {
			q := [3]int{p[0] + d[0], p[1] + d[1], p[2]}
			if !marked[q] && b.holds(p[0], p[1]) && b.holds(q[0], q[1]) && b.text[p[0]][p[1]] == b.text[q[0]][q[1]] {
				return true
			}
		}
	}
	return false
}

// boardFor picks among a knight's cases the next that starts at the first mark,
// and says how many cases that uses up.
func boardFor(marks []mark, rank int, boards []board) (b board, l layout, used int, ok bool) {
	for i, b := range boards {
		l, ok := fit(marks, rank, &b)
		first := l.place(marks[0].index)
		if ok && (b.kind != "knight" || [2]int(first[:2]) == *b.start) {
			return b, l, i + 1, true
		}
	}
	return board{}, layout{}, 0, false
}

// ownBoard gives a table that the input does not describe a board of its own size.
func ownBoard(t *table) (board, layout) {
	l := layout{row: 0, col: 1, layer: 2}
	var b board
	for _, m := range t.marks {
		b.rows, b.cols = max(b.rows, int(m.index[0])+1), max(b.cols, int(m.index[1])+1)
	}
	// An array much larger than its marks was made to fit any input.
	if rows, cols := t.size(); max(rows, cols) <= max(20, b.rows, b.cols) {
		b.rows, b.cols = max(b.rows, rows), max(b.cols, cols)
	}
	if len(t.marks) > 1 {
		from, to := t.marks[0].index, t.marks[1].index
		if product := (from[0] - to[0]) * (from[1] - to[1]); product == 2 || product == -2 {
			b.kind = "knight"
		}
	}
	return b, l
}
