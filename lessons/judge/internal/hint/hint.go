// Package hint names a program's likely mistake from its answers alone.
//
// Each hint is a theory of what the program prints. It is given only if it
// explains the counterexample, no run so far or on the problem's small cases
// goes against it, and enough runs speak for it.
package hint

import (
	"context"
	"slices"
	"strconv"

	"github.com/mazebook/mazebook/lessons/judge/internal/problem"
	"github.com/mazebook/mazebook/lessons/judge/internal/trial"
)

// An answer is the number that the program printed for a single case.
type answer struct {
	input     problem.Input
	want, got int
}

type theory struct {
	hint Hint
	// fits reports whether a program with this mistake could give the answer.
	fits func(answer) bool
	// convinced reports whether answers that all fit are more than chance.
	convinced func([]answer) bool
}

// Infer returns the hint for a counterexample, or none. It may run the program more.
func Infer(ctx context.Context, t *trial.Trial, failure trial.Outcome) Hint {
	if failure.Verdict != trial.WrongAnswer || t.Problem.Counts == 0 {
		return Hint{}
	}
	if parts := failure.Input.Parts(); len(parts) > 1 {
		return inferCarryOver(ctx, t, failure, parts)
	}
	for _, th := range theories(t.Problem.Counts) {
		fits := func(o trial.Outcome) bool {
			answers, ok := answersOf(o)
			return ok && !slices.ContainsFunc(answers, func(a answer) bool { return !th.fits(a) })
		}
		if slices.ContainsFunc(t.Seen, func(o trial.Outcome) bool { return !fits(o) }) || !t.Probe(ctx, t.SmallCases, fits) {
			continue
		}
		var all []answer
		for _, o := range t.Seen {
			answers, _ := answersOf(o)
			all = append(all, answers...)
		}
		shown, _ := answersOf(failure)
		if th.convinced(append(shown, all...)) {
			return th.hint
		}
	}
	return Hint{}
}

// answersOf returns false unless the program ended well with a number for each case.
func answersOf(o trial.Outcome) (answers []answer, ok bool) {
	parts := o.Input.Parts()
	want, got := problem.Lines(o.Want), problem.Lines(o.Result.Stdout)
	if o.Verdict != trial.Accepted && o.Verdict != trial.WrongAnswer || len(got) != len(parts) {
		return nil, false
	}
	for i, part := range parts {
		a := answer{input: part}
		a.want, _ = strconv.Atoi(want[i])
		if a.got, _ = strconv.Atoi(got[i]); strconv.Itoa(a.got) != got[i] {
			return nil, false
		}
		answers = append(answers, a)
	}
	return answers, true
}

func inferCarryOver(ctx context.Context, t *trial.Trial, failure trial.Outcome, parts []problem.Input) Hint {
	answers, ok := answersOf(failure)
	if ok && len(answers) == 2 && answers[0].got == answers[0].want &&
		t.Probe(ctx, slices.Values(parts), func(o trial.Outcome) bool { return o.Verdict == trial.Accepted }) {
		return secondCase
	}
	return Hint{}
}
