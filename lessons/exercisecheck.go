package lessons

import (
	"context"
	"sync"

	"github.com/mazebook/mazebook/lessons/internal/printed"
	"github.com/mazebook/mazebook/lessons/run"
)

const starterPasses = "the starter code of cell %s already passes, so there is nothing to solve"

// checkGoal checks that a small exercise's starter does not print what its solution does.
func checkGoal(file string, cell *Cell, results Results) (faults Faults) {
	if cell.solution() == nil || cell.problem != "" || cell.broken {
		return nil
	}
	for i, res := range results[cell] {
		if res.Status != run.OK || printed.Difference(results[cell.solution()][i].Stdout, res.Stdout) != "" {
			return nil
		}
	}
	faults.add(file, cell.Line, starterPasses, cell.ID)
	return faults
}

// judgeExercises checks that the judge accepts each solution and no starter.
func (v *Verifier) judgeExercises(ctx context.Context, pages []*Page, results Results) (Faults, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var (
		jobs   []func()
		mu     sync.Mutex
		faults Faults
	)
	check := func(file string, program *Cell, problem *Problem) {
		failure, err := v.memo.FirstFailure(ctx, program.Request(""), problem.ID, problem.Pairs)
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
			if solution := cell.solution(); solution != nil && !failsToCompile(solution, results) {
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
		if known && (res.Status != run.OK || printed.Difference(want, res.Stdout) != "") {
			return true
		}
	}
	return false
}
