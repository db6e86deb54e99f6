package shape

import (
	"math/rand/v2"
	"slices"
)

// Winding returns an input of one flat grid with its floor dug anew, as passages
// that never meet. Scattered walls seldom force a route to turn back, and only
// that shows a missing move. Any other input is returned as it is.
func (in *Input) Winding(rng *rand.Rand) *Input {
	boards, _ := in.Boards()
	if len(boards) != 1 || len(boards[0].Floors) != 1 || min(boards[0].Rows, boards[0].Cols) < 3 {
		return in
	}
	dug := in.Clone()
	dug.walk(func(p *part, _ scope) {
		floor := slices.IndexFunc(p.symbols, func(s symbol) bool { return s.role == Floor })
		wall := slices.IndexFunc(p.symbols, func(s symbol) bool { return s.role == Wall })
		if p.form != gridForm || floor < 0 || wall < 0 {
			return
		}
		places, first := slices.Concat(boards[0].Starts, boards[0].Goals), 0
		if len(places) > 0 {
			first = p.cellAt(places[0])
		}
		open := passages(rng, p.height, p.width, first)
		for _, at := range places {
			open[p.cellAt(at)] = true
		}
		for i, cell := range p.cells {
			if role := p.roleOf(cell); role == Wall && open[i] {
				p.cells[i] = p.symbols[floor].cell(0)
			} else if role == Floor && !open[i] {
				p.cells[i] = p.symbols[wall].cell(0)
			}
		}
	})
	if dug.Check() != nil {
		return in
	}
	return dug
}

// passages digs depth first, into each cell that then touches only one that is open.
func passages(rng *rand.Rand, rows, cols, first int) (open []bool) {
	open = make([]bool, rows*cols)
	touches := make([]int, rows*cols)
	for stack := []int{first}; len(stack) > 0; {
		cell := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; open[cell] || touches[cell] > 1 {
			continue
		}
		open[cell] = true
		for _, way := range rng.Perm(4) {
			row, col := cell/cols+[]int{-1, 1, 0, 0}[way], cell%cols+[]int{0, 0, -1, 1}[way]
			if 0 <= row && row < rows && 0 <= col && col < cols {
				touches[row*cols+col]++
				stack = append(stack, row*cols+col)
			}
		}
	}
	return open
}
