package run

import (
	"fmt"
	"strings"
	"testing"
)

// The search fills an open grid of 100 by 1000 in one snake, 100,000 calls deep.
const (
	searchBody = `(r, c, depth int) {
	seen[r][c] = true
	deepest = max(deepest, depth)
	if depth == n*m { BOTTOM }
	for d := 0; d < 4; d++ {
		nr, nc := r+dr[d], c+dc[d]
		if nr < 0 || nr >= n || nc < 0 || nc >= m { continue }
		if seen[nr][nc] || grid[nr][nc] == '#' { continue }
		dist[nr][nc] = dist[r][c] + 1
		dfs(nr, nc, depth+1)
	}
}
`
	searchState  = "var n, m, deepest = 100, 1000, 0\nvar dr, dc = [4]int{0, 0, 1, -1}, [4]int{1, -1, 0, 0}\n"
	searchArrays = "var seen [1001][1001]bool\nvar grid [1001][1001]byte\nvar dist [1001][1001]int\n"
	searchSlices = "var seen, grid, dist = table[bool](), table[byte](), table[int]()\n"
	searchTable  = "func table[T any]() (rows [][]T) { for range 100 { rows = append(rows, make([]T, 1000)) }; return }\n"
	searchStart  = "dfs(0, 0, 1)\nfmt.Println(deepest)\n"
)

func TestDeepRecursionFitsTheDefaultMemory(t *testing.T) {
	skipIfShort(t)
	r := newRunner(t, Limits{})
	const closure = "var dfs func(r, c, depth int)\ndfs = func" + searchBody + searchStart
	for name, source := range map[string]string{
		"function over arrays": searchState + searchArrays + "func dfs" + searchBody + searchStart,
		"closure over arrays":  searchArrays + "func main() {\n" + searchState + closure + "}\n",
		"closure over slices":  "func main() {\n" + searchState + searchSlices + closure + "}\n",
	} {
		t.Run(name, func(t *testing.T) {
			got := mustRun(t, r, Request{Source: strings.Replace(source, "BOTTOM", "", 1) + searchTable})
			if got.Status != OK || got.Stdout != "100000\n" {
				t.Errorf("got %+v", got)
			}
			t.Logf("%.0f ms", got.Millis)
			got = mustRun(t, r, Request{Source: strings.Replace(source, "BOTTOM", "dr[depth]++", 1) + searchTable})
			line := 1 + strings.Count(source[:strings.Index(source, "BOTTOM")], "\n")
			if got.Status != RuntimeError || !strings.Contains(got.Stderr, "[100000] with length 4") || got.Diagnostics[0].Line != line || len(got.Stderr) > 1000 {
				t.Errorf("with a panic, got %+v", got)
			}
			t.Logf("%.0f ms with a panic", got.Millis)
		})
	}
}

func TestSearchThatNeverMarksGetsTheRecursionHint(t *testing.T) {
	skipIfShort(t)
	source := searchState + searchArrays + "func dfs" + strings.NewReplacer("BOTTOM", "", "seen[r][c] = true", "").Replace(searchBody) + searchStart
	got := mustRun(t, newRunner(t, Limits{Memory: 256 << 20}), Request{Source: source})
	if got.Status != MemoryLimit || got.Diagnostics[0].Hint != endlessRecursion.en {
		t.Errorf("got %+v", got)
	}
}

func TestProgramsOfTheLargestSize(t *testing.T) {
	skipIfShort(t)
	r := newRunner(t, Limits{})
	for name, c := range map[string]struct{ before, item, after string }{
		"array":      {"var s = [...]int{", "-1,", "}\nn := len(s)"},
		"structs":    {"type cell struct{ r, c int }\ns := []cell{", "{1,2},", "}\nn := len(s)"},
		"variables":  {"x := 1\ns := []int{", "x+x,", "}\nn := len(s)"},
		"calls":      {"func f() int { return 1 }\ns := []int{", "f(),", "}\nn := len(s)"},
		"arguments":  {"n := len(fmt.Sprint(", `"a",`, "))"},
		"statements": {"n := 0\n", "n++\n", ""},
		"branches":   {"n := 0\n", "if n>=0{n++}\n", ""},
		"loops":      {"n := 0\n", "for i:=range 1{n+=i+1}\n", ""},
		"closures":   {"n := 0\nvar f func()\n", "f=func(){n++};f()\n", ""},
		"sum":        {"x := 1\nn := 0", "+x", ""},
	} {
		t.Run(name, func(t *testing.T) {
			count := (DefaultLimits().Source - 100) / len(c.item)
			got := mustRun(t, r, Request{Source: c.before + strings.Repeat(c.item, count) + c.after + "\nfmt.Print(n)"})
			if got.Status != OK || got.Stdout != fmt.Sprint(count) {
				t.Errorf("got %+v", got)
			}
			t.Logf("%.0f ms", got.Millis)
		})
	}
}
