package problem

import (
	"slices"
	"strings"

	"github.com/mazebook/mazebook/lessons/internal/shape"
)

// The marks of [shape.Shape.Picture], however a problem spells its cells.
const (
	floor   = '.'
	blocked = '#'
	start   = '0'
	exit    = '1'
)

// A grid is one board as a reference solver sees it. Its cells are in reading
// order, and a number line has none.
type grid struct {
	rows, cols int
	cells      []byte
	// from and to are the cells of the first start and goal. A drawn grid has neither.
	from, to int
}

func gridOf(s *shape.Shape, b shape.Board) grid {
	g := grid{rows: b.Rows, cols: b.Cols, cells: []byte(strings.Join(s.Picture(b), ""))}
	if len(b.Starts) > 0 && len(b.Goals) > 0 {
		g.from, g.to = b.Starts[0][0]*b.Cols+b.Starts[0][1], b.Goals[0][0]*b.Cols+b.Goals[0][1]
	}
	return g
}

func (g grid) picture() (rows []string) {
	for row := range slices.Chunk(g.cells, g.cols) {
		rows = append(rows, string(row))
	}
	return rows
}

func (g grid) last() int { return len(g.cells) - 1 }

func (g grid) find(mark byte) (cells []int) {
	for i, m := range g.cells {
		if m == mark {
			cells = append(cells, i)
		}
	}
	return cells
}

// sides visits the cells that share a side with cell i.
func (g grid) sides(i int, visit func(int)) {
	if i+g.cols < len(g.cells) {
		visit(i + g.cols)
	}
	c := i % g.cols
	if c+1 < g.cols {
		visit(i + 1)
	}
	if c > 0 {
		visit(i - 1)
	}
	if i >= g.cols {
		visit(i - g.cols)
	}
}

// place is where a state stands. State s is cell s%len(cells) of layer s/len(cells).
func (g grid) place(state int) [2]int {
	i := state % len(g.cells)
	return [2]int{i / g.cols, i % g.cols}
}

// walk is the graph of steps between cells that are not blocked, with no goal.
func (g grid) walk(starts ...int) graph {
	return graph{states: len(g.cells), starts: starts, place: g.place, next: func(i int, visit func(int)) {
		g.sides(i, func(to int) {
			if g.cells[to] != blocked {
				visit(to)
			}
		})
	}}
}

// cornerToCorner is the walk from the top left to the bottom right.
func (g grid) cornerToCorner() graph {
	walk := g.walk(0)
	walk.goal = func(i int) bool { return i == g.last() }
	return walk
}
