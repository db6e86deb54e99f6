package problem

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// built is a fixed case of one grid. Its name seeds rng.
func (r *reference) built(name string, build func(rng *rand.Rand) grid) Case {
	return Case{name, func() Input { return r.ofGrid(build(Seeded(name))) }}
}

func (r *reference) given(name string, g grid) Case {
	return r.built(name, func(*rand.Rand) grid { return g })
}

func (r *reference) drawn(name, picture string) Case { return r.given(name, draw(picture)) }

func (r *reference) open(name string, rows, cols int) Case {
	return r.built(name, func(*rand.Rand) grid { return filled(rows, cols, floor) })
}

// written is a fixed case given as its words, which the shape sets in lines.
func (r *reference) written(name, words string) Case {
	return Case{name, func() Input { return must(r.parse(words)) }}
}

// randomCases makes count cases of about the given size.
func (r *reference) randomCases(size, count int) (cases []Case) {
	for i := range count {
		name := fmt.Sprintf("random-%d-%c", size, 'a'+i)
		cases = append(cases, Case{name, func() Input { return r.random(Seeded(name), size) }})
	}
	return cases
}

// draw reads a picture in the common marks, with "/" between its rows.
func draw(picture string) grid {
	rows := strings.Split(picture, "/")
	return grid{rows: len(rows), cols: len(rows[0]), cells: []byte(strings.Join(rows, ""))}
}

func filled(rows, cols int, mark byte) grid {
	return grid{rows: rows, cols: cols, cells: bytes.Repeat([]byte{mark}, rows*cols)}
}

// snake is one corridor that runs along every other row, from the top left.
func snake(rows, cols int) grid {
	g := filled(rows, cols, floor)
	for row := 1; row < rows; row += 2 {
		copy(g.cells[row*cols:], bytes.Repeat([]byte{blocked}, cols))
		g.cells[row*cols+(cols-1)*(1-row/2%2)] = floor
	}
	return g
}

// scatter makes each cell a wall by the given chance.
func scatter(rng *rand.Rand, rows, cols int, walls float64) grid {
	g := filled(rows, cols, floor)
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
	t := filled(g.cols, g.rows, floor)
	for i, mark := range g.cells {
		t.cells[i%g.cols*g.rows+i/g.cols] = mark
	}
	return t
}
