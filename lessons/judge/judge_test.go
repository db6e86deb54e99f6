package judge_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/judge/internal/problem"
	"github.com/mazebook/mazebook/lessons/run"
)

func TestCorrectProgramsAreAccepted(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	j := newJudge(t, run.Limits{Time: patience})
	for _, archive := range []string{"solutions", "styles"} {
		for name, source := range programs(t, archive) {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				id, _, _ := strings.Cut(name, "/")
				result := submit(t, j, judge.Request{Problem: id, Source: source})
				if result.Verdict != judge.Accepted || len(result.Cases) != result.Total || result.Engine == run.Go && !result.Complete {
					t.Errorf("got %+v, %+v", result, result.Counterexample)
				}
			})
		}
	}
}

func TestYaegiSkipsOnlyTheMillionCellCases(t *testing.T) {
	t.Parallel()
	j := newJudge(t, run.Limits{Time: patience})
	result := submit(t, j, judge.Request{Problem: "wall", Source: edited(t, "wall"), Engine: run.Yaegi})
	if result.Verdict != judge.Accepted || result.Complete || !slices.Equal(skipped(result), []string{"largest-snake", "largest-random"}) {
		t.Errorf("got %+v", result)
	}
	for _, p := range problem.All {
		j, _ := solverThat(p.ID, nil)
		want := map[string]int{"spread": 2, "wall": 2}[p.ID]
		if got := skipped(submit(t, j, judge.Request{Problem: p.ID})); len(got) != want {
			t.Errorf("%s: skipped %q, want %d cases", p.ID, got, want)
		}
	}
}

func skipped(result judge.Result) (names []string) {
	for _, c := range result.Cases {
		if c.Verdict == judge.Skipped {
			names = append(names, c.Name)
		}
	}
	return names
}

// solverThat is right except on the inputs where it times out, which it counts.
func solverThat(id string, timesOut func(problem.Input) bool) (j judge.Judge, waits *int) {
	waits = new(int)
	j, _ = fake(func(stdin string) run.Result {
		in, _ := problem.BuiltIn(id, nil).Parse(stdin)
		if in == nil || timesOut != nil && timesOut(in) {
			*waits++
			return run.Result{Status: run.TimeLimit, Millis: 5000}
		}
		return prints(in.Answer())
	})
	return j, waits
}

func TestATimeLimitFailsOnlyWhereTheEngineIsNotToBlame(t *testing.T) {
	for _, tt := range []struct {
		name     string
		engine   run.Engine
		slowdown float64
		fromWork int
		verdict  judge.Verdict
		complete bool
		waits    int
	}{
		{"slow, interpreted", run.Yaegi, 1, 2000, judge.Accepted, false, 1},
		{"slow, in a browser", run.Yaegi, 8, 30_000, judge.Accepted, false, 0},
		{"slow, compiled", run.Go, 1, 2000, judge.TimeLimit, true, 1},
		{"exponential, in a browser", run.Yaegi, 8, 400, judge.TimeLimit, true, 1},
		{"endless, and tried once walled in", run.Yaegi, 1, 0, judge.TimeLimit, true, 2},
	} {
		j, waits := solverThat("keys", func(in problem.Input) bool { return in.Work() >= tt.fromWork })
		j.Engine, j.Slowdown = tt.engine, tt.slowdown
		if got := submit(t, j, judge.Request{Problem: "keys"}); got.Verdict != tt.verdict || got.Complete != tt.complete || *waits != tt.waits {
			t.Errorf("%s: got %s, complete %v, after %d limits", tt.name, got.Verdict, got.Complete, *waits)
		}
	}
}

func TestFailuresOnTheRealEngine(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	t.Parallel()
	j := newJudge(t, run.Limits{Time: patience})
	result := submit(t, j, judge.Request{Problem: "maze", Source: "x := "})
	if result.Verdict != judge.CompileError || result.Counterexample != nil || len(result.Diagnostics) == 0 || len(result.Cases) != 1 {
		t.Errorf("a syntax error: %+v", result)
	}
	result = submit(t, j, judge.Request{Problem: "maze", Source: edited(t, "maze", "r >= n", "r > n")})
	if c := result.Counterexample; result.Verdict != judge.RuntimeError || c.Stdin != "2 2\n11\n11\n" || result.Diagnostics[0].Line != 30 ||
		!slices.Equal(c.Board, []string{"..", ".."}) || len(c.Route) != 3 {
		t.Errorf("a panic: %+v, %+v", result, c)
	}
	result = submit(t, newJudge(t, run.Limits{Time: time.Second}), judge.Request{Problem: "line", Source: "for {}", Engine: run.Yaegi})
	if result.Verdict != judge.TimeLimit || len(result.Cases) != 1 {
		t.Errorf("an endless loop: %+v", result)
	}
}

func TestAProblemOfPairsShowsTheSmallestThatFails(t *testing.T) {
	j, _ := fake(prints)
	pairs := []judge.Pair{{Name: "a", Stdin: "300\n", Want: "3\n"}, {Name: "b", Stdin: "20\n", Want: "2\n"}, {Name: "c", Stdin: "1\n", Want: "1 \r\n"}}
	j.Pairs = map[string][]judge.Pair{"digit": pairs, "maze": pairs[2:], "line": {{Name: "sample", Stdin: "5 17\n", Want: "4\n"}}}
	result := submit(t, j, judge.Request{Problem: "digit"})
	if c := result.Counterexample; result.Verdict != judge.WrongAnswer || c.Case != "b" || c.Stdin != "20\n" || c.Want != "2\n" || c.Got != "20\n" {
		t.Errorf("got %+v, %+v", result, c)
	}
	if result := submit(t, j, judge.Request{Problem: "maze"}); result.Verdict != judge.Accepted || result.Total != 1 {
		t.Errorf("an author's own maze: %+v", result)
	}
	if result := submit(t, j, judge.Request{Problem: "line"}); result.Total == 1 {
		t.Errorf("samples replaced the built-in problem: %+v", result)
	}
}

func TestErrors(t *testing.T) {
	j, runs := fake(prints)
	_, err := j.Submit(t.Context(), judge.Request{Problem: "mase"}, nil)
	if _, ok := errors.AsType[*run.RequestError](err); !ok || !strings.Contains(err.Error(), "maze7") || *runs != 0 {
		t.Errorf("an unknown problem: %v", err)
	}
	broken, calls := errors.New("broken"), 0
	j.Run = func(context.Context, run.Request) (run.Result, error) {
		if calls++; calls > 1 {
			return run.Result{}, broken
		}
		return prints("1"), nil
	}
	if _, err := j.Submit(t.Context(), judge.Request{Problem: "maze7"}, nil); !errors.Is(err, broken) || calls != 2 {
		t.Errorf("a failure in the search: %v after %d runs", err, calls)
	}
}

func TestAProgramThatIsSlowOnEveryInputIsNotFailedByAnInterpreter(t *testing.T) {
	j, runs := fake(func(stdin string) run.Result {
		if stdin == "0 0\n" {
			return run.Result{Status: run.OK, Stdout: "0\n", Millis: 4000}
		}
		return run.Result{Status: run.TimeLimit, Millis: 5000}
	})
	if result := submit(t, j, judge.Request{Problem: "line"}); result.Verdict == judge.TimeLimit || result.Complete || *runs != 3 {
		t.Errorf("got %+v after %d runs", result, *runs)
	}
}
