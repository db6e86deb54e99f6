package trial

import (
	"context"
	"sync"

	"github.com/mazebook/mazebook/lessons/judge/internal/problem"
	"github.com/mazebook/mazebook/lessons/run"
)

const (
	// maxInterpretedWork takes an ordinary solution about a second on native yaegi.
	maxInterpretedWork = 200_000
	// smallWork is so little that even a quadratic solution gets through it on an
	// interpreter. Only an exponential or endless one reaches a limit.
	smallWork = 1000
)

// Verify is the problem's. Meanwhile the program gets its first run, so that it
// and the reference are compiled side by side.
func (t *Trial) Verify(ctx context.Context, maxBytes int) error {
	if t.Parallel < 2 || t.Problem.Own.Reference == nil || len(t.Problem.Cases) == 0 {
		return t.Problem.Verify(ctx, maxBytes)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var running sync.WaitGroup
	first := t.start(ctx, t.Problem.Cases[0].Make(), &running)
	err := t.Problem.Verify(ctx, maxBytes)
	if err != nil {
		cancel()
	}
	running.Wait()
	t.early = first
	return err
}

// RunCases reports each fixed case's outcome, up to the first failure, which it
// returns. It returns nil if there is none.
func (t *Trial) RunCases(ctx context.Context, report func(name string, o Outcome)) *Outcome {
	cases := t.Problem.Cases
	// After one undecided case the other large ones are not waited for.
	// After two, nothing is.
	undecided := 0
	beyondReach := func(in problem.Input) bool {
		if problem.IsPair(in) { // whose work is a guess
			return undecided > 0
		}
		return undecided > 1 || undecided > 0 && in.Work() > smallWork || t.Slowdown*float64(in.Work()) > maxInterpretedWork
	}
	inputs := func(yield func(problem.Input) bool) {
		for _, c := range cases {
			in := c.Make()
			if beyondReach(in) {
				in = nil
			}
			if !yield(in) {
				return
			}
		}
	}
	i := 0
	for o := range t.outcomes(ctx, inputs) {
		// A run that was started ahead counts only if it would be started now.
		switch {
		case o.Input == nil, beyondReach(o.Input):
			o.Verdict = Skipped
		case t.blamesEngine(o):
			o.Verdict = Skipped
			undecided++
		}
		report(cases[i].Name, o)
		if i++; o.Verdict != Accepted && o.Verdict != Skipped {
			return &o
		}
	}
	return nil
}

// blamesEngine reports whether compiled code might have stayed within the limit
// that this run reached.
func (t *Trial) blamesEngine(o Outcome) bool {
	if t.Slowdown == 0 || !o.atLimit() {
		return false
	}
	// A program that fills full-size arrays is slow on every input, however small.
	first := t.Seen[0] // o itself, if no other
	slowAnyway := o.Result.Status == run.TimeLimit && first.Verdict == Accepted && 3*first.Result.Millis > o.Result.Millis
	return o.Input.Work() > smallWork || slowAnyway
}
