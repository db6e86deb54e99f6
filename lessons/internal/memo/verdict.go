package memo

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/run"
)

// FirstFailure describes the first case of a problem that a program fails, or
// returns "". The pairs and rules are as in [judge.Judge]. It uses the quickest engine there is.
func (m *Memo) FirstFailure(ctx context.Context, program run.Request, problem string, pairs []judge.Pair, rules judge.Rules) (string, error) {
	e, err := m.enter(ctx, program)
	if err != nil {
		return "", err
	}
	defer e.turn.release()
	// Other pairs are another question.
	question := fmt.Sprintf("%q %x", problem, sha256.Sum256(fmt.Appendf(nil, "%q %q", pairs, rules)))
	if failure, ok := e.failures[question]; ok {
		return failure, nil
	}
	if err := m.submissions.acquire(ctx); err != nil {
		return "", err
	}
	defer m.submissions.release()

	var failure string
	err = onQuickest(func(engine run.Engine) (err error) {
		req := judge.Request{Problem: problem, Source: program.Source, Uses: program.Uses, Above: program.Above, Call: program.Call, Engine: engine}
		failure, err = submit(ctx, m.judge(problem, pairs, rules), req)
		return err
	})
	if refused, ok := errors.AsType[*run.RequestError](err); ok {
		failure, err = refused.Message, nil
	}
	if err == nil {
		e.failures[question] = failure
	}
	return failure, err
}

// Fault returns what is wrong with a problem's own programs, or nil.
func (m *Memo) Fault(ctx context.Context, problem string, pairs []judge.Pair, rules judge.Rules) (fault *judge.Fault, err error) {
	if err := m.submissions.acquire(ctx); err != nil {
		return nil, err
	}
	defer m.submissions.release()
	err = onQuickest(func(engine run.Engine) (err error) {
		fault, err = m.judge(problem, pairs, rules).Verify(ctx, judge.Request{Problem: problem, Engine: engine})
		return err
	})
	if refused, ok := errors.AsType[*run.RequestError](err); ok {
		return nil, fmt.Errorf("problem %s: %w", problem, refused)
	}
	return fault, err
}

// onQuickest interprets where there is no toolchain, or it does not work.
func onQuickest(try func(run.Engine) error) error {
	err := try(run.Go)
	if _, refused := errors.AsType[*run.RequestError](err); refused || errors.Is(err, run.ErrGoEngine) {
		return try(run.Yaegi)
	}
	return err
}

func (m *Memo) judge(problem string, pairs []judge.Pair, rules judge.Rules) judge.Judge {
	j := judge.Judge{Pairs: map[string][]judge.Pair{problem: pairs}, Rules: map[string]judge.Rules{problem: rules}}
	j.Run = func(ctx context.Context, req run.Request) (run.Result, error) {
		if err := ctx.Err(); err != nil {
			return run.Result{}, err
		}
		return m.run(ctx, req)
	}
	return j
}

// submit stops the judge at a failed case, before it looks for a smaller one.
func submit(ctx context.Context, j judge.Judge, req judge.Request) (failure string, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	result, err := j.Submit(ctx, req, func(p judge.Progress) {
		if c := p.Case; c != nil && c.Verdict != judge.Accepted && c.Verdict != judge.Skipped {
			failure = fmt.Sprintf("%s on case %s", c.Verdict, c.Name)
			stop()
		}
	})
	switch c := result.Counterexample; {
	case failure != "":
		return failure, nil
	case result.Fault != nil:
		return result.Fault.Message, nil
	case c != nil:
		return fmt.Sprintf("%s on the input %.200q", result.Verdict, c.Stdin), nil
	}
	return "", err
}
