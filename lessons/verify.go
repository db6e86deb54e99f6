package lessons

import (
	"context"
	"slices"

	"github.com/mazebook/mazebook/lessons/internal/memo"
	"github.com/mazebook/mazebook/lessons/run"
)

// Results holds what cells did: one result for each of a cell's Inputs. They
// have no timings and no output of a run that timed out, so they are the same
// in every build. A cell that a fault keeps from running has none.
type Results map[*Cell][]run.Result

// A Verifier runs cells and checks them against what the lesson says. It runs
// several at a time and remembers the results, so asking again for a page, or
// for its translation, costs little. Goroutines may share it.
type Verifier struct {
	// Progress, if set before use, is told as the work of a call goes on, by one goroutine at a time.
	Progress func(Progress)

	memo *memo.Memo
}

// NewVerifier returns a verifier that runs programs with runProgram, such as [run.Runner.Run].
func NewVerifier(runProgram func(context.Context, run.Request) (run.Result, error)) *Verifier {
	return &Verifier{memo: memo.New(runProgram)}
}

// Book runs every cell and judges the exercises.
// The faults are b.Faults and those that running found.
// An error means that a program could not be run at all, or that ctx ended.
func (v *Verifier) Book(ctx context.Context, b *Book) (Results, Faults, error) {
	results, faults, err := v.Pages(ctx, b.Pages()...)
	if err != nil {
		return nil, nil, err
	}
	judged, err := v.judgeExercises(ctx, b, results)
	if err != nil {
		return nil, nil, err
	}
	judged.locate(b.Pages())
	faults = slices.Concat(b.Faults, faults, judged)
	faults.sort()
	return results, faults, nil
}

// Pages is like Book for some pages, and returns only the faults that running found.
// It judges nothing: no verdict is in a page, so a reader need not wait for one.
func (v *Verifier) Pages(ctx context.Context, pages ...*Page) (Results, Faults, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	results := Results{}
	var jobs []func()
	for _, page := range pages {
		cells := page.Programs()
		for _, figure := range page.figures {
			for _, panel := range figure.Panels {
				cells = append(cells, panel.Cell)
			}
		}
		for _, cell := range cells {
			if cell.broken {
				continue
			}
			runs := make([]run.Result, len(cell.Inputs))
			results[cell] = runs
			for i, input := range cell.Inputs {
				req := cell.Request(input.Text)
				req.Lang = page.Lang
				req.Engine = run.Yaegi // the one that every reader has, so a book is the same everywhere
				jobs = append(jobs, func() {
					var err error
					if runs[i], err = v.memo.Result(ctx, req); err != nil {
						cancel(err)
					}
				})
			}
		}
	}
	v.all("cells", jobs)
	if err := context.Cause(ctx); err != nil {
		return nil, nil, err
	}
	var faults Faults
	for _, page := range pages {
		for _, cell := range page.Programs() {
			if repeatsCompileError(cell, results) {
				continue
			}
			faults = append(faults, checkRuns(page.File, cell, results[cell])...)
			faults = append(faults, checkPrediction(page.File, cell, results[cell])...)
			faults = append(faults, checkGoal(page.File, cell, results)...)
		}
		for _, figure := range page.figures {
			faults = append(faults, checkFigure(page.File, figure, results)...)
		}
	}
	faults.locate(pages)
	faults.sort()
	return results, faults, nil
}
