package problem

import (
	"errors"
	"math/rand/v2"
	"slices"
)

var maze7Rules = &gridRules{
	minSide: 7, maxSide: 7, spelling: map[byte]string{floor: "0", blocked: "1"}, spaced: true, plain: floor,
	graph: grid.cornerToCorner, counts: Moves,
	check: func(g grid) error {
		if g.cells[0] == blocked {
			return errors.New("the start is a wall")
		}
		return nil
	},
}

var maze7 = &Problem{
	ID: "maze7", Counts: Moves, Parse: maze7Rules.parse, Random: randomMaze7,
	Tiny: func(yield func(Input) bool) {
		if !yield(maze7With()) {
			return
		}
		for cell := 48; cell > 0 && yield(maze7With(cell)); cell-- {
		}
	},
	Cases: slices.Concat([]Case{
		// Corridors first: a backtracking program gets through them, and an
		// open grid shows that it is too slow.
		fixed("start-walled-in", maze7With(1, 7)),
		fixed("snake", maze7Rules.snake(7, 7).openEnds()),
		fixed("snake-by-columns", maze7Rules.snake(7, 7).transposed().openEnds()),
		maze7Rules.drawn("needs-all-four-directions", ".#...../.#.###./...#.../####.##/####.##/####.##/####..."),
		maze7Rules.drawn("border-only", "......./.#####./.#####./.#####./.#####./.#####./......."),
		maze7Rules.drawn("long-way-round", "......./.#####./.#...#./.#.#.#./.#.#.#./.#.#.../...###."),
		maze7Rules.drawn("long-way-round-by-columns", "......./.#####./.#...../.#.####/.#....#/.####.#/......."),
		fixed("diagonal-wall", maze7With(6, 12, 18, 24, 30, 36, 42)),
		fixed("all-open", maze7With()),
		fixed("goal-is-a-wall", maze7With(48)),
		fixed("goal-walled-in", maze7With(41, 47)),
	}, randomCases(randomMaze7, 10, 4), randomCases(randomMaze7, 16, 4)),
}

func maze7With(walls ...int) grid { return maze7Rules.filled(7, 7, floor).with(blocked, walls...) }

func randomMaze7(rng *rand.Rand, size int) Input {
	return maze7With(rng.Perm(49)[:min(size, 6+rng.IntN(14))]...).with(floor, 0)
}
