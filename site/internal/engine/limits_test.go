package engine_test

import (
	"strings"
	"testing"
	"time"

	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site/internal/browser"
)

const (
	// The walk snakes through all 10,000 cells, each a call deeper.
	dfsBody = `(r, c int) int {
	if r < 0 || r >= 100 || c < 0 || c >= 100 || seen[r][c] {
		return 0
	}
	seen[r][c] = true
	deepest := 0
	for _, d := range [][2]int{{0, 1}, {0, -1}, {1, 0}, {-1, 0}} {
		deepest = max(deepest, dfs(r+d[0], c+d[1]))
	}
	return deepest + 1
}
fmt.Println(dfs(0, 0))`
	before = "fmt.Println(\"before\")\n"
)

// A hardProgram strains a browser. Its output starts with stdout.
type hardProgram struct {
	name, source string
	status       run.Status
	stdout       string
}

func (p hardProgram) request() run.Request { return run.Request{Source: p.source, Lang: "ko"} }

var hardPrograms = []hardProgram{
	{"endless recursion", "func f(n int) int { return f(n+1) + 1 }\n" + before + "f(0)", run.MemoryLimit, "before\n"},
	{"huge allocation", before + "n := 1 << 27\nfmt.Println(len(make([]int, n)))", run.MemoryLimit, "before\n"},
	{"allocation past 4 GiB", before + "n := 1 << 31\nfmt.Println(len(make([]int, n)))", run.MemoryLimit, "before\n"},
	{"growing heap", before + "var all [][]byte\nfor { all = append(all, make([]byte, 1<<20)) }", run.MemoryLimit, "before\n"},
	{"array past 4 GiB", "var seen [100000][100000]int\nseen[1][1] = 1\nfmt.Println(seen[1][1])", run.MemoryLimit, ""},
	{"growing queue", "queue := [][64]int{{}}\nfor len(queue) > 0 { queue = append(queue[1:], make([][64]int, 100)...) }", run.MemoryLimit, ""},
	{"deadlock", before + "<-make(chan int)", run.RuntimeError, "before\n"},
	{"sleep", "done := make(chan int)\ngo func() { time.Sleep(300 * time.Millisecond); done <- 7 }()\nfmt.Println(<-done)", run.OK, "7\n"},
	{"fatal error", before + "var mu sync.Mutex\nmu.Unlock()", run.RuntimeError, "before\n"},
	{"endless output", before + "for { fmt.Println(strings.Repeat(`미로`, 9)) }", run.OutputLimit, "before\n미로"},
	{"goroutine left running", "go func() { for {} }()\ntime.Sleep(time.Millisecond)\n" + before, run.OK, "before\n"},
	{"DFS as a function", "var seen [100][100]bool\nfunc dfs" + dfsBody, run.OK, "10000\n"},
	{"DFS as a closure", "seen := [100][100]bool{}\nvar dfs func(r, c int) int\ndfs = func" + dfsBody, run.OK, "10000\n"},
	{"100,000 calls deep", "func f(n int) int { if n == 0 { return 0 }; return f(n-1) + 1 }\nfmt.Println(f(100000))", run.OK, "100000\n"},
	{"deep panic", "func f(n int) int { if n == 0 { return 1 / n }; return f(n-1) + 1 }\n" + before + "f(10000)", run.RuntimeError, "before\n"},
	{"compile error", "fmt.Println(missing)", run.CompileError, ""},
}

func TestLimitsAreTheNativeOnes(t *testing.T) {
	b := buildBook(t, smallBook, patient)
	tab := b.openHarness(t)
	// They share one page, so each also shows that the one before did no harm.
	for _, c := range hardPrograms {
		req := c.request()
		got := browser.Await[[]result](tab, "runAll([%s], 1)", asJSON(req))[0]
		t.Logf("%s took %.0f ms", c.name, got.Millis)
		if got.Status != c.status || !strings.HasPrefix(got.Stdout, c.stdout) {
			t.Errorf("%s: %s after printing %.40q, want %s after %q", c.name, got.Status, got.Stdout, c.status, c.stdout)
		}
		expectSame(t, c.name, got, b.runNatively(t, req))
	}

	garbage := run.Request{Source: "n := 0\nfor range 1000 { n += len(make([]byte, 1<<20)) }\nfmt.Println(n >> 20)"}
	if got := browser.Await[[]result](tab, "runAll([%s], 1)", asJSON(garbage))[0]; got.Stdout != "1000\n" {
		t.Errorf("garbage counts as memory: %s", got.Status)
	}

	large := run.Request{Source: strings.Repeat(" ", 65<<10)}
	if got := browser.Await[[]result](tab, "runAll([%s], 1)", asJSON(large))[0]; !strings.Contains(string(got.Status), "source is too large") {
		t.Errorf("a large source gave %q", got.Status)
	}
}

func TestTimeLimitKeepsTheOutputAndTheTrace(t *testing.T) {
	req := run.Request{Source: "for i := range 1000 { fmt.Println(i) }\nfor n := 0; ; {\nn++\n}", Trace: true}
	// A busy machine may need longer to get as far as the loop.
	for limit := 2 * time.Second; limit < time.Minute; limit *= 3 {
		b := buildBook(t, smallBook, run.Limits{Time: limit})
		got := browser.Await[[]result](b.openHarness(t), "runAll([%s], 1).then(([r]) => [{...r, trace: r.trace.steps.length > 0}])", asJSON(req))[0]
		want := b.runNatively(t, run.Request{Source: req.Source})
		if want.Trace = true; got.Trace == true && strings.HasSuffix(got.Stdout, "\n999\n") && want.Stdout == got.Stdout {
			expectSame(t, "an endless loop", got, want)
			return
		}
	}
	t.Error("the output or the trace was always lost")
}
