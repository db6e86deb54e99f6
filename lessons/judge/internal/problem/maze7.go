package problem

var maze7Reference = &reference{id: "maze7", counts: Moves, graph: grid.cornerToCorner}

var maze7 = maze7Reference.problem([]Case{
	// Corridors first: a backtracking program gets through them, and an
	// open grid shows that it is too slow.
	maze7Reference.given("start-walled-in", maze7With(1, 7)),
	maze7Reference.given("snake", snake(7, 7).openEnds()),
	maze7Reference.given("snake-by-columns", snake(7, 7).transposed().openEnds()),
	maze7Reference.drawn("needs-all-four-directions", ".#...../.#.###./...#.../####.##/####.##/####.##/####..."),
	maze7Reference.drawn("border-only", "......./.#####./.#####./.#####./.#####./.#####./......."),
	maze7Reference.drawn("long-way-round", "......./.#####./.#...#./.#.#.#./.#.#.#./.#.#.../...###."),
	maze7Reference.drawn("long-way-round-by-columns", "......./.#####./.#...../.#.####/.#....#/.####.#/......."),
	maze7Reference.given("diagonal-wall", maze7With(6, 12, 18, 24, 30, 36, 42)),
	maze7Reference.given("all-open", maze7With()),
	maze7Reference.given("goal-is-a-wall", maze7With(48)),
	maze7Reference.given("goal-walled-in", maze7With(41, 47)),
}, maze7Reference.randomCases(10, 4), maze7Reference.randomCases(16, 4))

func maze7With(walls ...int) grid { return filled(7, 7, floor).with(blocked, walls...) }
