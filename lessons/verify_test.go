package lessons

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mazebook/mazebook/lessons/run"
)

type runFunction = func(context.Context, run.Request) (run.Result, error)

// echo prints its input, and ends with the status that the input starts with, if any.
func echo(_ context.Context, req run.Request) (run.Result, error) {
	res := run.Result{Status: run.OK, Stdout: req.Stdin, Millis: 12}
	for _, status := range []run.Status{run.CompileError, run.RuntimeError, run.TimeLimit} {
		if strings.HasPrefix(req.Stdin, string(status)) {
			res.Status = status
		}
	}
	if res.Status == run.CompileError {
		res.Diagnostics = []run.Diagnostic{{Line: strings.Count(req.Source, "\n"), Message: "undefined: x", Hint: req.Lang}}
	}
	return res, nil
}

func verify(t *testing.T, f files, runFunc runFunction) (*Book, Results, Faults) {
	t.Helper()
	book := f.load(t)
	results, faults, err := NewVerifier(runFunc).Book(t.Context(), book)
	if err != nil {
		t.Fatal(err)
	}
	return book, results, faults
}

func realRun(t *testing.T) runFunction {
	runner, err := run.NewRunner(run.Config{Limits: run.Limits{Time: time.Minute}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(runner.Close)
	return runner.Run
}

func TestRunFaults(t *testing.T) {
	for _, c := range []struct{ options, output, want string }{
		{"input=s/two", "1  \n2\n\n", ""},
		{"input=s/two", "1\n3\n", `5: at line 2 the fence has "3" and the cell printed "2"`},
		{"input=s/two", " 1\n2\n", `5: at line 1 the fence has " 1"`},
		{"input=s/two", "", `5: the fence has no more and the cell printed "1"`},
		{"", "1\n", `5: the cell printed no more`},
		{"input=s/crash", "", "1: cell a on s/crash ended with runtime_error"},
		{"input=s/two,s/crash", "1\n2\n", "1: on s/crash ended with runtime_error"},
		{"input=s/bad,s/crash", "", "3: compile_error: undefined: x"},
		{"input=s/crash,s/two expect=runtime_error", "runtime_error\n", ""},
		{"input=s/crash expect=runtime_error", "", "5: differs from the output fence"},
		{"input=s/two,s/crash expect=runtime_error", "", "1: ran without failing"},
		{"input=s/crash expect=memory_limit", "", "1: runtime_error, not memory_limit"},
		{"input=s/crash uses=nope", "", "1: unknown id"},
	} {
		_, _, faults := verify(t, files{
			"samples/s/two.in":   "1\n2 \n",
			"samples/s/crash.in": "runtime_error",
			"samples/s/bad.in":   "compile_error",
			"en/a.md":            "'''go id=a " + c.options + "\n\nx\n'''\n'''output\n" + c.output + "'''",
		}, echo)
		if c.want == "" {
			checkFaults(t, faults)
		} else {
			checkFaults(t, faults, "en/a.md:"+c.want)
		}
	}
}

func TestResultsHoldNothingThatVaries(t *testing.T) {
	book, results, faults := verify(t, files{
		"samples/s/a.in": "done",
		"en/a.md":        "'''go expect=time_limit input=s/a\n'''\n'''input\ntime_limit\n'''",
	}, echo)
	checkFaults(t, faults)
	checkEqual(t, results[book.Lessons["en"][0].Cells[0]], []run.Result{{Status: run.TimeLimit}, {Status: run.OK, Stdout: "done\n"}})
}

func TestTranslationsShareARunUnlessItHasMessages(t *testing.T) {
	const broken = "'''\n'''input\ncompile_error\n'''"
	var runs atomic.Int32
	book, results, faults := verify(t, files{
		"ko/a.md": "'''go\nf() // 가\n'''\n'''go expect=compile_error\nx\n" + broken,
		"en/a.md": "'''go\nf() // a\n'''\n'''go expect=compile_error\n// Moves the line.\nx\n" + broken,
	}, func(ctx context.Context, req run.Request) (run.Result, error) {
		runs.Add(1)
		return echo(ctx, req)
	})
	checkFaults(t, faults)
	checkEqual(t, runs.Load(), 3)
	for lang, line := range map[string]int{"ko": 1, "en": 2} {
		cell := book.Lessons[lang][0].Cells[1]
		checkEqual(t, results[cell][0].Diagnostics, []run.Diagnostic{{Line: line, Message: "undefined: x", Hint: lang}})
	}
}

func TestCellsRunInParallel(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	var started sync.WaitGroup
	started.Add(2)
	_, results, _ := verify(t, files{"en/a.md": "'''go\na\n'''\n'''go\nb\n'''"}, func(ctx context.Context, req run.Request) (run.Result, error) {
		started.Done()
		started.Wait() // for ever, if the cells take turns
		return echo(ctx, req)
	})
	checkEqual(t, len(results), 2)
}

func TestPageRunsOnlyItsCellsAndForgetsFailedAttempts(t *testing.T) {
	book := files{"en/a.md": "'''go\na\n'''", "en/b.md": "'''go\nb\n'''"}.loadClean(t)
	page := book.Page("en/a.html")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	busy := errors.New("busy")
	var ran []string
	v := NewVerifier(func(ctx context.Context, req run.Request) (run.Result, error) {
		switch ran = append(ran, req.Source); len(ran) {
		case 1:
			return run.Result{}, busy
		case 2:
			cancel()
			return run.Result{Status: run.TimeLimit}, nil
		}
		return echo(ctx, req)
	})
	for _, want := range []error{busy, context.Canceled} {
		if _, _, err := v.Pages(ctx, page); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	for range 2 {
		results, faults, err := v.Pages(t.Context(), page)
		if err != nil {
			t.Fatal(err)
		}
		checkFaults(t, faults)
		checkEqual(t, results, Results{page.Cells[0]: {{Status: run.OK}}})
	}
	checkEqual(t, ran, []string{"a\n", "a\n", "a\n"})
}

func TestFaultsOfRealRunsNameTheFilesLine(t *testing.T) {
	_, _, faults := verify(t, files{
		"en/a.md": "- a\n  '''go\n  fmt.Println(1)\n  fmt.Println(y)\n  '''",
		"en/b.md": "'''go id=a\nfunc f() {}\nfunc g() { f() }\n'''\n'''go uses=a\nfunc f(int) {}\ng()\n'''",
		"en/c.md": "\n'''go\n// " + strings.Repeat("long ", run.DefaultLimits().Source) + "\n'''",
		"en/d.md": "'''go\nos.Exit(3)\n'''",
	}, realRun(t))
	checkFaults(t, faults, "en/a.md:4: undefined: y", "en/b.md:5: (line 3, in cell a)", "en/c.md:2: limit", "en/d.md:1: runtime_error")
}

func TestOneSlipIsOneFault(t *testing.T) {
	_, _, faults := verify(t, files{"en/a.md": fenced("figure cell=b", "") + fenced("go id=a", "func f() int { return zero }") +
		question("[x] '0'", "[ ] '1'") + fenced("go id=b uses=a", "fmt.Println(f())") +
		fenced("go id=c uses=a problem=maze", "f()") + fenced("go solution", "f()"),
	}, realRun(t))
	checkFaults(t, faults, "en/a.md:5: undefined: zero")
}
