package problem

import (
	"errors"
	"math/rand/v2"
	"slices"
)

var wallRules = &gridRules{
	minSide: 1, maxSide: 1000, spelling: map[byte]string{floor: "0", blocked: "1"}, plain: floor,
	graph: wallGraph, counts: Cells, layers: func(grid) int { return 2 },
	check: func(g grid) error {
		if g.cells[0] == blocked || g.cells[g.last()] == blocked {
			return errors.New("an end is a wall")
		}
		return nil
	},
}

var wall = &Problem{
	ID: "wall", Counts: Cells, Parse: wallRules.parse, Random: randomWall,
	Tiny: wallRules.every(".#", nil, [][2]int{{1, 1}, {1, 2}, {2, 1}, {1, 3}, {3, 1}, {2, 2}, {1, 4}, {4, 1}, {2, 3}, {3, 2}}...),
	Cases: slices.Concat([]Case{
		wallRules.drawn("single-cell", "."),
		wallRules.drawn("no-wall", "../.."),
		wallRules.drawn("break-in-a-row", ".#."),
		wallRules.drawn("two-walls-in-a-column", "./#/./#/."),
		wallRules.drawn("two-walls-thick", ".##./.##."),
		wallRules.drawn("one-break", ".#.../.#.#./...#."),
		wallRules.drawn("save-the-break", ".#..#./...##."),
		wallRules.drawn("save-the-break-by-columns", "../#./../.#/##/.."),
		wallRules.drawn("save-the-break-on-a-detour", ".#...#./.#.###./...###."),
		wallRules.drawn("needs-up", ".##...#./.##.###./....###."),
		wallRules.drawn("needs-left", ".../##./##./.../.##/.##/###/..."),
		wallRules.open("open-5x5", 5, 5),
	}, randomCases(randomWall, 30, 4), randomCases(randomWall, 150, 3), []Case{
		wallRules.open("open-20x20", 20, 20),
		wallRules.open("wide-1x1000", 1, 1000),
		wallRules.open("tall-1000x1", 1000, 1),
		{"snake-100x100", func() Input { return wallRules.snake(100, 100).openEnds() }},
		seeded("random-100x100", func(rng *rand.Rand) Input { return wallRules.scatter(rng, 100, 100, 0.3).openEnds() }),
		{"largest-snake", func() Input { return wallRules.snake(1000, 1000).openEnds() }},
		seeded("largest-random", func(rng *rand.Rand) Input { return wallRules.scatter(rng, 1000, 1000, 0.2).openEnds() }),
	}),
}

// wallGraph has a second layer for after the break.
func wallGraph(g grid) graph {
	n := len(g.cells)
	return graph{
		states: 2 * n, starts: []int{0}, place: g.place,
		goal: func(s int) bool { return s%n == g.last() },
		next: func(s int, visit func(int)) {
			g.sides(s%n, func(to int) {
				switch {
				case g.cells[to] != blocked:
					visit(s/n*n + to)
				case s < n:
					visit(n + to)
				}
			})
		},
	}
}

func randomWall(rng *rand.Rand, size int) Input {
	rows, cols := wallRules.shape(rng, size)
	return wallRules.scatter(rng, rows, cols, 0.25+0.3*rng.Float64()).openEnds()
}
