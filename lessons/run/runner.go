// Package run is the one way that Go code is ever run: a Request goes in and a
// Result comes out.
//
// A [Runner] checks a program with go/types, and then interprets it or compiles
// it with the installed Go toolchain. The check and the run take place in
// processes that are used once and bounded by [Limits]. A worker is the importing
// binary started again, so its main begins with [ServeIfWorker].
package run

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"sync/atomic"

	"github.com/mazebook/mazebook/lessons/run/internal/compile"
	"github.com/mazebook/mazebook/lessons/run/internal/library"
	"github.com/mazebook/mazebook/lessons/run/internal/sandbox"
)

// Config sets up a Runner. The zero Config is valid.
type Config struct {
	// Engine runs the requests that name none. The default is Auto.
	Engine Engine
	// Limits has DefaultLimits' value for each field that is zero.
	Limits Limits
	// Logger, unless it is nil, is told why the Go engine does not work.
	Logger *slog.Logger
}

// A Runner runs programs. It is safe for concurrent use, and starts a process
// for each call of Run, so the caller bounds how many are made at once.
type Runner struct {
	engine Engine
	limits Limits
	pool   *sandbox.Pool
	// A long trace has a place in holding from its arrival, and in drawing while its scene is found.
	holding, drawing chan struct{}

	toolchain func() (compile.Toolchain, error)
	builder   *compile.Builder
	binaries  *compile.Cache
	log       *slog.Logger
	// goFailing is set from a failure of the Go engine until its next good run.
	goFailing atomic.Bool

	closing context.Context
	close   context.CancelFunc
	// running is read-locked by each run, so that Close can wait for them all.
	running sync.RWMutex
}

const (
	// spareWorkers is how many workers wait, warmed up, for a program.
	spareWorkers = 3
	// idleBinaries is the room on disk for programs that may be run again.
	idleBinaries = 64 << 20
	// longTrace is a little more than a search of the largest maze takes.
	longTrace = 4 << 20
	// heldTraces is how many long ones are taken from their workers at once.
	heldTraces = 4
)

// NewRunner starts a Runner, which must be closed.
func NewRunner(config Config) (*Runner, error) {
	if err := config.Engine.validate(); err != nil {
		return nil, err
	}
	limits, err := config.Limits.withDefaults()
	if err != nil {
		return nil, err
	}
	r := &Runner{engine: cmp.Or(config.Engine, Auto), limits: limits, toolchain: sync.OnceValues(compile.Find)}
	r.log = cmp.Or(config.Logger, slog.New(slog.DiscardHandler))
	if r.engine == Go {
		if err := r.needToolchain(); err != nil {
			return nil, err
		}
	}
	if r.pool, err = sandbox.NewPool(workerFlag(), spareWorkers, limits.sandbox()); err != nil {
		return nil, err
	}
	r.builder = compile.NewBuilder(r.toolchain, library.Packages(), limits.compileTime())
	r.holding, r.drawing = make(chan struct{}, heldTraces), make(chan struct{}, 1)
	r.binaries = compile.NewCache(idleBinaries)
	r.closing, r.close = context.WithCancel(context.Background())
	return r, nil
}

// Limits returns the limits in force.
func (r *Runner) Limits() Limits { return r.limits }

// Close stops every run and returns when no process or temporary file is left.
func (r *Runner) Close() {
	r.close()
	r.running.Lock()
	defer r.running.Unlock()
	r.binaries.Close()
	r.builder.Close()
	r.pool.Close()
}

// Run checks and runs one program. Whatever the program does is a Result. The
// error is a *RequestError for a bad request, ctx's error when ctx ends first,
// and otherwise a failure of the machine or a closed Runner.
func (r *Runner) Run(ctx context.Context, req Request) (Result, error) {
	if err := req.validate(r.limits); err != nil {
		return Result{}, err
	}
	r.running.RLock()
	defer r.running.RUnlock()
	if r.closing.Err() != nil {
		return Result{}, sandbox.ErrClosed
	}
	running, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(r.closing, cancel)()
	result, err := r.run(running, req)
	switch {
	case err == nil:
		return result, nil
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case r.closing.Err() != nil:
		return Result{}, sandbox.ErrClosed
	}
	return Result{}, err
}
