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
	"errors"
	"maps"
	"math"
	"slices"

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
	// Rules has what else the problems in Pairs have, by id.
	Rules map[string]Rules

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
	Problem string     `json:"problem,omitempty"`
	Source  string     `json:"source"`
	Uses    []run.Cell `json:"uses,omitempty"`
	Engine  run.Engine `json:"engine,omitempty"`
	Lang    string     `json:"lang,omitempty"`
	Above   []run.Cell `json:"above,omitzero"`
	// Call is for the request's reference too. The default is the one that the shape names.
	Call string `json:"call,omitempty"`

	// Cases and Rules are a problem of one's own, in place of Problem.
	Cases []Pair `json:"cases,omitempty"`
	Rules
	// ReferenceUses and ReferenceAbove are the reference's Uses and Above.
	ReferenceUses  []run.Cell `json:"referenceUses,omitempty"`
	ReferenceAbove []run.Cell `json:"referenceAbove,omitzero"`
	// Programs can come only from Go code, so no request over HTTP starts a command.
	Programs Programs `json:"-"`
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
// calling goroutine. A failed program is a Result, and so is a [Fault]. The error is
// a *[run.RequestError] for a problem that is unknown, cannot be read or has no
// case to run, and otherwise one of Run's.
func (j Judge) Submit(ctx context.Context, req Request, progress func(Progress)) (Result, error) {
	if progress == nil {
		progress = func(Progress) {}
	}
	req = j.withCall(req)
	return j.onEngine(ctx, req, func(engine run.Engine) (Result, error) { return j.submit(ctx, req, engine, progress) })
}

// onEngine leaves Auto to the interpreter if the Go engine turns out not to work,
// and makes a result of a problem's fault.
func (j Judge) onEngine(ctx context.Context, req Request, judge func(run.Engine) (Result, error)) (Result, error) {
	engine := j.engineFor(req)
	result, err := judge(engine)
	if errors.Is(err, run.ErrGoEngine) && cmp.Or(req.Engine, j.Engine, run.Auto) == run.Auto && ctx.Err() == nil {
		engine = run.Yaegi
		result, err = judge(engine)
	}
	if fault, ok := errors.AsType[*problem.Fault](err); ok {
		return Result{Verdict: ProblemError, Engine: engine, Cases: []Case{}, Diagnostics: []run.Diagnostic{}, Fault: faultOf(fault, req.Lang)}, nil
	}
	return result, err
}

func (j Judge) program(req run.Request) Program {
	return func(ctx context.Context, stdin string) (run.Result, error) {
		req := req
		req.Stdin = stdin
		return j.Run(ctx, req)
	}
}

func (j Judge) submit(ctx context.Context, req Request, engine run.Engine, progress func(Progress)) (Result, error) {
	p, err := j.problem(ctx, req, engine)
	if err != nil {
		return Result{}, err
	}
	t := &trial.Trial{Problem: p, Parallel: j.Parallel, Run: req.Programs.Submission}
	var traced Program
	if t.Run == nil {
		t.Run = j.program(run.Request{Source: req.Source, Uses: req.Uses, Above: req.Above, Call: req.Call, Engine: engine, Lang: req.Lang})
		if p.Shape != nil {
			traced = j.program(run.Request{Source: req.Source, Uses: req.Uses, Above: req.Above, Call: req.Call, Engine: run.Yaegi, Trace: true, Shape: p.Shape.String()})
		}
		if engine != run.Go {
			t.Slowdown = max(1, j.Slowdown)
		}
	}
	if p.Own != nil {
		verified := math.MaxInt
		if req.Problem != "" {
			verified = maxVerifiedBytes
		}
		if err := t.Verify(ctx, verified); err != nil {
			return Result{}, err
		}
	}

	result := Result{Verdict: Accepted, Complete: true, Engine: engine, Total: len(p.Cases), Cases: []Case{}, Diagnostics: []run.Diagnostic{}}
	failure := t.RunCases(ctx, func(name string, o trial.Outcome) {
		c := Case{Name: name, Verdict: Verdict(o.Verdict), Millis: o.Result.Millis}
		result.Cases = append(result.Cases, c)
		result.Complete = result.Complete && c.Verdict != Skipped
		progress(Progress{Stage: "cases", Done: len(result.Cases), Total: result.Total, Case: &c})
	})
	if failure == nil && t.Err == nil && p.Own.MakesInputs() {
		failure = stress(ctx, t, &result, progress)
	}
	if failure != nil {
		explain(ctx, t, traced, *failure, req.Lang, &result, progress)
	}
	if t.Err != nil {
		return Result{}, t.Err
	}
	if req.Problem == "" || p.Own.MakesInputs() {
		if result.Tried = t.Decided(); result.Verdict == Accepted {
			result.Note = noteOf(result, req.Lang)
		}
	}
	return result, nil
}

// stage reports each further run under this name.
func stage(t *trial.Trial, name string, progress func(Progress)) {
	done := 0
	t.OnRun = func() { done++; progress(Progress{Stage: name, Done: done}) }
}

// stress tries made inputs on a program that passed the pairs.
func stress(ctx context.Context, t *trial.Trial, result *Result, progress func(Progress)) *trial.Outcome {
	stage(t, "made", progress)
	thin := 1
	if t.Slowdown > 1 { // a browser, where starting a run is most of its cost
		thin = 3
	}
	failure, tally := t.Stress(ctx, thin)
	result.Made = &Made{Passed: tally.Passed, Unanswered: tally.Unanswered, Largest: tally.Largest}
	result.Complete = result.Complete && !tally.Undecided
	return failure
}

// explain fills in the result of a program that failed on an input.
func explain(ctx context.Context, t *trial.Trial, traced Program, failure trial.Outcome, lang string, result *Result, progress func(Progress)) {
	stage(t, "search", progress)
	smallest := t.Search(ctx, failure)
	stage(t, "hint", progress)
	found := hint.Infer(ctx, t, smallest, traced)
	result.Hint = found.In(lang)
	result.Verdict = Verdict(smallest.Verdict)
	result.Diagnostics = append(result.Diagnostics, smallest.Result.Diagnostics...)
	if result.Verdict == CompileError || result.Verdict == Unsupported {
		return
	}
	result.Counterexample = counterexampleOf(smallest)
	result.Counterexample.Step = found.Step
	if smallest.Stdin == failure.Stdin && result.Made == nil {
		result.Counterexample.Case = result.Cases[len(result.Cases)-1].Name
	}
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
