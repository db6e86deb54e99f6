package problem

import (
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
)

const (
	minBoard, maxBoard = 4, 300
	maxBoards          = 300
)

var jumps = [][2]int{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}

// A board is one case of knight: a side, then the start's and the goal's row and column.
type board [5]int

// boards is the input of knight.
type boards []board

var knight = &Problem{
	ID: "knight", Counts: Moves, Parse: parseBoards, Random: randomBoards,
	Tiny: func(yield func(Input) bool) {
		for _, b := range slices.Concat(boards{{4, 0, 0, 0, 0}}, eachJump(), fromCorner(0, 0)) {
			if !yield(boards{b}) {
				return
			}
		}
	},
	Cases: []Case{
		fixed("start-is-goal", boards{{4, 1, 2, 1, 2}}),
		fixed("one-jump", boards{{4, 0, 0, 1, 2}}),
		fixed("along-the-edge", boards{{4, 0, 0, 0, 3}}),
		fixed("first-corner-diagonal", boards{{4, 0, 0, 1, 1}}),
		fixed("last-corner-diagonal", boards{{4, 3, 3, 2, 2}}),
		fixed("two-jumps", boards{{5, 4, 3, 0, 3}}),
		fixed("corner-to-corner-5", boards{{5, 0, 4, 4, 0}}),
		fixed("same-case-twice", boards{{4, 0, 0, 3, 3}, {4, 0, 0, 3, 3}}),
		fixed("each-of-eight-jumps", eachJump()),
		fixed("chessboard-corner-to-corner", boards{{8, 0, 0, 7, 7}}),
		fixed("diagonal-step", boards{{8, 0, 0, 1, 1}, {8, 3, 3, 4, 4}, {8, 7, 7, 6, 6}, {8, 0, 7, 1, 6}, {8, 7, 0, 6, 1}}),
		fixed("far-corner-30", boards{{30, 0, 0, 29, 29}}),
		fixed("large-board-then-small", boards{{20, 0, 0, 19, 19}, {4, 3, 0, 0, 0}, {20, 19, 19, 19, 19}, {20, 19, 19, 0, 1}}),
		fixed("from-first-corner", fromCorner(0, 0)),
		fixed("from-last-corner", fromCorner(3, 3)),
		seeded("random-small-boards", func(rng *rand.Rand) Input {
			list := make(boards, 20)
			for i := range list {
				list[i] = randomBoard(rng, minBoard+rng.IntN(12))
			}
			return list
		}),
		fixed("largest-corner-to-corner", boards{{300, 0, 0, 299, 299}}),
		fixed("largest-twice", boards{{300, 299, 0, 0, 299}, {300, 299, 299, 298, 298}}),
	},
}

func eachJump() (list boards) {
	for _, j := range jumps {
		r, c := max(0, -j[0]), max(0, -j[1])
		list = append(list, board{4, r, c, r + j[0], c + j[1]})
	}
	return list
}

func fromCorner(r, c int) (list boards) {
	for i := range 16 {
		list = append(list, board{4, r, c, i / 4, i % 4})
	}
	return list
}

func randomBoard(rng *rand.Rand, side int) board {
	return board{side, rng.IntN(side), rng.IntN(side), rng.IntN(side), rng.IntN(side)}
}

func randomBoards(rng *rand.Rand, size int) Input {
	list := make(boards, 1+rng.IntN(2))
	for i := range list {
		list[i] = randomBoard(rng, min(maxBoard, minBoard+rng.IntN(1+size/3)))
	}
	return list
}

func parseBoards(text string) (Input, error) {
	n, err := numbers(strings.Fields(text))
	if err != nil {
		return nil, err
	}
	if len(n) == 0 || n[0] < 1 || n[0] > maxBoards || len(n) != 1+5*n[0] {
		return nil, fmt.Errorf("want a count in 1..%d, then five numbers for each case", maxBoards)
	}
	var list boards
	for five := range slices.Chunk(n[1:], 5) {
		if !board(five).valid() {
			return nil, errors.New("a side is out of range, or a square is off its board")
		}
		list = append(list, board(five))
	}
	return list, nil
}

func (b board) valid() bool {
	return minBoard <= b[0] && b[0] <= maxBoard && slices.Min(b[1:]) >= 0 && slices.Max(b[1:]) < b[0]
}

func (b board) graph() graph {
	side := b[0]
	return graph{
		states: side * side, starts: []int{b[1]*side + b[2]},
		goal:  func(s int) bool { return s == b[3]*side+b[4] },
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

// smaller cuts the board down from either side, and then moves squares towards 0.
func (b board) smaller() (list boards) {
	for cut := b[0] - minBoard; cut > 0; cut /= 2 {
		near, far := b, b
		for i := range b {
			near[i], far[i] = min(b[i], b[0]-cut-1), max(0, b[i]-cut)
		}
		near[0] = b[0] - cut
		list = append(list, near, far)
	}
	for i := 1; i < len(b); i++ {
		if moved := b; b[i] > 0 {
			moved[i] = 0
			list = append(list, moved)
		}
	}
	return list
}

func (list boards) Smaller() iter.Seq[Input] {
	return func(yield func(Input) bool) {
		for i := 0; len(list) > 1 && i < len(list); i++ {
			if !yield(list[i : i+1]) {
				return
			}
		}
		for from, to := range spans(len(list)) {
			if to-from < len(list) && !yield(slices.Concat(list[:from], list[to:])) {
				return
			}
		}
		for i, b := range list {
			for _, smaller := range b.smaller() {
				if !yield(slices.Concat(list[:i], boards{smaller}, list[i+1:])) {
					return
				}
			}
		}
	}
}

func (list boards) String() string {
	text := number(len(list))
	for _, b := range list {
		text += fmt.Sprintf("%d\n%d %d\n%d %d\n", b[0], b[1], b[2], b[3], b[4])
	}
	return text
}

func (list boards) Answer() (text string) {
	for _, b := range list {
		text += b.graph().answer(Moves)
	}
	return text
}

func (list boards) Size() (sides int) {
	for _, b := range list {
		sides += b[0]
	}
	return sides
}

// Work allows for clearing a full-size array between cases, as many solutions do.
func (list boards) Work() int {
	work := (len(list) - 1) * maxBoard * maxBoard / 20
	for _, b := range list {
		work += b[0] * b[0]
	}
	return work
}

func (list boards) Parts() (parts []Input) {
	for _, b := range list {
		parts = append(parts, boards{b})
	}
	return parts
}

func (list boards) Draw() (picture []string, route [][2]int) {
	if side := list[0][0]; side <= maxDrawnSide {
		picture = slices.Repeat([]string{strings.Repeat(string(floor), side)}, side)
	}
	return picture, list[0].graph().route()
}
