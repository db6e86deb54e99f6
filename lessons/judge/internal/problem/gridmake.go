package problem

import (
	"bytes"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// draw reads a picture in the common marks, with "/" between its rows.
func (r *gridRules) draw(picture string) grid {
	rows := strings.Split(picture, "/")
	return grid{r, len(rows), len(rows[0]), []byte(strings.Join(rows, ""))}
}

func (r *gridRules) drawn(name, picture string) Case { return fixed(name, r.draw(picture)) }

func (r *gridRules) filled(rows, cols int, mark byte) grid {
	return grid{r, rows, cols, bytes.Repeat([]byte{mark}, rows*cols)}
}

func (r *gridRules) open(name string, rows, cols int) Case {
	return Case{name, func() Input { return r.filled(rows, cols, floor) }}
}

// snake is one corridor that runs along every other row, from the top left.
func (r *gridRules) snake(rows, cols int) grid {
	g := r.filled(rows, cols, floor)
	for row := 1; row < rows; row += 2 {
		copy(g.cells[row*cols:], bytes.Repeat([]byte{blocked}, cols))
		g.cells[row*cols+(cols-1)*(1-row/2%2)] = floor
	}
	return g
}

// scatter makes each cell a wall by the given chance.
func (r *gridRules) scatter(rng *rand.Rand, rows, cols int, walls float64) grid {
	g := r.filled(rows, cols, floor)
	for i := range g.cells {
		if rng.Float64() < walls {
			g.cells[i] = blocked
		}
	}
	return g
}

// sprinkle puts the marks in as many different cells, chosen by chance.
func (g grid) sprinkle(rng *rand.Rand, marks string) grid {
	g = g.with(floor)
	for i, cell := range rng.Perm(len(g.cells))[:min(len(marks), len(g.cells))] {
		g.cells[cell] = marks[i]
	}
	return g
}

// with returns a copy that has the mark in the given cells.
func (g grid) with(mark byte, cells ...int) grid {
	g.cells = slices.Clone(g.cells)
	for _, i := range cells {
		g.cells[i] = mark
	}
	return g
}

func (g grid) openEnds() grid { return g.with(floor, 0, g.last()) }

func (g grid) transposed() grid {
	t := g.rules.filled(g.cols, g.rows, floor)
	for i, mark := range g.cells {
		t.cells[i%g.cols*g.rows+i/g.cols] = mark
	}
	return t
}

// shape picks a size with at most so many cells, and most often nearly that many.
func (r *gridRules) shape(rng *rand.Rand, cells int) (rows, cols int) {
	short := min(r.maxSide, max(r.minSide, int(math.Sqrt(float64(cells)))))
	rows = r.minSide + max(rng.IntN(short-r.minSide+1), rng.IntN(short-r.minSide+1))
	cols = min(r.maxSide, max(r.minSide, cells/rows-rng.IntN(2)))
	if rng.IntN(2) == 0 {
		return cols, rows
	}
	return rows, cols
}

// firstValid calls build until it gives a valid grid.
func firstValid(build func() grid) grid {
	for {
		if g := build(); g.validate() == nil {
			return g
		}
	}
}

// every lists the valid grids of these shapes and marks that keep allows.
func (r *gridRules) every(marks string, keep func(grid) bool, shapes ...[2]int) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		for _, shape := range shapes {
			for code := 0; ; code++ {
				g, rest := r.filled(shape[0], shape[1], floor), code
				for i := range g.cells {
					g.cells[i], rest = marks[rest%len(marks)], rest/len(marks)
				}
				if rest > 0 {
					break
				}
				if g.validate() == nil && (keep == nil || keep(g)) && !yield(g) {
					return
				}
			}
		}
	}
}

func chain(lists ...iter.Seq[Input]) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		for _, list := range lists {
			for in := range list {
				if !yield(in) {
					return
				}
			}
		}
	}
}

// randomCases makes count cases of about the given size.
func randomCases(random func(*rand.Rand, int) Input, size, count int) (cases []Case) {
	for i := range count {
		cases = append(cases, seeded(fmt.Sprintf("random-%d-%c", size, 'a'+i), func(rng *rand.Rand) Input { return random(rng, size) }))
	}
	return cases
}
