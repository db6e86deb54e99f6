package judge_test

import (
	"reflect"
	"strings"
	"testing"
	"unicode"

	"github.com/mazebook/mazebook/lessons/judge"
)

// A mistake is a wrong program, as edits to a problem's solution.
type mistake struct {
	name, problem string
	edits         []string
	verdict       judge.Verdict
	// size bounds the counterexample's Size, unless it is the named fixed case.
	size      int
	fixedCase string
	// hint is part of the English hint. There must be none if it is empty.
	hint string
}

const (
	popFront = "cur := queue[0]\n\t\tqueue = queue[1:]"
	popBack  = "cur := queue[len(queue)-1]\n\t\tqueue = queue[:len(queue)-1]"
	mazeEnd  = "fmt.Println(dist[n-1][m-1])"
	wrong    = judge.WrongAnswer
	crash    = judge.RuntimeError
	again    = "again and again"
)

var flatVisited = []string{"[50][50][64]bool", "[50][50][1]bool", "seen[r][c][keys]", "seen[r][c][0]"}

var mistakes = []mistake{
	{name: "a stack", problem: "maze", edits: []string{popFront, popBack}, verdict: wrong, size: 10, hint: "real route"},
	{name: "a stack", problem: "maze7", edits: []string{popFront, popBack}, verdict: wrong, size: 0, hint: "real route"},
	{name: "a stack", problem: "keys", edits: []string{popFront, popBack}, verdict: wrong, size: 12, hint: "real route"},
	{name: "a stack", problem: "wall", edits: []string{popFront, popBack}, verdict: wrong, size: 12, hint: "real route"},
	{name: "a stack", problem: "knight", edits: []string{"cur := queue[0]", "cur := queue[len(queue)-1]", "queue[1:]", "queue[:len(queue)-1]"},
		verdict: wrong, size: 6, hint: "real route"},
	{name: "backtracking", problem: "maze7", edits: []string{"fmt.Println(dist[6][6])", `var try func(r, c int)
		try = func(r, c int) {
			if r >= 0 && r < 7 && c >= 0 && c < 7 && grid[r][c] == 0 {
				grid[r][c] = 1
				try(r+1, c); try(r-1, c); try(r, c+1); try(r, c-1)
				grid[r][c] = 0
			}
		}
		try(0, 0)
		fmt.Println(dist[6][6])`}, verdict: judge.TimeLimit, fixedCase: "all-open", hint: again},
	{name: "marking on dequeue", problem: "maze", edits: []string{
		"queue := [][2]", "var seen [100][100]bool\nqueue := [][2]", popFront, popFront + "\nseen[cur[0]][cur[1]] = true", "dist[r][c] == 0", "!seen[r][c]",
	}, verdict: judge.TimeLimit, fixedCase: "open-20x20", hint: again},
	{name: "never marking", problem: "maze", edits: []string{" && dist[r][c] == 0", ""}, verdict: judge.TimeLimit, fixedCase: "smallest-2x2", hint: again},
	{name: "never marking", problem: "line", edits: []string{" && dist[x] == 0", ""}, verdict: judge.TimeLimit, fixedCase: "long-way-back", hint: again},
	{name: "joined digits as one number", problem: "maze", edits: []string{"fmt.Fscan(in, &grid[i])", `for j := 0; j < m; j++ {
			var v int
			fmt.Fscan(in, &v)
			grid[i] += map[bool]string{true: "1", false: "0"}[v == 1]
		}`}, verdict: wrong, size: 4, hint: "as one number"},
	{name: "rows and columns swapped", problem: "maze", edits: []string{"r >= n", "r >= m", "c >= m", "c >= n"}, verdict: crash, size: 6, hint: "rows for columns"},
	{name: "sizes read the wrong way round", problem: "spread", edits: []string{"n, m := ", "m, n := "}, verdict: wrong, size: 6, hint: "other order"},
	{name: "indexing before the bounds check", problem: "maze", edits: []string{"if r < 0", "if grid[r][c] == '0' || r < 0"}, verdict: crash, size: 4, hint: "bounds check before"},
	{name: "only right and down", problem: "maze", edits: []string{"d < 4", "d < 2"}, verdict: wrong, size: 10, hint: "never moves up or left"},
	{name: "only right and down", problem: "maze7", edits: []string{"d < 4", "d < 2"}, verdict: wrong, size: 12, hint: "never moves up or left"},
	{name: "no move left", problem: "maze", edits: []string{"{0, 1, -1, 0}", "{0, 1, 1, 0}"}, verdict: wrong, size: 10, hint: "never moves left,"},
	{name: "a typo in the move table", problem: "knight", edits: []string{"-1, 1, 2}", "-1, 1, 1}"}, verdict: wrong, size: 4, hint: "never moves by (row -1, column +2), and moves by (row -1, column +1)"},
	{name: "a jump twice in the move table", problem: "knight", edits: []string{"-1, 1, 2}", "-1, 1, -2}"}, verdict: wrong, size: 4, hint: "never moves by (row -1, column +2), and some"},
	{name: "moves for cells", problem: "maze", edits: []string{mazeEnd, "fmt.Println(dist[n-1][m-1] - 1)"}, verdict: wrong, size: 4, hint: "one less"},
	{name: "moves for cells", problem: "wall", edits: []string{"0, 1}}", "0, 0}}"}, verdict: wrong, size: 1, hint: "one less"},
	{name: "cells for moves", problem: "maze7", edits: []string{"dist[0][0] = 0", "dist[0][0] = 1"}, verdict: wrong, size: 0, hint: "one more"},
	{name: "cells for moves", problem: "knight", edits: []string{"[gc] - 1", "[gc]"}, verdict: wrong, size: 4, hint: "one more"},
	{name: "cells for moves", problem: "line", edits: []string{"[k] - 1", "[k]"}, verdict: wrong, size: 0, hint: "one more"},
	{name: "days from 1", problem: "spread", edits: []string{"last - 1", "last"}, verdict: wrong, size: 1, hint: "day 0"},
	{name: "0 for -1", problem: "maze7", edits: []string{"(dist[6][6])", "(max(0, dist[6][6]))"}, verdict: wrong, size: 1, hint: "printed 0"},
	{name: "0 for -1", problem: "keys", edits: []string{"Println(-1)", "Println(0)"}, verdict: wrong, size: 3, hint: "printed 0"},
	{name: "no reset between cases", problem: "knight", edits: []string{"dist[r][c] = 0", ""}, verdict: wrong, size: 8, hint: "right alone"},
	{name: "one visited array", problem: "keys", edits: flatVisited, verdict: wrong, size: 4, hint: "new key"},
	{name: "one visited array", problem: "wall", edits: []string{"seen[r][c][broken]", "seen[r][c][0]"}, verdict: wrong, size: 14, hint: "broken a wall"},
	{name: "a masked bit compared with 1", problem: "keys", edits: []string{"(ch-'A')) == 0", "(ch-'A')) != 1"}, verdict: wrong, size: 4, hint: "not with 1"},
	{name: "an array one too short", problem: "maze", edits: []string{"[100][100]", "[99][99]"}, verdict: crash, fixedCase: "wide-2x100", hint: "too short"},
	{name: "an array one too short", problem: "keys", edits: []string{"[64]", "[63]"}, verdict: crash, size: 8, hint: "too short"},
	{name: "an array one too short", problem: "knight", edits: []string{"[300][300]", "[299][299]"}, verdict: crash, fixedCase: "largest-corner-to-corner", hint: "too short"},
	{name: "a fault at full size only", problem: "wall", edits: []string{"cells int }", "cells int16 }", "r, c, broken, cells", "r, c, broken int; cells"},
		verdict: wrong, fixedCase: "largest-snake"},
	{name: "only the first source", problem: "spread", edits: []string{"== 1 {", "== 1 && queue == nil {"}, verdict: wrong, size: 4, hint: "first source"},
	{name: "sizes unsorted", problem: "islands", edits: []string{"sort.Ints(sizes)", ""}, verdict: wrong, size: 4},
	{name: "corners join", problem: "islands", edits: []string{"1 + fill", "1 + fill(r+1, c+1) + fill"}, verdict: wrong, size: 4},

	// These look like a mistake that has a hint, on their counterexample alone.
	{name: "always 2", problem: "maze", edits: []string{mazeEnd, "fmt.Println(2)"}, verdict: wrong, size: 4},
	{name: "always 0", problem: "maze7", edits: []string{"(dist[6][6])", "(0)"}, verdict: wrong, size: 1},
	{name: "always -1", problem: "keys", edits: []string{"(cur.moves)", "(-1)"}, verdict: wrong, size: 2},
	{name: "walls ignored", problem: "maze", edits: []string{mazeEnd, "fmt.Println(n + m - 1)"}, verdict: wrong, size: 10},
	{name: "one less and walls ignored", problem: "maze", edits: []string{mazeEnd, "fmt.Println(n + m - 2)"}, verdict: wrong, size: 4},
	{name: "two more", problem: "maze", edits: []string{"dist[0][0] = 1", "dist[0][0] = 3"}, verdict: wrong, size: 4},
	{name: "cells visited are counted", problem: "maze", edits: []string{"queue := [][2]", "count := 0\nqueue := [][2]", popFront, popFront + "\ncount++", mazeEnd, "fmt.Println(count)"},
		verdict: wrong, size: 4},
	{name: "the start is a wall once left", problem: "keys", edits: []string{"== '#'", "== '#' || grid[r][c] == '0'"}, verdict: wrong, size: 4},
	{name: "a door uses its key up", problem: "keys", edits: []string{"if ch >= 'a'", "if ch >= 'A' && ch <= 'F' { keys &^= 1 << (ch - 'A') }\nif ch >= 'a'"}, verdict: wrong, size: 6},
	{name: "one visited array and no move left", problem: "keys", edits: append([]string{"{0, 1, -1, 0}", "{0, 1, 1, 0}"}, flatVisited...), verdict: wrong, size: 2},
	{name: "only the first case is read", problem: "knight", edits: []string{"t--", "t = 0"}, verdict: wrong, size: 8},
}

func TestMistakes(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	t.Parallel()
	var sources []string
	for _, m := range mistakes {
		sources = append(sources, edited(t, m.problem, m.edits...))
	}
	b := newBatch(t, sources)
	for i, m := range mistakes {
		t.Run(m.problem+"/"+m.name, func(t *testing.T) {
			j := b.judge(i)
			runs := 0
			result, err := j.Submit(t.Context(), judge.Request{Problem: m.problem}, func(judge.Progress) { runs++ })
			if err != nil || result.Verdict != m.verdict {
				t.Fatalf("got %s, %v, want %s", result.Verdict, err, m.verdict)
			}
			in, c := checkCounterexample(t, j, m.problem, result), result.Counterexample
			t.Logf("%d runs, size %d: %.60q", runs, in.Size(), c.Stdin)
			if m.fixedCase != "" && c.Case != m.fixedCase || m.fixedCase == "" && in.Size() > m.size {
				t.Errorf("got size %d and case %q, want %d and %q", in.Size(), c.Case, m.size, m.fixedCase)
			}
			if !strings.Contains(result.Hint, m.hint) || m.hint == "" && result.Hint != "" {
				t.Errorf("got the hint %q, want %q", result.Hint, m.hint)
			}
			if m.fixedCase != "" {
				return
			}

			// A slow engine, more runs at once and another language change only the words.
			j.Engine, j.Slowdown, j.Parallel = "yaegi", 8, 3
			again := submit(t, j, judge.Request{Problem: m.problem, Lang: "ko"})
			if !reflect.DeepEqual(again.Counterexample, c) {
				t.Errorf("a second time the counterexample is %+v, not %+v", again.Counterexample, c)
			}
			if korean := strings.ContainsFunc(again.Hint, func(r rune) bool { return unicode.Is(unicode.Hangul, r) }); korean != (m.hint != "") {
				t.Errorf("the Korean hint is %q", again.Hint)
			}
		})
	}
}

func TestEveryStackOrderFailsWithinTenCells(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	t.Parallel()
	var sources []string
	var permute func(order, rest string)
	permute = func(order, rest string) {
		if rest == "" {
			sources = append(sources, edited(t, "maze", popFront, popBack, "d := 0; d < 4; d++", "_, d := range []int{"+order+"}"))
		}
		for i := range rest {
			permute(order+rest[i:i+1]+",", rest[:i]+rest[i+1:])
		}
	}
	permute("", "0123")
	b := newBatch(t, sources)
	for i := range sources {
		result := submit(t, b.judge(i), judge.Request{Problem: "maze"})
		if in := checkCounterexample(t, b.judge(i), "maze", result); in.Size() > 10 || !strings.Contains(result.Hint, "real route") {
			t.Errorf("order %d: got the hint %q and\n%s", i, result.Hint, in)
		}
	}
}

func TestAWrongJumpIsShownAlone(t *testing.T) {
	t.Parallel()
	b := newBatch(t, []string{edited(t, "knight", "-1, 1, 2}", "-1, 1, -2}")})
	if c := submit(t, b.judge(0), judge.Request{Problem: "knight"}).Counterexample; len(c.Route) != 2 || c.Kind != "knight" {
		t.Errorf("got %+v, want a route of one jump", c)
	}
}

// Copying costs the length of the queue, which on these grids stays short.
func TestADequeueThatCopiesIsOnlySlow(t *testing.T) {
	t.Parallel()
	b := newBatch(t, []string{edited(t, "maze", "queue[1:]", "append([][2]int{}, queue[1:]...)")})
	if result := submit(t, b.judge(0), judge.Request{Problem: "maze"}); result.Verdict != judge.Accepted {
		t.Errorf("got %+v", result)
	}
}
