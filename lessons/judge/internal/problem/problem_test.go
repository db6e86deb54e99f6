package problem

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

func checkValid(t *testing.T, p *Problem, in Input) {
	t.Helper()
	text := in.String()
	if parsed, err := p.Parse(text); err != nil || parsed.String() != text {
		t.Fatalf("%s: %v in\n%.300s", p.ID, err, text)
	}
}

func TestCasesAreValidRepeatableAndReachTheLargestSize(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	largest := map[string]string{
		"maze": "100 100\n", "maze7": "", "knight": "1\n300\n", "keys": "50 50\n",
		"islands": "100 100\n", "spread": "1000 1000\n", "wall": "1000 1000\n", "line": "0 100000\n",
	}
	for _, p := range All {
		reached, seen := false, map[string]bool{}
		for _, c := range p.Cases {
			in := c.Make()
			checkValid(t, p, in)
			text := in.String()
			if seen[c.Name] || seen[text] || c.Make().String() != text {
				t.Errorf("%s/%s is repeated, or changes", p.ID, c.Name)
			}
			seen[c.Name], seen[text] = true, true
			reached = reached || strings.HasPrefix(text, largest[p.ID])
		}
		if !reached {
			t.Errorf("%s has no case that starts with %q", p.ID, largest[p.ID])
		}
	}
}

func TestShrinkingKeepsInputsValidAndEnds(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	for _, p := range All {
		if tiny := slices.Collect(p.Tiny); !slices.IsSortedFunc(tiny, func(a, b Input) int { return a.Size() - b.Size() }) {
			t.Errorf("%s: the tiny inputs are not in order of size", p.ID)
		}
		rng := Seeded("shrink")
		for i, in := range smallInputs(p) {
			if checkValid(t, p, in); i%4 > 0 {
				continue
			}
			for seen := map[string]bool{}; ; {
				checkValid(t, p, in)
				if seen[in.String()] {
					t.Fatalf("%s: shrinking comes back to\n%s", p.ID, in)
				}
				seen[in.String()] = true
				smaller := slices.Collect(in.Smaller())
				if len(smaller) == 0 {
					break
				}
				in = smaller[rng.IntN(len(smaller))]
			}
		}
	}
}

func TestRoutesAreLegalAndAsLongAsTheAnswer(t *testing.T) {
	for _, p := range []*Problem{maze, maze7, knight, keys, wall, line} {
		for _, in := range smallInputs(p) {
			board, route := in.Draw().Board, in.Draw().Route
			want, _ := strconv.Atoi(Lines(in.Answer())[0])
			if p.Counts == Moves {
				want++
			}
			if len(route) != max(0, want) {
				t.Fatalf("%s: the route %v does not fit the answer %q of\n%s", p.ID, route, in.Answer(), in)
			}
			walls := 0
			for i, to := range route[min(1, len(route)):] {
				dr, dc := to[0]-route[i][0], to[1]-route[i][1]
				legal := dr*dr+dc*dc == 1
				switch p {
				case knight:
					legal = dr*dr+dc*dc == 5
				case line:
					legal = legal || dc == route[i][1]
				}
				if board != nil && board[to[0]][to[1]] == blocked {
					walls++
					legal = legal && p == wall && walls == 1
				}
				if !legal {
					t.Fatalf("%s: step %d of %v is not a move in\n%s", p.ID, i, route, in)
				}
			}
		}
	}
}

func TestValidatorsRefuse(t *testing.T) {
	for id, inputs := range map[string][]string{
		"maze":    {"", "2", "x y", "1 2 11", "2 2 10 01", "2 2 01 11", "2 2 11", "2 2 111 1", "2 2 12 11", "2 2 1 1 1 1", "101 2" + strings.Repeat(" 11", 101)},
		"maze7":   {"0", "1" + strings.Repeat(" 0", 48), strings.Repeat("0000000\n", 7)},
		"knight":  {"", "0", "1 3 0 0 1 1", "1 301 0 0 1 1", "1 4 0 0 4 1", "1 4 -1 0 1 1", "2 4 0 0 1 1"},
		"keys":    {"1 2 0.", "1 2 .1", "1 3 001", "1 3 0g1"},
		"islands": {"0 0", "-1 -1 1", "1 1 2"},
		"spread":  {"1 2 0 -1", "1 2 1 2", "1 2 10"},
		"wall":    {"1 2 01", "1 2 10"},
		"line":    {"1", "1 2 3", "-1 2", "1 100001"},
	} {
		for _, text := range inputs {
			if _, err := BuiltIn(id, nil).Parse(text); err == nil {
				t.Errorf("%s allows %q", id, text)
			}
		}
	}
}

func TestSameOutput(t *testing.T) {
	for got, want := range map[string]bool{
		"1\n2\n": true, "1\n2": true, "1 \t\r\n2\r\n\r\n \n": true,
		"1 2\n": false, " 1\n2\n": false, "\n1\n2\n": false, "1\n\n2\n": false, "1\n": false, "1\n2\n3\n": false, "01\n2\n": false, "": false,
	} {
		if SameOutput(got, "1\n2\n") != want {
			t.Errorf("%q: want %v", got, want)
		}
	}
}
