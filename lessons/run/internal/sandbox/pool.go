package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"
)

// ErrClosed is the error of a job that met a closed Pool.
var ErrClosed = errors.New("the runner is closed")

// A Pool keeps a few workers started ahead. It is safe for concurrent use,
// and starts more workers when the spare ones are taken.
type Pool struct {
	// command is the executable and the flag that make a worker.
	command []string
	limits  Limits
	spares  chan *worker
	closing context.Context
	close   context.CancelFunc

	mu   sync.Mutex     // orders busy.Add before Close's Wait
	busy sync.WaitGroup // jobs, and the cleaning up after them
}

// NewPool starts the given number of spare workers, for jobs under limits.
// Each is this program, started with flag.
func NewPool(flag string, spares int, limits Limits) (*Pool, error) {
	executable, err := os.Executable()
	if err != nil {
		return nil, fmt.Errorf("finding the program to start as a worker: %w", err)
	}
	p := &Pool{command: []string{executable, flag}, limits: limits, spares: make(chan *worker, spares)}
	p.closing, p.close = context.WithCancel(context.Background())
	for range spares {
		w, err := startWorker(p.command, limits.Memory)
		if err != nil {
			p.Close()
			return nil, err
		}
		p.spares <- w
	}
	return p, nil
}

// A Job is the work of one worker.
type Job struct {
	Data []byte
	// Long, unless it is nil, is called if the job proves long.
	Long func()
	// BeforeAttachment, unless it is nil, is told each attachment's size before that is
	// read. The job's clock stands still until it returns.
	BeforeAttachment func(size int)
	// Attached, unless it is nil, is given each attachment as it arrives.
	Attached func([]byte)
	// RefillDelay puts off starting the next spare, which would slow a compiler that the caller starts next.
	RefillDelay time.Duration
}

// Run gives job to a worker that has run nothing else. It fails only when ctx
// ends, the pool closes, or the worker cannot start or is killed.
func (p *Pool) Run(ctx context.Context, job Job) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	if !p.enter() {
		return Result{}, ErrClosed
	}
	defer p.busy.Done()

	running, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(p.closing, cancel)()
	result, err := p.run(running, job)
	switch {
	case err == nil:
		return result, nil
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case p.closing.Err() != nil:
		return Result{}, ErrClosed
	}
	return Result{}, err
}

func (p *Pool) run(ctx context.Context, job Job) (Result, error) {
	select {
	case w := <-p.spares:
		defer p.replace(w, job.RefillDelay)
		// A spare may have been killed while it waited; that is not this job's fault.
		if result, err := w.run(ctx, job, p.limits); !errors.Is(err, ErrNeverStarted) || ctx.Err() != nil {
			return result, err
		}
	default:
	}
	w, err := startWorker(p.command, p.limits.Memory)
	if err != nil {
		return Result{}, err
	}
	defer p.replace(w, job.RefillDelay)
	return w.run(ctx, job, p.limits)
}

// replace ends a used worker and starts a spare. Both take a core for a while,
// so they wait until the answer has had time to reach whoever asked.
func (p *Pool) replace(used *worker, delay time.Duration) {
	p.busy.Go(func() {
		time.Sleep(time.Millisecond)
		used.kill()
		if delay > 0 {
			select {
			case <-time.After(delay):
			case <-p.closing.Done():
			}
		}
		p.refill()
		used.stop()
	})
}

func (p *Pool) enter() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closing.Err() != nil {
		return false
	}
	p.busy.Add(1)
	return true
}

func (p *Pool) refill() {
	if p.closing.Err() != nil || len(p.spares) == cap(p.spares) {
		return
	}
	w, err := startWorker(p.command, p.limits.Memory)
	if err != nil {
		return // the next job starts its own worker, and reports why it cannot
	}
	select {
	case p.spares <- w:
	default:
		w.stop()
	}
}

// Close ends all jobs and returns when no worker is left.
func (p *Pool) Close() {
	p.mu.Lock()
	p.close()
	p.mu.Unlock()
	p.busy.Wait()
	for {
		select {
		case w := <-p.spares:
			w.stop()
		default:
			return
		}
	}
}
