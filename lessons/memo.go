package lessons

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/mazebook/mazebook/lessons/run"
)

// A programKey names a program and its input, comments and layout aside.
type programKey [sha256.Size]byte

// A memo holds the results of one program, whose text may vary.
type memo struct {
	turn    chan struct{} // a lock that a context can give up waiting for
	results map[programKey]run.Result
}

// anyText is the key of a result that holds for every text of its program.
var anyText programKey

// keyOf hashes a request, seeing its code through view.
func keyOf(req run.Request, view func(source string) string) programKey {
	h := sha256.New()
	fmt.Fprintf(h, "%t %q %q %q", req.Trace, req.Lang, view(req.Source), req.Stdin)
	for _, used := range req.Uses {
		fmt.Fprintf(h, " %q %q", used.ID, view(used.Source))
	}
	return programKey(h.Sum(nil))
}

// result returns the stored form of req's result, and runs req only if no
// earlier run answers for it.
func (v *Verifier) result(ctx context.Context, req run.Request) (run.Result, error) {
	m := v.memoOf(req)
	if err := acquire(ctx, m.turn); err != nil {
		return run.Result{}, err
	}
	defer func() { <-m.turn }()
	key := keyOf(req, func(source string) string { return source })
	for _, k := range []programKey{anyText, key} {
		if res, ok := m.results[k]; ok {
			return res, nil
		}
	}

	if err := acquire(ctx, v.slots); err != nil {
		return run.Result{}, err
	}
	defer func() { <-v.slots }()
	res, err := v.run(ctx, req)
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
		res.Trace = &run.Trace{Truncated: res.Trace.Truncated, Steps: []run.Step{}, Objects: []run.Object{}, Scene: res.Trace.Scene}
	}
	if res.Status == run.TimeLimit {
		res.Stdout, res.Stderr = "", ""
	}
	// Messages have line numbers, which comments move, and hints have a language.
	if len(res.Diagnostics) == 0 && res.Stderr == "" {
		key = anyText
	}
	m.results[key] = res
	return res, nil
}

func (v *Verifier) memoOf(req run.Request) *memo {
	req.Lang = ""
	key := keyOf(req, bareCode)
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.memos[key] == nil {
		v.memos[key] = &memo{turn: make(chan struct{}, 1), results: map[programKey]run.Result{}}
	}
	return v.memos[key]
}

func acquire(ctx context.Context, semaphore chan<- struct{}) error {
	select {
	case semaphore <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
