package engine_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site/internal/browser"
)

// solutions has an ordinary solution of each problem, named by its id.
func solutions(t testing.TB) []txtar.File {
	archive, err := txtar.ParseFile("../../../lessons/judge/testdata/solutions.txtar")
	check(t, err)
	return archive.Files
}

func submit(t testing.TB, tab *browser.Tab, req any) judge.Result {
	t.Helper()
	return browser.Await[judge.Result](tab, "engine.judge(%s, p => { window.progress = p }, new AbortController().signal)", asJSON(req))
}

func TestJudge(t *testing.T) {
	b := buildBook(t, smallBook, patient)
	tab := b.openHarness(t)
	sources := map[string]string{}
	for _, file := range solutions(t) {
		sources[file.Name] = string(file.Data)
	}

	t.Run("accepts a solution and skips what is too slow", func(t *testing.T) {
		got := submit(t, tab, judge.Request{Problem: "knight", Source: sources["knight"]})
		skipped := slices.ContainsFunc(got.Cases, func(c judge.Case) bool { return c.Verdict == judge.Skipped })
		if got.Verdict != judge.Accepted || got.Complete || !skipped || len(got.Cases) != got.Total {
			t.Errorf("got %s", asJSON(got))
		}
		tab.Wait("progress.done", got.Total)
	})

	t.Run("finds the native counterexample", func(t *testing.T) {
		req := judge.Request{Problem: "maze", Source: "fmt.Println(15)", Lang: "ko"}
		want, err := judge.New(b.native).Submit(t.Context(), req, nil)
		check(t, err)
		got := submit(t, tab, req)
		if got.Verdict != judge.WrongAnswer || asJSON(got.Counterexample) != asJSON(want.Counterexample) || got.Hint != want.Hint {
			t.Errorf("browser %s\n native %s", asJSON(got), asJSON(want))
		}
	})

	t.Run("finds the native step", func(t *testing.T) {
		req := judge.Request{Problem: "maze", Source: strings.Replace(sources["maze"], "]] + 1", "]] + 1 + d%2", 1)}
		want, err := judge.New(b.native).Submit(t.Context(), req, nil)
		check(t, err)
		if got := submit(t, tab, req); got.Counterexample.Step == nil || asJSON(got.Counterexample) != asJSON(want.Counterexample) || got.Hint != want.Hint {
			t.Errorf("browser %s\n native %s", asJSON(got), asJSON(want))
		}
	})

	t.Run("judges a book's own problem", func(t *testing.T) {
		got := submit(t, tab, map[string]any{
			"problem": "double", "source": "var n int\nfmt.Scan(&n)\nfmt.Println(n + 2)",
			"book": map[string]any{"pairs": []judge.Pair{{Name: "two", Stdin: "2\n", Want: "4\n"}, {Name: "five", Stdin: "5\n", Want: "10\n"}}},
		})
		if got.Verdict != judge.WrongAnswer || got.Counterexample.Case != "five" {
			t.Errorf("got %s", asJSON(got))
		}
	})

	t.Run("makes and shrinks inputs for the reader's problem", func(t *testing.T) {
		const read = "var n int\nfmt.Scan(&n)\n"
		shape := browser.Await[judge.Preview](tab, `engine.shape({shape: "", samples: ["2"]})`).Shape
		got := submit(t, tab, judge.Request{
			Source: read + "fmt.Println(min(n, 6) * 2)", Cases: []judge.Pair{{Stdin: "2\n", Want: "4\n"}},
			Rules: judge.Rules{Shape: shape, Reference: read + "fmt.Println(n + n)"},
		})
		if got.Verdict != judge.WrongAnswer || got.Counterexample.Stdin != "7\n" {
			t.Errorf("got %s", asJSON(got))
		}
	})

	t.Run("stops in an endless case", func(t *testing.T) {
		const stop = `engine.judge({problem: "maze", source: "for {}"}, () => {}, AbortSignal.timeout(1500)).catch(error => error.name)`
		if got := browser.Await[string](tab, stop); got != "TimeoutError" {
			t.Errorf("it ended with %s", got)
		}
	})

	t.Run("copies as one file", func(t *testing.T) {
		req := run.Request{Source: "fmt.Println(two)", Uses: []run.Cell{{ID: "a", Source: "const two = 2"}}}
		want, _ := run.Standalone(req)
		if got := browser.Await[struct{ Source string }](tab, "engine.standalone(%s)", asJSON(req)).Source; got != want || !strings.Contains(got, "func main") {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	})
}
