package shape

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// shapes has every form of rule, and sizes that depend on each other.
func shapes() []string {
	list := []string{
		"grid 7 7 spaced 0=floor 1=wall\nstart 0 0 open",
		"A:-1e18..1e18 B:A..1e18",
		"T:1..100\nrepeat T { A:1..9 B:1..9 }",
		"N:1..50\nlist 2*N 1..N\nlist N 1..N distinct\nrepeat N-1 { P:1..N }",
		"N:2..50 M:N-1..200 Q:1..9\nedges M nodes=1..N weight=-5..1e9 connected simple\nrepeat Q {\nS:1..N G:1..N\nstart S\ngoal G\n}",
		"N:1..9\nmatrix nodes=0..N-1 joined 0..9 directed",
		"N:1..50 M:0..N-1\nedges M nodes=1..N acyclic",
		"N:40..50\ngrid N N joined . X=wall*3",
	}
	for _, e := range examples {
		list = append(list, e[0])
	}
	return list
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func TestRandomInputsKeepTheRulesAndTheSize(t *testing.T) {
	for _, text := range shapes() {
		s, rng, again := mustParse(t, text), seeded(), seeded()
		least, total, distinct := mustRandom(t, s, seeded(), 0).Size(), 0, map[string]bool{}
		for range 40 {
			in := mustRandom(t, s, rng, 30)
			if in.String() != mustRandom(t, s, again, 30).String() || least <= 30 && in.Size() > 30 {
				t.Fatalf("%s\ngives an input of size %d, or another for the same seed:\n%s", text, in.Size(), in)
			}
			total, distinct[in.String()] = total+in.Size(), true
		}
		if total < 40*8 || len(distinct) < 30 {
			t.Errorf("%s\ngives %d different inputs of 40, of a mean size of %d", text, len(distinct), total/40)
		}
		mustRandom(t, s, rng, 5000)
	}
}

func mustRandom(t *testing.T, s *Shape, rng *rand.Rand, size int) *Input {
	t.Helper()
	in, err := s.Random(rng, size)
	if err == nil {
		_, err = s.Read(in.String())
	}
	if err != nil {
		t.Fatalf("size %d, the shape whose last line is %+v: %v", size, s.rules[len(s.rules)-1], err)
	}
	return in
}

func TestShapesWithNoInputAreGivenUp(t *testing.T) {
	for _, text := range []string{"N:5..9\nlist N 1..2 distinct", "N:1e9..2e9\nlist N 1..2", "grid 1 1 joined S=start*2", "N:1..3 M:9..N", "list 0-1 1..2", "repeat 1e18 { list 0 1..2 }"} {
		s := mustParse(t, text)
		if in, err := s.Random(seeded(), 30); err == nil || len(s.Tiny(100, func(*Input) bool { return true })) > 0 {
			t.Errorf("%s gives %.40q", text, in)
		}
	}
}

func TestTinyInputs(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	tiny := func(text string, most int) (texts []string) {
		inputs := mustParse(t, text).Tiny(most, func(in *Input) bool { return !strings.HasSuffix(in.String(), "-1\n") })
		for i, in := range inputs {
			if in.Check() != nil || i > 0 && in.Size() < inputs[i-1].Size() || slices.Contains(texts, in.String()) {
				t.Fatalf("%s\ninput %d is invalid, out of order or repeated:\n%s", text, i, in)
			}
			texts = append(texts, in.String())
		}
		return texts
	}
	for _, text := range shapes() {
		if n := len(tiny(text, 100)); n > 120 || n < 10 && !strings.HasPrefix(text, "N:40") {
			t.Errorf("%s\nhas %d tiny inputs", text, n)
		}
	}
	want := []string{"1\n0\n", "1\n1\n", "2\n0 0\n", "2\n0 1\n", "2\n1 0\n", "2\n1 1\n", "2\n-1 0\n", "2\n-1 1\n", "3\n0 0 0\n"}
	if got := tiny("N:1..9\nlist N -9..9", 9); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestShrinkingKeepsTheRulesAndEnds(t *testing.T) {
	for _, text := range shapes() {
		s, rng := mustParse(t, text), seeded()
		for range 3 {
			in := mustRandom(t, s, rng, 20)
			for seen := map[string]bool{}; ; {
				before := in.String()
				if seen[before] {
					t.Fatalf("%s\nshrinking comes back to\n%s", text, in)
				}
				seen[before] = true
				var smaller []*Input
				for next := range in.Smaller() {
					if smaller = append(smaller, next); next.Size() > in.Size() || in.String() != before {
						t.Fatalf("%s\n%q grows to %q, or is changed", text, before, next)
					}
					if len(smaller) == 20 {
						break
					}
				}
				if len(smaller) == 0 {
					break
				}
				in = smaller[rng.IntN(len(smaller))]
			}
		}
	}
}

func numbersOf(in *Input) (numbers []int) {
	for _, word := range strings.Fields(in.String()) {
		n, _ := strconv.Atoi(word)
		numbers = append(numbers, n)
	}
	return numbers
}

// hasBoard makes a fault of a board into one of an input.
func hasBoard(fails func(Board) bool) func(*Input) bool {
	return func(in *Input) bool {
		boards, _ := in.Boards()
		return slices.ContainsFunc(boards, fails)
	}
}

func TestShrinkingFindsTheSmallestFailure(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	for _, c := range []struct {
		name, shape string
		fails       func(*Input) bool
		size        int
		text        string // if only one input is the simplest
	}{
		{"a large item", "N:1..1e5\nlist N -1e9..1e9", func(in *Input) bool { return slices.Max(numbersOf(in)[1:]) > 1000 }, 1, "1\n1001\n"},
		{"a descent", "N:1..1e5\nlist N 1..1e9", func(in *Input) bool { return !slices.IsSorted(numbersOf(in)[1:]) }, 2, "2\n2 1\n"},
		{"two numbers", "A:0..1e9 B:0..1e9", func(in *Input) bool { n := numbersOf(in); return n[0] > n[1] && n[1] > 6 }, 15, "8 7\n"},
		{"a doubled letter", "word 1..999 a..z", func(in *Input) bool {
			return len(slices.Compact([]byte(in.String()))) < len(in.String())
		}, 2, "aa\n"},
		{"a heavy edge in some case", examples[9][0], hasBoard(func(b Board) bool {
			return slices.ContainsFunc(b.Graph.Edges, func(e [3]int) bool { return e[0] < e[1] && e[2] > 4 })
		}), 3, "1\n2 1\n1 2 5\n"},
		{"a fork in a tree", examples[10][0], hasBoard(func(b Board) bool {
			degrees := make([]int, b.Graph.Nodes)
			for _, e := range b.Graph.Edges {
				degrees[e[0]]++
				degrees[e[1]]++
			}
			return slices.Max(degrees) > 2
		}), 7, ""},
		{"an edge of a matrix", examples[12][0], hasBoard(func(b Board) bool { return len(b.Graph.Edges) > 0 }), 4, "2\n0 1\n1 0\n"},
		{"a start upstairs", examples[3][0], hasBoard(func(b Board) bool {
			return slices.ContainsFunc(b.Starts, func(at [3]int) bool { return at[2] > 0 })
		}), 2, "1 1 2\n0\n1\n"},
		{"a door", examples[2][0], hasBoard(func(b Board) bool { return strings.ContainsAny(strings.Join(b.Floors[0], ""), "BCD") }), 3, ""},
		{"a listed cell", examples[7][0], hasBoard(func(b Board) bool { return strings.Contains(strings.Join(b.Floors[0], "/"), "#.") }), 3, "2 1 1\n1 0\n"},
	} {
		s, rng, failures := mustParse(t, c.shape), seeded(), 0
		for range 30 {
			in := mustRandom(t, s, rng, 120)
			if !c.fails(in) {
				continue
			}
			failures++
			for shrunk := true; shrunk; {
				shrunk = false
				for smaller := range in.Smaller() {
					if shrunk = c.fails(smaller); shrunk {
						in = smaller
						break
					}
				}
			}
			if in.Size() > 2*c.size || in.Size() == c.size && c.text != "" && in.String() != c.text {
				t.Errorf("%s: got size %d, want %d and %q:\n%s", c.name, in.Size(), c.size, c.text, in)
			}
		}
		if failures == 0 {
			t.Errorf("%s: no random input shows it", c.name)
		}
	}
}

// FuzzShapes requires that no shape and no input makes the package panic.
func FuzzShapes(f *testing.F) {
	for _, e := range examples {
		f.Add(e[0], e[1])
	}
	f.Fuzz(func(t *testing.T, text, input string) {
		s, err := Parse(text)
		if err != nil {
			return
		}
		s.Boards(input)
		in, err := s.Read(input)
		if err != nil {
			if in, err = s.Random(seeded(), 10); err != nil {
				return
			}
		}
		if err := in.Check(); err != nil {
			t.Fatalf("%q is written as %q: %v", input, in, err)
		}
		for smaller := range in.Smaller() {
			smaller.Boards()
			break
		}
	})
}
