package trial

import (
	"context"
	"iter"
	"slices"

	"github.com/mazebook/mazebook/lessons/judge/internal/problem"
	"github.com/mazebook/mazebook/lessons/run"
)

const (
	byHand = problem.ByHand
	// randomTries is how many small random inputs are tried when nothing else is small.
	randomTries = 120
	// laterTries is how many tiny inputs a failure that has been shrunk is held against.
	laterTries = 20
)

// Search returns the smallest failure of the same kind that it can find. Only a
// wrong answer or a crash is shrunk: each try at a limit would cost the
// whole limit.
func (t *Trial) Search(ctx context.Context, failure Outcome) Outcome {
	if t.Problem.Tiny == nil {
		return failure
	}
	if failure.Verdict != WrongAnswer && failure.Result.Status != run.RuntimeError {
		return t.tinyAtLimit(ctx, failure)
	}
	t.spent = budget{}
	// With a shape of one's own each input also costs a run of the reference, so
	// shrinking comes before most of the tiny inputs.
	first, shrinksFirst := iter.Seq[problem.Input](t.tinyInputs), t.Problem.Own != nil && t.Problem.Own.Shape != nil
	if shrinksFirst {
		first = upTo(firstTiny, first)
	}
	if tiny, _, ok := t.firstLike(ctx, failure, below(failure.Input.Size(), first)); ok {
		return t.shrink(ctx, tiny)
	}
	best := failure
	if failure.Input.Work() <= smallWork {
		best = t.shrink(ctx, failure)
	}
	if best.Input.Size() > byHand {
		if small, _, ok := t.firstLike(ctx, failure, t.randomInputs); ok {
			best = small
		}
	}
	if best = t.shrink(ctx, best); shrinksFirst {
		if tiny, _, ok := t.firstLike(ctx, failure, t.spread(laterTries, below(best.Input.Size(), t.tinyInputs))); ok {
			best = t.shrink(ctx, tiny)
		}
	}
	if best.Input.Size() > 3*byHand {
		return failure // it needs the size, and a case with a name says more
	}
	return best
}

// tinyAtLimit spends one more limit where the failed case is a pair, which may be of
// any size: an endless loop is mostly endless on one of the tiniest inputs too.
func (t *Trial) tinyAtLimit(ctx context.Context, failure Outcome) Outcome {
	if !problem.AtLimit(failure.Result) || !problem.IsPair(failure.Input) || t.Slowdown > 1 {
		return failure
	}
	t.spent = budget{limitsReached: 1}
	tiniest := below(min(byHand, failure.Input.Size()/2), t.Problem.Tiny)
	if tiny, _, ok := t.firstLike(ctx, failure, t.spread(firstTiny+laterTiny, tiniest)); ok {
		return tiny
	}
	return failure
}

// tinyInputs leaves a program that is slow to start the time to shrink its failure.
func (t *Trial) tinyInputs(yield func(problem.Input) bool) {
	for in := range t.Problem.Tiny {
		if t.spent.millis > 20_000 || !yield(in) {
			return
		}
	}
}

func (t *Trial) randomInputs(yield func(problem.Input) bool) {
	rng := problem.Seeded(t.Problem.ID)
	for i := 0; i < randomTries && yield(t.Problem.Random(rng, byHand)); i++ {
	}
}

// firstLike returns the first input that fails as failure did, and its index.
func (t *Trial) firstLike(ctx context.Context, failure Outcome, inputs iter.Seq[problem.Input]) (_ Outcome, index int, ok bool) {
	if t.spent.exhausted() {
		return Outcome{}, 0, false
	}
	for o := range t.outcomes(ctx, inputs) {
		if o.Verdict == failure.Verdict {
			return o, index, true
		}
		if index++; t.spent.exhausted() {
			break
		}
	}
	return Outcome{}, 0, false
}

// shrink simplifies the input until no one change leaves it failing. After a
// change it goes on from the same place in the list, since what came before
// most likely still does not work, and comes back to that at the end.
func (t *Trial) shrink(ctx context.Context, failure Outcome) Outcome {
	for from := 0; ; {
		smaller, index, ok := t.firstLike(ctx, failure, after(from, failure.Input.Smaller()))
		switch {
		case ok && smaller.Input.Size() > 3*byHand:
			failure, from = smaller, 0 // bold cuts pay best while it is large
		case ok:
			failure, from = smaller, from+index
		case from > 0:
			from = 0
		default:
			return failure
		}
	}
}

// below ends a list in order of size before it reaches the given one.
func below(size int, inputs iter.Seq[problem.Input]) iter.Seq[problem.Input] {
	return func(yield func(problem.Input) bool) {
		for in := range inputs {
			if in.Size() >= size || !yield(in) {
				return
			}
		}
	}
}

// spread takes at most n of the inputs that have not been run, evenly.
func (t *Trial) spread(n int, inputs iter.Seq[problem.Input]) iter.Seq[problem.Input] {
	fresh := slices.DeleteFunc(slices.Collect(inputs), func(in problem.Input) bool { return t.indexOf(in.String()) >= 0 })
	n = min(n, len(fresh))
	return func(yield func(problem.Input) bool) {
		for i := 0; i < n && yield(fresh[i*len(fresh)/n]); i++ {
		}
	}
}

func upTo(n int, inputs iter.Seq[problem.Input]) iter.Seq[problem.Input] {
	return func(yield func(problem.Input) bool) {
		i := 0
		for in := range inputs {
			if i++; i > n || !yield(in) {
				return
			}
		}
	}
}

func after(n int, inputs iter.Seq[problem.Input]) iter.Seq[problem.Input] {
	return func(yield func(problem.Input) bool) {
		i := 0
		for in := range inputs {
			if i++; i > n && !yield(in) {
				return
			}
		}
	}
}

// Probe runs the program on more inputs, for evidence. It stops, and returns
// false, at the first outcome that keep rejects, and when the budget runs out.
func (t *Trial) Probe(ctx context.Context, inputs iter.Seq[problem.Input], keep func(Outcome) bool) bool {
	if t.spent.limitsReached > 0 {
		return false
	}
	t.spent = budget{}
	for o := range t.outcomes(ctx, inputs) {
		if o.answered() && !keep(o) || t.spent.exhausted() {
			return false
		}
	}
	return t.Err == nil
}

// SmallCases lists the fixed cases that cost little on any engine.
func (t *Trial) SmallCases(yield func(problem.Input) bool) {
	for _, c := range t.Problem.Cases {
		in := c.Make()
		if in.Size() > 5*byHand {
			return
		}
		if in.Work() <= smallWork && !yield(in) {
			return
		}
	}
}
