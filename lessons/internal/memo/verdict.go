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
// returns "". The pairs are as in [judge.Judge]. It uses the quickest engine there is.
func (m *Memo) FirstFailure(ctx context.Context, program run.Request, problem string, pairs []judge.Pair) (string, error) {
	e, err := m.enter(ctx, program)
	if err != nil {
		return "", err
	}
	defer e.turn.release()
	// Other pairs are another question.
	question := fmt.Sprintf("%q %x", problem, sha256.Sum256(fmt.Appendf(nil, "%q", pairs)))
	if failure, ok := e.failures[question]; ok {
		return failure, nil
	}
	if err := m.submissions.acquire(ctx); err != nil {
		return "", err
	}
	defer m.submissions.release()

	req := judge.Request{Problem: problem, Source: program.Source, Uses: program.Uses, Engine: run.Go}
	failure, err := m.submit(ctx, req, pairs)
	if _, refused := errors.AsType[*run.RequestError](err); refused { // there is no toolchain
		req.Engine = run.Yaegi
		failure, err = m.submit(ctx, req, pairs)
	}
	if refused, ok := errors.AsType[*run.RequestError](err); ok {
		failure, err = refused.Message, nil
	}
	if err == nil {
		e.failures[question] = failure
	}
	return failure, err
}

// submit stops the judge at the first failure, before it looks for a smaller one.
func (m *Memo) submit(ctx context.Context, req judge.Request, pairs []judge.Pair) (failure string, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	j := judge.Judge{Pairs: map[string][]judge.Pair{req.Problem: pairs}}
	j.Run = func(ctx context.Context, req run.Request) (run.Result, error) {
		if err := ctx.Err(); err != nil {
			return run.Result{}, err
		}
		return m.run(ctx, req)
	}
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
