package run

import (
	"context"
	"errors"

	"github.com/mazebook/mazebook/lessons/run/internal/compile"
	"github.com/mazebook/mazebook/lessons/run/internal/sandbox"
)

// Engine returns the engine of the requests that name none.
func (r *Runner) Engine() Engine { return r.engine }

// Engines returns the engines that a request may name: Auto, Yaegi and, with a
// recent enough go command on PATH, Go.
func (r *Runner) Engines() []Engine {
	if r.needToolchain() != nil {
		return []Engine{Auto, Yaegi}
	}
	return []Engine{Auto, Yaegi, Go}
}

func (r *Runner) needToolchain() error {
	if _, err := r.toolchain(); err != nil {
		return invalid(`engine "go" is not available: %v; use "auto" or "yaegi"`, err)
	}
	return nil
}

// runAuto interprets the program, and has it compiled meanwhile if it proves
// long. The result is that of one engine alone. Whatever keeps the program from
// being compiled leaves it to the interpreter.
func (r *Runner) runAuto(ctx context.Context, req Request) (Result, error) {
	if r.binaries.Has(keyOf(req)) {
		return r.runGoOrYaegi(ctx, req)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	interpreting, stopInterpreting := context.WithCancel(ctx)
	defer stopInterpreting()
	var built chan bool
	build := func() {
		if built != nil {
			return
		}
		built = make(chan bool, 1)
		go func() {
			_, release, err := r.compiled(ctx, req)
			if built <- err == nil; err == nil {
				stopInterpreting()
				context.AfterFunc(ctx, release)
			}
		}()
	}

	result, err := r.runYaegi(interpreting, req, build)
	overtaken := errors.Is(err, context.Canceled) && ctx.Err() == nil
	// Compiled code is faster, smaller, and all of Go.
	outmatched := result.Status == Unsupported || result.Status == TimeLimit || result.Status == MemoryLimit
	if overtaken || outmatched {
		if build(); <-built {
			return r.runGoOrYaegi(ctx, req)
		}
		if ctx.Err() != nil {
			return Result{}, ctx.Err()
		}
	}
	return result, err
}

// runGoOrYaegi is for a program that is built. Its binary may still not start,
// as from a temporary folder that forbids it.
func (r *Runner) runGoOrYaegi(ctx context.Context, req Request) (Result, error) {
	result, err := r.runGo(ctx, req)
	if errors.Is(err, sandbox.ErrNeverStarted) {
		return r.runYaegi(ctx, req, nil)
	}
	return result, err
}

// compiled returns the request's program, checking and building it unless that is done.
func (r *Runner) compiled(ctx context.Context, req Request) (p *compile.Program, release func(), err error) {
	return r.binaries.Get(ctx, keyOf(req), func(ctx context.Context) (*compile.Program, error) {
		if err := r.needToolchain(); err != nil {
			return nil, err
		}
		source, err := r.prepare(ctx, req)
		if err != nil {
			return nil, err
		}
		return r.builder.Build(ctx, source)
	})
}
