package problem

import (
	"fmt"
	"math/rand/v2"
)

// Many solutions clear an array of the full size between cases.
var knightReference = &reference{id: "knight", counts: Moves, graph: knightGraph, reset: 300 * 300 / 20}

var jumps = [][2]int{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}

func knightGraph(g grid) graph {
	side := g.cols
	return graph{
		states: side * side, starts: []int{g.from},
		goal:  func(s int) bool { return s == g.to },
		place: func(s int) [2]int { return [2]int{s / side, s % side} },
		next: func(s int, visit func(int)) {
			for _, j := range jumps {
				if r, c := s/side+j[0], s%side+j[1]; min(r, c) >= 0 && max(r, c) < side {
					visit(r*side + c)
				}
			}
		},
	}
}

// boards has for each case a side, then the start's and the goal's row and column.
type boards [][5]int

var knight = knightReference.problem([]Case{
	knightCase("start-is-goal", boards{{4, 1, 2, 1, 2}}),
	knightCase("one-jump", boards{{4, 0, 0, 1, 2}}),
	knightCase("along-the-edge", boards{{4, 0, 0, 0, 3}}),
	knightCase("first-corner-diagonal", boards{{4, 0, 0, 1, 1}}),
	knightCase("last-corner-diagonal", boards{{4, 3, 3, 2, 2}}),
	knightCase("two-jumps", boards{{5, 4, 3, 0, 3}}),
	knightCase("corner-to-corner-5", boards{{5, 0, 4, 4, 0}}),
	knightCase("same-case-twice", boards{{4, 0, 0, 3, 3}, {4, 0, 0, 3, 3}}),
	knightCase("each-of-eight-jumps", eachJump()),
	knightCase("chessboard-corner-to-corner", boards{{8, 0, 0, 7, 7}}),
	knightCase("diagonal-step", boards{{8, 0, 0, 1, 1}, {8, 3, 3, 4, 4}, {8, 7, 7, 6, 6}, {8, 0, 7, 1, 6}, {8, 7, 0, 6, 1}}),
	knightCase("far-corner-30", boards{{30, 0, 0, 29, 29}}),
	knightCase("large-board-then-small", boards{{20, 0, 0, 19, 19}, {4, 3, 0, 0, 0}, {20, 19, 19, 19, 19}, {20, 19, 19, 0, 1}}),
	knightCase("from-first-corner", fromCorner(0, 0)),
	knightCase("from-last-corner", fromCorner(3, 3)),
	knightCase("random-small-boards", randomBoards(Seeded("random-small-boards"), 20)),
	knightCase("largest-corner-to-corner", boards{{300, 0, 0, 299, 299}}),
	knightCase("largest-twice", boards{{300, 299, 0, 0, 299}, {300, 299, 299, 298, 298}}),
})

func knightCase(name string, list boards) Case {
	words := number(len(list))
	for _, b := range list {
		words += fmt.Sprintln(b[0], b[1], b[2], b[3], b[4])
	}
	return knightReference.written(name, words)
}

func eachJump() (list boards) {
	for _, j := range jumps {
		r, c := max(0, -j[0]), max(0, -j[1])
		list = append(list, [5]int{4, r, c, r + j[0], c + j[1]})
	}
	return list
}

func fromCorner(r, c int) (list boards) {
	for i := range 16 {
		list = append(list, [5]int{4, r, c, i / 4, i % 4})
	}
	return list
}

func randomBoards(rng *rand.Rand, count int) (list boards) {
	for range count {
		side := 4 + rng.IntN(12)
		list = append(list, [5]int{side, rng.IntN(side), rng.IntN(side), rng.IntN(side), rng.IntN(side)})
	}
	return list
}
