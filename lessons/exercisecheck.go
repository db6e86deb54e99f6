package lessons

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/run"
)

const starterPasses = "the starter code of cell %s already passes, so there is nothing to solve"

// checkGoal checks that a small exercise's starter does not print what its solution does.
func checkGoal(file string, cell *Cell, results Results) (faults Faults) {
	if cell.solution() == nil || cell.Problem != "" || cell.broken {
		return nil
	}
	for i, res := range results[cell] {
		if res.Status != run.OK || outputDifference(results[cell.solution()][i].Stdout, res.Stdout) != "" {
			return nil
		}
	}
	faults.add(file, cell.Line, starterPasses, cell.ID)
	return faults
}

// judgeExercises checks that the judge accepts each solution and no starter.
// No verdict goes into a page, so it may use the quickest engine there is.
func (v *Verifier) judgeExercises(ctx context.Context, pages []*Page, results Results) (Faults, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var (
		jobs   []func()
		mu     sync.Mutex
		faults Faults
		turns  = make(chan struct{}, runtime.GOMAXPROCS(0)) // a submission's large cases take memory
	)
	check := func(file string, program *Cell, problem *Problem) {
		failure, err := v.firstFailure(ctx, turns, program, problem)
		mu.Lock()
		defer mu.Unlock()
		switch {
		case err != nil:
			cancel(err)
		case program.solves && failure != "":
			faults.add(file, program.Line, "%s is not accepted for problem %s: %s", program.subject(), problem.ID, failure)
		case !program.solves && failure == "":
			faults.add(file, program.Line, starterPasses, program.ID)
		}
	}
	for _, page := range pages {
		for _, cell := range page.Cells {
			if cell.broken || cell.Exercise == nil || cell.Exercise.Problem == nil {
				continue
			}
			problem := cell.Exercise.Problem
			if !failsOnSample(cell, problem, results) {
				jobs = append(jobs, func() { check(page.File, cell, problem) })
			}
			if solution := cell.solution(); solution != nil {
				jobs = append(jobs, func() { check(page.File, solution, problem) })
			}
		}
	}
	v.all("exercises", jobs)
	return faults, context.Cause(ctx)
}

// failsOnSample reports whether the runs that a page shows make judging needless.
func failsOnSample(cell *Cell, problem *Problem, results Results) bool {
	for i, res := range results[cell] {
		want, known := problem.Answer(cell.Inputs[i].Text)
		if known && (res.Status != run.OK || outputDifference(want, res.Stdout) != "") {
			return true
		}
	}
	return false
}

// A verdictMemo holds what the judge said of one program, in any language.
type verdictMemo struct {
	sync.Mutex
	known   bool
	failure string
}

// firstFailure describes the first case that program fails, or returns "".
func (v *Verifier) firstFailure(ctx context.Context, turns chan struct{}, program *Cell, problem *Problem) (string, error) {
	// The problem stands where an input would: other pairs are another question.
	question := problem.ID
	if problem.Own {
		question = fmt.Sprintf("%q %q", problem.ID, problem.Pairs)
	}
	stored, _ := v.verdicts.LoadOrStore(keyOf(program.Request(question), bareCode), &verdictMemo{})
	m := stored.(*verdictMemo)
	m.Lock()
	defer m.Unlock()
	if m.known {
		return m.failure, nil
	}
	if err := acquire(ctx, turns); err != nil {
		return "", err
	}
	defer func() { <-turns }()

	failure, err := v.submit(ctx, program, problem, run.Go)
	if _, refused := errors.AsType[*run.RequestError](err); refused { // there is no toolchain
		failure, err = v.submit(ctx, program, problem, run.Yaegi)
	}
	if refused, ok := errors.AsType[*run.RequestError](err); ok {
		failure, err = refused.Message, nil
	}
	m.known, m.failure = err == nil, failure
	return failure, err
}

// submit stops the judge at the first failure, before it looks for a smaller one.
func (v *Verifier) submit(ctx context.Context, program *Cell, problem *Problem, engine run.Engine) (failure string, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	j := judge.Judge{Pairs: map[string][]judge.Pair{problem.ID: problem.Pairs}}
	j.Run = func(ctx context.Context, req run.Request) (run.Result, error) {
		if err := ctx.Err(); err != nil {
			return run.Result{}, err
		}
		return v.run(ctx, req)
	}
	req := judge.Request{Problem: problem.ID, Source: program.Source, Uses: program.Request("").Uses, Engine: engine}
	_, err = j.Submit(ctx, req, func(p judge.Progress) {
		if c := p.Case; c != nil && c.Verdict != judge.Accepted && c.Verdict != judge.Skipped {
			failure = fmt.Sprintf("%s on case %s", c.Verdict, c.Name)
			stop()
		}
	})
	if failure != "" {
		return failure, nil
	}
	return "", err
}
