package problem

var lineReference = &reference{id: "line", counts: Moves, graph: lineGraph, work: func(g grid) int { return max(g.from, g.to) }}

// lineGraph ends one past the farther end: to double to beyond that and walk back
// is longer than to walk back first.
func lineGraph(g grid) graph {
	states := max(g.from, g.to) + 2
	return graph{
		states: states, starts: []int{g.from},
		goal:  func(x int) bool { return x == g.to },
		place: func(x int) [2]int { return [2]int{0, x} },
		next: func(x int, visit func(int)) {
			for _, to := range [...]int{x - 1, x + 1, 2 * x} {
				if 0 <= to && to < states {
					visit(to)
				}
			}
		},
	}
}

var line = lineReference.problem([]Case{
	lineReference.written("both-zero", "0 0"),
	lineReference.written("already-there", "7 7"),
	lineReference.written("from-zero", "0 3"),
	lineReference.written("back-to-zero", "2 0"),
	lineReference.written("only-backwards", "10 3"),
	lineReference.written("five-to-seventeen", "5 17"),
	lineReference.written("overshoot", "4 15"),
	lineReference.written("back-then-double", "6 20"),
	lineReference.written("long-way-back", "100 0"),
	lineReference.written("one-to-a-thousand", "1 1000"),
	lineReference.written("largest-by-doubling", "3125 100000"),
	lineReference.written("largest-overshoot", "50000 99999"),
	lineReference.written("largest-step", "99999 100000"),
	lineReference.written("largest-forwards", "0 100000"),
	lineReference.written("largest-backwards", "100000 0"),
})
