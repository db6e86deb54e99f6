package lessons

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/mazebook/mazebook/lessons/internal/printed"
	"github.com/mazebook/mazebook/lessons/judge"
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

// verifyProblems checks each problem's programs against its pairs, and returns
// the ids of those that cannot be judged.
func (v *Verifier) verifyProblems(ctx context.Context, b *Book) (faults Faults, broken map[string]bool, err error) {
	var (
		jobs []func()
		mu   sync.Mutex
	)
	broken = map[string]bool{}
	for id, rules := range b.Rules {
		dir := "problems/" + id + "/"
		if broken[id] = slices.ContainsFunc(b.Faults, func(f Fault) bool { return strings.HasPrefix(f.File, dir) }); broken[id] || rules.Reference+rules.Checker == "" {
			continue
		}
		jobs = append(jobs, func() {
			fault, failure := v.memo.Fault(ctx, id, b.Pairs[id], rules)
			mu.Lock()
			defer mu.Unlock()
			if err = cmp.Or(err, failure); fault != nil {
				broken[id] = true
				file, line, message := describeFault(fault)
				faults.add(dir+file, line, "%s", message)
			}
		})
	}
	v.all("problems", jobs)
	return faults, broken, err
}

func describeFault(f *judge.Fault) (file string, line int, message string) {
	if file, line, message = f.Part+".go", 1, f.Message; f.Part == "shape" {
		file = "shape.txt"
	}
	for _, part := range [][2]string{{"input", f.Stdin}, {"want", f.Want}, {"got", f.Got}} {
		if part[1] != "" {
			message += fmt.Sprintf("; %s %.80q", part[0], part[1])
		}
	}
	if len(f.Diagnostics) > 0 {
		line, message = max(1, f.Diagnostics[0].Line), message+": "+f.Diagnostics[0].Message
	}
	return file, line, message
}

// judgeExercises checks that the judge accepts each solution and no starter.
func (v *Verifier) judgeExercises(ctx context.Context, b *Book, results Results) (Faults, error) {
	faults, broken, err := v.verifyProblems(ctx, b)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var (
		jobs []func()
		mu   sync.Mutex
	)
	check := func(file string, program *Cell, problem *Problem) {
		failure, err := v.memo.FirstFailure(ctx, program.Request(""), problem.ID, problem.Pairs, problem.Rules)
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
	for _, page := range b.Pages() {
		for _, cell := range page.Cells {
			if cell.broken || cell.Exercise == nil || cell.Exercise.Problem == nil || broken[cell.Exercise.Problem.ID] {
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
		if known && (res.Status != run.OK || problem.Rules.Checker == "" && printed.Difference(want, res.Stdout) != "") {
			return true
		}
	}
	return false
}
