package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/mazebook/mazebook/lessons/internal/trace"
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
		r.logGoFailure(err)
		return invalid(`engine "go" is not available: %v; use "auto" or "yaegi"`, err)
	}
	return nil
}

// logGoFailure logs the first of a series of failures. Most readers have no Go,
// which is no cause for a warning.
func (r *Runner) logGoFailure(err error) {
	if r.goFailing.Swap(true) {
		return
	}
	level := slog.LevelWarn
	if errors.As(err, new(compile.NotInstalled)) {
		level = slog.LevelInfo
	}
	if failed, ok := errors.AsType[*compile.ToolError](err); ok {
		err = failed.Err
	}
	r.log.Log(context.Background(), level, "the go engine does not work, so auto only interprets", "error", err)
}

func (r *Runner) run(ctx context.Context, req Request) (Result, error) {
	engine := cmp.Or(req.Engine, r.engine)
	if engine == Go {
		if err := r.needToolchain(); err != nil {
			return Result{}, err
		}
	}
	// To bound this process's memory, only a few long traces are read at once. The others wait in their workers.
	isHeld := false
	work := sandbox.Job{BeforeAttachment: func(size int) { isHeld = isHeld || size > longTrace && enter(ctx, r.holding) }}
	defer func() {
		if isHeld {
			<-r.holding
		}
	}()
	switch {
	case engine == Yaegi || req.Standalone:
		return r.runYaegi(ctx, req, work)
	case engine == Go && !req.Trace:
		result, err := r.runGo(ctx, req)
		if err != nil && ctx.Err() == nil {
			err = fmt.Errorf("%w: %w", ErrGoEngine, err)
		}
		return result, err
	}
	return r.runAuto(ctx, req, work)
}

// usualDrawing is how long the scene and the page keep the cores busy after a long trace.
const usualDrawing = 150 * time.Millisecond

// runYaegi takes a job with no data, for its callbacks.
func (r *Runner) runYaegi(ctx context.Context, req Request, work sandbox.Job) (Result, error) {
	work.Data = job{Request: req}.encode()
	if req.Trace {
		work.RefillDelay = usualDrawing
	}
	process, err := r.pool.Run(ctx, work)
	if err != nil {
		return Result{}, err
	}
	result, err := r.limits.resultOf(process, req.Lang)
	if err != nil {
		return Result{}, fmt.Errorf("reading the worker's answer: %w", err)
	}
	result.Engine = Yaegi
	return r.draw(ctx, result.with(process), req, process.Attachment)
}

// runAuto interprets the program, and has it compiled meanwhile if it proves
// long. The result is that of one engine alone, but for a trace, which only the
// interpreter can give. Whatever keeps the program from being compiled leaves it
// to the interpreter.
func (r *Runner) runAuto(ctx context.Context, req Request, work sandbox.Job) (Result, error) {
	if !req.Trace && r.binaries.Has(keyOf(req)) {
		return r.runGoOrYaegi(ctx, req, nil)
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

	var traced []byte
	if req.Trace { // the interpreter keeps such a run until its trace is full
		work.Attached = func(encoded []byte) {
			if traced = encoded; trace.IsTruncated(encoded) {
				build()
			}
		}
	} else {
		work.Long = build
	}
	result, err := r.runYaegi(interpreting, req, work)
	compiledFirst := errors.Is(err, context.Canceled) && ctx.Err() == nil
	// Compiled code is faster, takes less memory and supports all of Go.
	needsCompiler := result.Status == Unsupported || result.Status == TimeLimit || result.Status == MemoryLimit
	if compiledFirst || needsCompiler {
		if build(); <-built {
			return r.runGoOrYaegi(ctx, req, traced)
		}
		if ctx.Err() != nil {
			return Result{}, ctx.Err()
		}
	}
	return result, err
}

// runGoOrYaegi is for a program that was built. Its binary may have gone since,
// or be in a folder from which nothing can be run.
func (r *Runner) runGoOrYaegi(ctx context.Context, req Request, traced []byte) (Result, error) {
	result, err := r.runGo(ctx, req)
	if err != nil {
		return r.runYaegi(ctx, req, sandbox.Job{})
	}
	return r.draw(ctx, result, req, traced)
}

// draw is withTrace, at which long traces take turns: finding a scene needs
// several times the memory of its trace.
func (r *Runner) draw(ctx context.Context, result Result, req Request, encoded []byte) (Result, error) {
	if len(encoded) > longTrace {
		if !enter(ctx, r.drawing) {
			return Result{}, ctx.Err()
		}
		defer func() { <-r.drawing }()
	}
	return result.withTrace(req, encoded)
}

// enter takes one of the places, unless ctx ends first.
func enter(ctx context.Context, places chan<- struct{}) bool {
	select {
	case places <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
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
		program, err := r.builder.Build(ctx, source)
		if err != nil && ctx.Err() == nil && !compile.IsProgramsFault(err) {
			r.logGoFailure(err)
		}
		return program, err
	})
}
