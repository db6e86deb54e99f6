package run

import (
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mazebook/mazebook/lessons/run/internal/interpret"
)

// Some tests interpret in this process, as a worker does.
func init() { interpret.UseUTC() }

// newRunner interprets, with a time limit that a busy machine will not reach
// unless one is given.
func newRunner(t testing.TB, limits Limits) *Runner { return newRunnerOn(t, Yaegi, limits) }

func onBothEngines(t *testing.T, test func(t *testing.T, engine Engine)) {
	for _, engine := range []Engine{Yaegi, Go} {
		t.Run(string(engine), func(t *testing.T) { test(t, engine) })
	}
}

func newRunnerOn(t testing.TB, engine Engine, limits Limits) *Runner {
	t.Helper()
	if limits.Time == 0 {
		limits.Time = 2 * time.Minute
	}
	r, err := NewRunner(Config{Engine: engine, Limits: limits})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

func mustRun(t testing.TB, r *Runner, req Request) Result {
	t.Helper()
	result, err := r.Run(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	if result.Diagnostics == nil {
		t.Error("diagnostics are nil")
	}
	return result
}

func TestRun(t *testing.T) { onBothEngines(t, testRun) }

func testRun(t *testing.T, engine Engine) {
	r := newRunnerOn(t, engine, Limits{})
	const echo = "b, _ := io.ReadAll(os.Stdin)\nfmt.Printf(\"%q\", b)"
	for name, c := range map[string]struct {
		req  Request
		want string
	}{
		"whole program": {Request{Source: "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(n * 2) }", Stdin: "21"}, "42\n"},
		"empty cell":    {Request{}, ""},
		"uses": {Request{Source: "fmt.Println(twice(n))", Uses: []Cell{
			{"a", "const n = 1\nfunc twice(x int) int { return 2 * x }\nfmt.Println(\"a\")"}, {"b", "const n = 4"},
		}}, "8\n"},
		"var after a statement":    {Request{Source: "n := 2\nn++\nvar row = make([]int, n)\nfunc size() int { return len(row) }\nfmt.Println(size())"}, "3\n"},
		"output that is not UTF-8": {Request{Source: `fmt.Print("가"[:2])`}, "\xea\xb0"},
		"input that is not UTF-8":  {Request{Source: echo, Stdin: "\xff\n"}, `"\xff\n"`},
		"pasted input":             {Request{Source: echo, Stdin: "\ufeff4\u00a06\r\n101\r\n110"}, `"4 6\n101\n110\n"`},
		"no input":                 {Request{Source: echo}, `""`},
		"exit 0 skips defers":      {Request{Source: "defer fmt.Print(2)\nfmt.Print(1)\nos.Exit(0)"}, "1"},
		"goroutine left behind":    {Request{Source: "go func() { for {} }()\nfmt.Print(1)"}, "1"},
	} {
		t.Run(name, func(t *testing.T) {
			got := mustRun(t, r, c.req)
			if got.Status != OK || got.Stdout != c.want || got.Stderr != "" || got.ExitCode != 0 || got.Engine != engine || got.Millis <= 0 {
				t.Errorf("got %+v, want ok and %q", got, c.want)
			}
		})
	}
}

func TestConcurrentRunsGetTheirOwnAnswers(t *testing.T) {
	onBothEngines(t, testConcurrentRunsGetTheirOwnAnswers)
}

func testConcurrentRunsGetTheirOwnAnswers(t *testing.T, engine Engine) {
	r := newRunnerOn(t, engine, Limits{})
	var runs sync.WaitGroup
	for i := range 8 {
		runs.Go(func() {
			word := strings.Repeat("x", i+1)
			got, err := r.Run(t.Context(), Request{Source: "var s string\nfmt.Scan(&s)\nfmt.Print(s)", Stdin: word})
			if err != nil || got.Stdout != word {
				t.Errorf("got %+v, %v, want %q", got, err, word)
			}
		})
	}
	runs.Wait()
}

func TestBadRequests(t *testing.T) {
	r := newRunner(t, Limits{Source: 10, Stdin: 10})
	long := strings.Repeat(" ", 11)
	for _, c := range []struct {
		req      Request
		tooLarge bool
		cause    string
	}{
		{Request{Source: long}, true, "source is too large: 11 bytes, and the limit is 10 bytes"},
		{Request{Source: long[:6], Uses: []Cell{{"a", long[:5]}}}, true, "used cells"},
		{Request{Stdin: long}, true, "stdin"},
		{Request{Uses: make([]Cell, maxUses+1)}, true, "uses"},
		{Request{Uses: []Cell{{}}}, false, "uses[0] has no id"},
		{Request{Engine: "gcc"}, false, `engine "gcc"`},
		{Request{Lang: "fr"}, false, `lang "fr"`},
	} {
		_, err := r.Run(t.Context(), c.req)
		if refused, ok := errors.AsType[*RequestError](err); !ok || refused.TooLarge != c.tooLarge || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("got %#v, want %q with TooLarge %v", err, c.cause, c.tooLarge)
		}
	}
	if got := mustRun(t, r, Request{Source: long[:10], Stdin: long[:10]}); got.Status != OK {
		t.Errorf("a request at the limits gave %+v", got)
	}
}

func TestBadConfigs(t *testing.T) {
	for _, config := range []Config{{Engine: "gcc"}, {Limits: Limits{Time: -1}}, {Limits: Limits{Memory: 512}}} {
		if r, err := NewRunner(config); err == nil {
			r.Close()
			t.Errorf("%+v was accepted", config)
		}
	}
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
}
