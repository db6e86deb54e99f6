package memo

import (
	"context"
	"errors"

	"github.com/mazebook/mazebook/lessons/run"
)

// anyText is the key of a result that holds for every text of its program.
var anyText programKey

// Result returns req's result without what varies from run to run, and runs req
// only if no earlier run answers for it.
func (m *Memo) Result(ctx context.Context, req run.Request) (run.Result, error) {
	e, err := m.enter(ctx, req)
	if err != nil {
		return run.Result{}, err
	}
	defer e.turn.release()
	key := keyOf(req, func(source string) string { return source })
	for _, k := range []programKey{anyText, key} {
		if res, ok := e.results[k]; ok {
			return res, nil
		}
	}

	if err := m.runs.acquire(ctx); err != nil {
		return run.Result{}, err
	}
	defer m.runs.release()
	res, err := m.run(ctx, req)
	if refused, ok := errors.AsType[*run.RequestError](err); ok {
		// A cell or input over a limit is the lesson's fault, and must not hide the others.
		return run.Result{Status: run.Unsupported, ExitCode: -1, Diagnostics: []run.Diagnostic{{Message: refused.Message}}}, nil
	}
	if err == nil {
		err = ctx.Err() // a run that was cut short must not be remembered
	}
	if err != nil {
		return run.Result{}, err
	}
	res.Millis = 0
	if res.Trace != nil { // a figure needs only the scene, which is far smaller
		res.Trace = &run.Trace{Truncated: res.Trace.Truncated, Objects: []run.Object{}, Scene: res.Trace.Scene}
	}
	if res.Status == run.TimeLimit {
		res.Stdout, res.Stderr, res.Order = "", "", nil
	}
	// Messages have line numbers, which comments move, and hints have a language.
	if len(res.Diagnostics) == 0 && res.Stderr == "" {
		key = anyText
	}
	e.results[key] = res
	return res, nil
}
