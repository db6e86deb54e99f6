package problem

import "math/rand/v2"

var wallReference = &reference{id: "wall", counts: Cells, graph: wallGraph, work: func(g grid) int { return 2 * len(g.cells) }}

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

var wall = wallReference.problem([]Case{
	wallReference.drawn("single-cell", "."),
	wallReference.drawn("no-wall", "../.."),
	wallReference.drawn("break-in-a-row", ".#."),
	wallReference.drawn("two-walls-in-a-column", "./#/./#/."),
	wallReference.drawn("two-walls-thick", ".##./.##."),
	wallReference.drawn("one-break", ".#.../.#.#./...#."),
	wallReference.drawn("save-the-break", ".#..#./...##."),
	wallReference.drawn("save-the-break-by-columns", "../#./../.#/##/.."),
	wallReference.drawn("save-the-break-on-a-detour", ".#...#./.#.###./...###."),
	wallReference.drawn("needs-up", ".##...#./.##.###./....###."),
	wallReference.drawn("needs-left", ".../##./##./.../.##/.##/###/..."),
	wallReference.open("open-5x5", 5, 5),
}, wallReference.randomCases(30, 4), wallReference.randomCases(150, 3), []Case{
	wallReference.open("open-20x20", 20, 20),
	wallReference.open("wide-1x1000", 1, 1000),
	wallReference.open("tall-1000x1", 1000, 1),
	wallReference.built("snake-100x100", func(*rand.Rand) grid { return snake(100, 100).openEnds() }),
	wallReference.built("random-100x100", func(rng *rand.Rand) grid { return scatter(rng, 100, 100, 0.3).openEnds() }),
	wallReference.built("largest-snake", func(*rand.Rand) grid { return snake(1000, 1000).openEnds() }),
	wallReference.built("largest-random", func(rng *rand.Rand) grid { return scatter(rng, 1000, 1000, 0.2).openEnds() }),
})
