package problem

import "math/rand/v2"

var mazeReference = &reference{id: "maze", counts: Cells, graph: grid.cornerToCorner, allows: hasWayOut}

func hasWayOut(g grid) bool { return g.cornerToCorner().route() != nil }

var maze = mazeReference.problem([]Case{
	mazeReference.open("smallest-2x2", 2, 2),
	mazeReference.drawn("right-then-down", "../#."),
	mazeReference.drawn("down-then-right", ".#/.."),
	mazeReference.drawn("fork-2x5", ".#.../....."),
	mazeReference.drawn("fork-5x2", "../#./../../.."),
	mazeReference.drawn("needs-up", ".#.../...#."),
	mazeReference.drawn("needs-left", "../#./../.#/.."),
	mazeReference.drawn("classic-4x6", ".#..../.#.#.#/.#.#../...#.."),
	mazeReference.open("open-5x5", 5, 5),
	mazeReference.drawn("needs-all-four-directions", ".#...../.#.###./...#.../####.##/####..."),
	mazeReference.drawn("shortcut-goes-up", ".#...../.#.###./...###./.#####./.#####./.#...#./...#..."),
}, mazeReference.randomCases(30, 4), mazeReference.randomCases(120, 3), []Case{
	mazeReference.open("wide-2x100", 2, 100),
	mazeReference.open("tall-100x2", 100, 2),
	mazeReference.open("open-20x20", 20, 20),
	mazeReference.built("largest-snake", func(*rand.Rand) grid { return snake(100, 100).openEnds() }),
	mazeReference.built("largest-random", func(rng *rand.Rand) grid {
		for {
			if g := scatter(rng, 100, 100, 0.35).openEnds(); hasWayOut(g) {
				return g
			}
		}
	}),
	mazeReference.open("largest-open", 100, 100),
})
