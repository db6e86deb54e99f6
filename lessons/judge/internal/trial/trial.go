// Package trial runs one program on a problem's inputs: first the fixed cases,
// then for a problem of one's own some made ones, and after a failure the search for a smaller one.
package trial

import (
	"context"
	"errors"
	"iter"
	"slices"
	"sync"

	"github.com/mazebook/mazebook/lessons/judge/internal/problem"
	"github.com/mazebook/mazebook/lessons/run"
)

// A verdict is one of these, or the status of a run that failed.
const (
	Accepted    = "accepted"
	WrongAnswer = "wrong_answer"
	Skipped     = "skipped"
	// The program is not run on an input that the reference leaves without an answer.
	refused  = "refused"
	tooLarge = "too_large"
)

// A Trial is one program's runs. It is for one goroutine.
type Trial struct {
	Problem *problem.Problem
	Run     problem.Program
	// Slowdown is 0 for compiled code, 1 for native yaegi, and more for slower.
	Slowdown float64
	Parallel int
	// OnRun, if set, is called after each run that counts.
	OnRun func()

	// Seen has the runs so far, in an order that does not depend on Parallel.
	Seen []Outcome
	// Err is Run's first error, or the problem's first fault. After it nothing more is run.
	Err error

	spent budget
	// early is the first case's run, if it was made ahead of the others.
	early *attempt
}

// An Outcome is what the program did with one input.
type Outcome struct {
	Input       problem.Input
	Stdin, Want string
	Verdict     string
	Result      run.Result
	// Reason is a checker's, for a wrong answer.
	Reason          string
	ReferenceMillis float64
}

func (o Outcome) answered() bool { return o.Verdict != refused && o.Verdict != tooLarge }

func (o Outcome) atLimit() bool {
	return o.Result.Status == run.TimeLimit || o.Result.Status == run.MemoryLimit
}

// FirstWrongPart returns the input or, of several cases, the first not answered right.
func (o Outcome) FirstWrongPart() problem.Input {
	parts, want, got := o.Input.Parts(), problem.Lines(o.Want), problem.Lines(o.Result.Stdout)
	i := 0
	for i < len(parts)-1 && i < len(got) && got[i] == want[i] {
		i++
	}
	return parts[i]
}

// An attempt is a run that may not have ended, and may never be looked at.
type attempt struct {
	Outcome
	err   error
	fresh bool
	done  chan struct{}
}

// outcomes runs the program on each input in order. It starts runs ahead, but
// one that the caller does not take leaves no mark. An input that was run before
// is not run again, and a nil one is passed on as skipped.
func (t *Trial) outcomes(ctx context.Context, inputs iter.Seq[problem.Input]) iter.Seq[Outcome] {
	return func(yield func(Outcome) bool) {
		var running sync.WaitGroup
		defer running.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()

		var ahead []*attempt
		take := func() bool {
			a := ahead[0]
			ahead = ahead[1:]
			<-a.done
			if t.Err = a.err; t.Err != nil {
				return false
			}
			if a.fresh && t.indexOf(a.Stdin) < 0 {
				t.record(a.Outcome)
			}
			return yield(a.Outcome)
		}
		for in := range inputs {
			if t.Err != nil {
				return
			}
			ahead = append(ahead, t.start(ctx, in, &running))
			// The first run goes alone: it may have to compile, and fail to.
			if (len(ahead) >= t.Parallel || len(t.Seen) == 0) && !take() {
				return
			}
		}
		for len(ahead) > 0 && take() {
		}
	}
}

func (t *Trial) start(ctx context.Context, in problem.Input, running *sync.WaitGroup) *attempt {
	if early := t.early; early != nil {
		if t.early = nil; in != nil {
			return early
		}
	}
	a := &attempt{Outcome: Outcome{Verdict: Skipped}, done: make(chan struct{})}
	if in != nil {
		a.Input, a.Stdin, a.fresh = in, in.String(), true
		if i := t.indexOf(a.Stdin); i >= 0 && !problem.IsPair(in) {
			a.Outcome, a.fresh = t.Seen[i], false
		}
	}
	if !a.fresh {
		close(a.done)
		return a
	}
	running.Go(func() {
		defer close(a.done)
		a.err = t.decide(ctx, &a.Outcome)
	})
	return a
}

// decide fills in an outcome that has its input.
func (t *Trial) decide(ctx context.Context, o *Outcome) (err error) {
	switch o.Want, o.ReferenceMillis, err = t.Problem.Expect(ctx, o.Input); {
	case errors.Is(err, problem.ErrRefused):
		o.Verdict = refused
		return nil
	case errors.Is(err, problem.ErrTooLarge):
		o.Verdict = tooLarge
		return nil
	case err != nil:
		return err
	}
	if o.Result, err = t.Run(ctx, o.Stdin); err != nil || o.Result.Status != run.OK {
		o.Verdict = string(o.Result.Status)
		return err
	}
	right, reason, err := t.Problem.Accepts(ctx, o.Stdin, o.Want, o.Result.Stdout)
	if o.Verdict, o.Reason = WrongAnswer, reason; right {
		o.Verdict = Accepted
	}
	return err
}

// Decided counts the different inputs on which the program was judged.
func (t *Trial) Decided() (n int) {
	for _, o := range t.Seen {
		if t.Slowdown == 0 || !o.atLimit() {
			n++
		}
	}
	return n
}

func (t *Trial) indexOf(stdin string) int {
	return slices.IndexFunc(t.Seen, func(o Outcome) bool { return o.Stdin == stdin })
}

func (t *Trial) record(o Outcome) {
	if o.answered() {
		t.Seen = append(t.Seen, o)
	}
	t.spent.add(o)
	if t.OnRun != nil {
		t.OnRun()
	}
}
