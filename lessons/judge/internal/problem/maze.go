package problem

import (
	"errors"
	"math/rand/v2"
	"slices"
)

var mazeRules = &gridRules{
	minSide: 2, maxSide: 100, spelling: map[byte]string{floor: "1", blocked: "0"}, plain: floor,
	graph: grid.cornerToCorner, counts: Cells,
	check: func(g grid) error {
		if g.cells[0] == blocked || g.cornerToCorner().route() == nil {
			return errors.New("there is no route")
		}
		return nil
	},
}

var maze = &Problem{
	ID: "maze", Counts: Cells, Parse: mazeRules.parse, Random: randomMaze,
	// Ten cells show every stack order, and the lack of any one direction.
	Tiny: mazeRules.every(".#", allReachable, [][2]int{{2, 2}, {2, 3}, {3, 2}, {2, 4}, {4, 2}, {3, 3}, {2, 5}, {5, 2}}...),
	Cases: slices.Concat([]Case{
		mazeRules.open("smallest-2x2", 2, 2),
		mazeRules.drawn("right-then-down", "../#."),
		mazeRules.drawn("down-then-right", ".#/.."),
		mazeRules.drawn("fork-2x5", ".#.../....."),
		mazeRules.drawn("fork-5x2", "../#./../../.."),
		mazeRules.drawn("needs-up", ".#.../...#."),
		mazeRules.drawn("needs-left", "../#./../.#/.."),
		mazeRules.drawn("classic-4x6", ".#..../.#.#.#/.#.#../...#.."),
		mazeRules.open("open-5x5", 5, 5),
		mazeRules.drawn("needs-all-four-directions", ".#...../.#.###./...#.../####.##/####..."),
		mazeRules.drawn("shortcut-goes-up", ".#...../.#.###./...###./.#####./.#####./.#...#./...#..."),
	}, randomCases(randomMaze, 30, 4), randomCases(randomMaze, 120, 3), []Case{
		mazeRules.open("wide-2x100", 2, 100),
		mazeRules.open("tall-100x2", 100, 2),
		mazeRules.open("open-20x20", 20, 20),
		{"largest-snake", func() Input { return mazeRules.snake(100, 100).openEnds() }},
		seeded("largest-random", func(rng *rand.Rand) Input {
			return firstValid(func() grid { return mazeRules.scatter(rng, 100, 100, 0.35).openEnds() })
		}),
		mazeRules.open("largest-open", 100, 100),
	}),
}

func randomMaze(rng *rand.Rand, size int) Input {
	return firstValid(func() grid {
		rows, cols := mazeRules.shape(rng, size)
		return mazeRules.scatter(rng, rows, cols, 0.15+0.3*rng.Float64()).openEnds()
	})
}

// allReachable spares the runs for mazes that differ only where no search goes.
func allReachable(g grid) bool {
	dist, _, _ := g.walk(0).search()
	return !slices.ContainsFunc(g.find(floor), func(i int) bool { return dist[i] < 0 })
}
