package problem

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// The second solvers share nothing with the references: they read the text, and
// use no queue and no numbered states.
var secondSolvers = map[string]func(words []string) []int{
	"maze": func(w []string) []int {
		return []int{1 + cornerMoves(w[2:], '0', 0)}
	},
	"maze7": func(w []string) []int {
		var rows []string
		for row := range slices.Chunk(w, 7) {
			rows = append(rows, strings.Join(row, ""))
		}
		return []int{cornerMoves(rows, '1', 0)}
	},
	"wall": func(w []string) []int {
		if moves := cornerMoves(w[2:], '1', 1); moves >= 0 {
			return []int{moves + 1}
		}
		return []int{-1}
	},
	"knight": func(w []string) (answers []int) {
		for c := range slices.Chunk(ints(w[1:]), 5) {
			dist := relax(spot{c[1], c[2]}, func(p spot) (next []spot) {
				for r := max(0, p.r-2); r < min(c[0], p.r+3); r++ {
					for col := max(0, p.c-2); col < min(c[0], p.c+3); col++ {
						if (r-p.r)*(r-p.r)+(col-p.c)*(col-p.c) == 5 {
							next = append(next, spot{r, col})
						}
					}
				}
				return next
			})
			answers = append(answers, dist[spot{c[3], c[4]}])
		}
		return answers
	},
	"keys": func(w []string) []int {
		type walker struct {
			spot
			doors string // those that it can open
		}
		rows, best := w[2:], -1
		at := strings.Index(strings.Join(rows, ""), "0")
		for end, moves := range relax(walker{spot{at / len(rows[0]), at % len(rows[0])}, ""}, func(from walker) (next []walker) {
			for _, p := range from.beside(len(rows), len(rows[0])) {
				switch mark := rows[p.r][p.c : p.c+1]; {
				case strings.Contains("abcdef", mark):
					doors := slices.Compact(slices.Sorted(slices.Values([]byte(from.doors + strings.ToUpper(mark)))))
					next = append(next, walker{p, string(doors)})
				case strings.Contains(".01"+from.doors, mark):
					next = append(next, walker{p, from.doors})
				}
			}
			return next
		}) {
			if rows[end.r][end.c] == '1' && (best < 0 || moves < best) {
				best = moves
			}
		}
		return []int{best}
	},
	"islands": func(w []string) []int {
		rows, label := w[2:], map[spot]int{}
		for r, row := range rows {
			for c := range row {
				if row[c] == '1' {
					label[spot{r, c}] = len(label) + 1
				}
			}
		}
		for changed := true; changed; {
			changed = false
			for p := range label {
				for _, q := range p.beside(len(rows), len(rows[0])) {
					if label[q] > label[p] {
						label[p], changed = label[q], true
					}
				}
			}
		}
		sizes := make([]int, len(label)+1)
		for _, l := range label {
			sizes[l]++
		}
		sizes = slices.DeleteFunc(sizes, func(n int) bool { return n == 0 })
		slices.Sort(sizes)
		return append([]int{len(sizes)}, sizes...)
	},
	"spread": func(w []string) []int {
		n := ints(w)
		today := n[2:]
		for day := 0; ; day++ {
			if !slices.Contains(today, 0) {
				return []int{day}
			}
			tomorrow := slices.Clone(today)
			for i, v := range today {
				for _, p := range (spot{i / n[1], i % n[1]}).beside(n[0], n[1]) {
					if v == 0 && today[p.r*n[1]+p.c] == 1 {
						tomorrow[i] = 1
					}
				}
			}
			if slices.Equal(today, tomorrow) {
				return []int{-1}
			}
			today = tomorrow
		}
	},
	"line": func(w []string) []int { return []int{halve(ints(w)[0], ints(w)[1])} },
}

type spot struct{ r, c int }

func (p spot) beside(rows, cols int) []spot {
	return slices.DeleteFunc([]spot{{p.r - 1, p.c}, {p.r + 1, p.c}, {p.r, p.c - 1}, {p.r, p.c + 1}}, func(q spot) bool {
		return q.r < 0 || q.c < 0 || q.r == rows || q.c == cols
	})
}

// relax lowers distances in any order until none changes.
func relax[S comparable](from S, next func(S) []S) map[S]int {
	dist := map[S]int{from: 0}
	for changed := true; changed; {
		changed = false
		for s := range dist {
			for _, to := range next(s) {
				if old, ok := dist[to]; !ok || dist[s]+1 < old {
					dist[to], changed = dist[s]+1, true
				}
			}
		}
	}
	return dist
}

// cornerMoves tries the maze as it is and, if it may break one, without each wall in turn.
func cornerMoves(rows []string, wall byte, breaks int) int {
	n, m := len(rows), len(rows[0])
	best := -1
	for gap := -1; gap < n*m*breaks; gap++ {
		if gap >= 0 && rows[gap/m][gap%m] != wall {
			continue
		}
		moves, ok := relax(spot{}, func(p spot) []spot {
			return slices.DeleteFunc(p.beside(n, m), func(q spot) bool { return rows[q.r][q.c] == wall && q.r*m+q.c != gap })
		})[spot{n - 1, m - 1}]
		if ok && (best < 0 || moves < best) {
			best = moves
		}
	}
	return best
}

// halve works back from the goal.
func halve(n, k int) int {
	switch {
	case k <= n:
		return n - k
	case k == 1:
		return 1
	case k%2 == 1:
		return 1 + min(halve(n, k-1), halve(n, k+1))
	}
	return min(k-n, 1+halve(n, k/2))
}

func ints(words []string) (list []int) {
	for _, word := range words {
		n, _ := strconv.Atoi(word)
		list = append(list, n)
	}
	return list
}

// smallInputs has the tiny inputs, the small cases, and seeded ones of many sizes.
func smallInputs(p *Problem) []Input {
	inputs, rng := slices.Collect(p.Tiny), Seeded("test")
	for size := range 100 {
		inputs = append(inputs, p.Random(rng, size/2))
	}
	for _, c := range p.Cases {
		if in := c.Make(); in.Size() <= 150 || p == line {
			inputs = append(inputs, in)
		}
	}
	return inputs
}

func TestReferenceAgreesWithASecondSolver(t *testing.T) {
	for _, p := range All {
		for _, in := range smallInputs(p) {
			want := fmt.Sprint(secondSolvers[p.ID](strings.Fields(in.String())))
			if got := fmt.Sprint(Lines(in.Answer())); got != want {
				t.Errorf("%s: got %s, want %s for\n%s", p.ID, got, want, in)
			}
		}
	}
}
