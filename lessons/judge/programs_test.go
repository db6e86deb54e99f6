package judge_test

import (
	"context"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/run"
)

func programs(t testing.TB, archive string) map[string]string {
	t.Helper()
	files, err := txtar.ParseFile("testdata/" + archive + ".txtar")
	if err != nil {
		t.Fatal(err)
	}
	sources := map[string]string{}
	for _, f := range files.Files {
		sources[f.Name] = string(f.Data)
	}
	return sources
}

// edited returns a problem's solution, or one of the others, with each old text, which must be there, replaced by the next.
func edited(t testing.TB, id string, oldNew ...string) string {
	t.Helper()
	source := programs(t, "solutions")[id] + programs(t, "others")[id]
	for i := 0; i < len(oldNew); i += 2 {
		if !strings.Contains(source, oldNew[i]) {
			t.Fatalf("the solution of %s has no %q", id, oldNew[i])
		}
		source = strings.ReplaceAll(source, oldNew[i], oldNew[i+1])
	}
	return source
}

// patience is a time limit that no correct program reaches on a busy machine.
const patience = 2 * time.Minute

func newJudge(t testing.TB, limits run.Limits) judge.Judge {
	t.Helper()
	runner, err := run.NewRunner(run.Config{Limits: limits})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(runner.Close)
	return judge.New(runner)
}

func submit(t testing.TB, j judge.Judge, req judge.Request) judge.Result {
	t.Helper()
	result, err := j.Submit(t.Context(), req, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// fake is a Judge whose program is a function, and which counts its runs.
func fake(program func(stdin string) run.Result) (j judge.Judge, runs *int) {
	var mu sync.Mutex
	runs = new(int)
	return judge.Judge{Run: func(_ context.Context, req run.Request) (run.Result, error) {
		mu.Lock()
		defer mu.Unlock()
		*runs++
		return program(req.Stdin), nil
	}}, runs
}

func prints(stdout string) run.Result { return run.Result{Status: run.OK, Stdout: stdout, Millis: 1} }
