package problem

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"strings"
)

const maxPosition = 100_000

// A trip is the input of line.
type trip struct{ from, to int }

var line = &Problem{
	ID: "line", Counts: Moves, Parse: parseTrip,
	Random: func(rng *rand.Rand, size int) Input {
		size = min(size, maxPosition)
		return trip{rng.IntN(size/3 + 1), rng.IntN(size - size/3 + 1)}
	},
	Tiny: func(yield func(Input) bool) {
		for sum := range 8 {
			for from := range sum + 1 {
				if !yield(trip{from, sum - from}) {
					return
				}
			}
		}
	},
	Cases: []Case{
		fixed("both-zero", trip{0, 0}),
		fixed("already-there", trip{7, 7}),
		fixed("from-zero", trip{0, 3}),
		fixed("back-to-zero", trip{2, 0}),
		fixed("only-backwards", trip{10, 3}),
		fixed("five-to-seventeen", trip{5, 17}),
		fixed("overshoot", trip{4, 15}),
		fixed("back-then-double", trip{6, 20}),
		fixed("long-way-back", trip{100, 0}),
		fixed("one-to-a-thousand", trip{1, 1000}),
		fixed("largest-by-doubling", trip{3125, 100_000}),
		fixed("largest-overshoot", trip{50_000, 99_999}),
		fixed("largest-step", trip{99_999, 100_000}),
		fixed("largest-forwards", trip{0, 100_000}),
		fixed("largest-backwards", trip{100_000, 0}),
	},
}

func parseTrip(text string) (Input, error) {
	n, err := numbers(strings.Fields(text))
	if err != nil || len(n) != 2 || min(n[0], n[1]) < 0 || max(n[0], n[1]) > maxPosition {
		return nil, fmt.Errorf("want two numbers in 0..%d", maxPosition)
	}
	return trip{n[0], n[1]}, nil
}

// graph ends one past the farther end: to double to beyond that and walk back
// is longer than to walk back first.
func (t trip) graph() graph {
	states := max(t.from, t.to) + 2
	return graph{
		states: states, starts: []int{t.from},
		goal:  func(x int) bool { return x == t.to },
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

func (t trip) String() string { return fmt.Sprintln(t.from, t.to) }
func (t trip) Answer() string { return t.graph().answer(Moves) }
func (t trip) Size() int      { return t.from + t.to }
func (t trip) Work() int      { return max(t.from, t.to) }

func (t trip) Draw() ([]string, [][2]int) { return nil, t.graph().route() }

func (t trip) Smaller() iter.Seq[Input] {
	return func(yield func(Input) bool) {
		if t.Size() > 0 && !yield(trip{t.from / 2, t.to / 2}) {
			return
		}
		for cut := max(t.from, t.to); cut > 0; cut /= 2 {
			for _, s := range []trip{{t.from - cut, t.to}, {t.from, t.to - cut}, {t.from - cut, t.to - cut}} {
				if min(s.from, s.to) >= 0 && !yield(s) {
					return
				}
			}
		}
	}
}
