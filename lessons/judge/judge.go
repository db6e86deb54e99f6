// Package judge says whether a program solves a problem and, if it does not,
// finds a small input that shows it.
//
// A [Judge] runs nothing by itself: it is handed a run function, so the same
// code serves the playground, the terminal and the browser. [New] makes one for
// a runner:
//
//	result, err := judge.New(runner).Submit(ctx, judge.Request{Problem: "maze", Source: source}, nil)
//
// The method is described in content/docs/judge.md.
package judge

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mazebook/mazebook/lessons/judge/internal/hint"
	"github.com/mazebook/mazebook/lessons/judge/internal/problem"
	"github.com/mazebook/mazebook/lessons/judge/internal/trial"
	"github.com/mazebook/mazebook/lessons/run"
)

// A Judge judges programs. Only Run is required. It is safe for concurrent use.
type Judge struct {
	// Run starts the program afresh on one input, as a Runner's Run does.
	Run func(context.Context, run.Request) (run.Result, error)
	// Engine is for the requests that name none. The default is Auto, which is
	// Go for a Judge from [New] whose runner has it, and otherwise Yaegi.
	Engine run.Engine
	// Slowdown is how many times slower Run interprets than native yaegi does.
	// The larger it is, the more cases are skipped. The default is 1.
	Slowdown float64
	// Parallel is how many runs one submission may have going at once. It never
	// changes the result. The default is 1.
	Parallel int
	// Pairs adds problems, by id, that are only inputs and their answers. Pairs
	// that all agree with the built-in problem of their id are its samples, and
	// leave it in place.
	Pairs map[string][]Pair

	hasGo bool
}

// A Pair is an input and its right answer.
type Pair struct {
	Name  string `json:"name"`
	Stdin string `json:"stdin"`
	Want  string `json:"want"`
}

// A Request is a program and the problem that it is meant to solve. The other
// fields are as in [run.Request].
type Request struct {
	Problem string     `json:"problem"`
	Source  string     `json:"source"`
	Uses    []run.Cell `json:"uses,omitempty"`
	Engine  run.Engine `json:"engine,omitempty"`
	Lang    string     `json:"lang,omitempty"`
}

// Problems returns the ids that a request may name: the built-in ones, then the rest.
func (j Judge) Problems() []string {
	var ids []string
	for _, p := range problem.All {
		ids = append(ids, p.ID)
	}
	for _, id := range slices.Sorted(maps.Keys(j.Pairs)) {
		if !slices.Contains(ids, id) && len(j.Pairs[id]) > 0 {
			ids = append(ids, id)
		}
	}
	return ids
}

// Submit judges one program. It calls progress, which may be nil, from the
// calling goroutine. A failed program is a Result. The error is a
// *[run.RequestError] for an unknown problem, and otherwise one of Run's.
func (j Judge) Submit(ctx context.Context, req Request, progress func(Progress)) (Result, error) {
	p := j.problem(req.Problem)
	if p == nil {
		return Result{}, &run.RequestError{
			Message: fmt.Sprintf("unknown problem %.40q: the problems are %s", req.Problem, strings.Join(j.Problems(), ", ")),
		}
	}
	if progress == nil {
		progress = func(Progress) {}
	}
	engine := j.engineFor(req)
	t := &trial.Trial{
		Problem: p, Parallel: j.Parallel,
		Run: func(ctx context.Context, stdin string) (run.Result, error) {
			return j.Run(ctx, run.Request{Source: req.Source, Stdin: stdin, Uses: req.Uses, Engine: engine, Lang: req.Lang})
		},
	}
	if engine != run.Go {
		t.Slowdown = max(1, j.Slowdown)
	}

	result := Result{Verdict: Accepted, Complete: true, Engine: engine, Total: len(p.Cases), Cases: []Case{}, Diagnostics: []run.Diagnostic{}}
	failure := t.RunCases(ctx, func(name string, o trial.Outcome) {
		c := Case{Name: name, Verdict: Verdict(o.Verdict), Millis: o.Result.Millis}
		result.Cases = append(result.Cases, c)
		result.Complete = result.Complete && c.Verdict != Skipped
		progress(Progress{Stage: "cases", Done: len(result.Cases), Total: result.Total, Case: &c})
	})
	if failure != nil {
		explain(ctx, t, *failure, req.Lang, &result, progress)
	}
	if t.Err != nil {
		return Result{}, t.Err
	}
	return result, nil
}

// explain fills in the result of a program that failed the last of its cases.
func explain(ctx context.Context, t *trial.Trial, failure trial.Outcome, lang string, result *Result, progress func(Progress)) {
	stage := func(name string) {
		done := 0
		t.OnRun = func() { done++; progress(Progress{Stage: name, Done: done}) }
	}
	stage("search")
	smallest := t.Search(ctx, failure)
	stage("hint")
	result.Hint = hint.Infer(ctx, t, smallest).In(lang)
	result.Verdict = Verdict(smallest.Verdict)
	result.Diagnostics = append(result.Diagnostics, smallest.Result.Diagnostics...)
	if result.Verdict == CompileError || result.Verdict == Unsupported {
		return
	}
	result.Counterexample = counterexampleOf(smallest)
	if smallest.Stdin == failure.Stdin {
		result.Counterexample.Case = result.Cases[len(result.Cases)-1].Name
	}
}

func (j Judge) problem(id string) *problem.Problem {
	var pairs []problem.Pair
	for _, pair := range j.Pairs[id] {
		pairs = append(pairs, problem.Pair(pair))
	}
	return problem.Find(id, pairs)
}

// engineFor settles Auto once, so that a program is compiled at most once.
func (j Judge) engineFor(req Request) run.Engine {
	switch engine := cmp.Or(req.Engine, j.Engine, run.Auto); {
	case engine != run.Auto:
		return engine
	case j.hasGo:
		return run.Go
	}
	return run.Yaegi
}
