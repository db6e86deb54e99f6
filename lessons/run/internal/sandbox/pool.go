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
	// MakeRoom, unless it is nil, is told each attachment's size before that is
	// read. The job's clock stands still until it returns.
	MakeRoom func(size int)
	// Attached, unless it is nil, is given each attachment as it arrives.
	Attached func([]byte)
	// Hush puts off replacing the worker, for a caller that needs the cores next.
	Hush time.Duration
}

// Run gives job to a worker that has run nothing else. It fails only when ctx
// ends, the pool closes or the machine lets it down.
func (p *Pool) Run(ctx context.Context, job Job) (Outcome, error) {
	if err := ctx.Err(); err != nil {
		return Outcome{}, err
	}
	if !p.enter() {
		return Outcome{}, ErrClosed
	}
	defer p.busy.Done()

	running, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(p.closing, cancel)()
	outcome, err := p.run(running, job)
	switch {
	case err == nil:
		return outcome, nil
	case ctx.Err() != nil:
		return Outcome{}, ctx.Err()
	case p.closing.Err() != nil:
		return Outcome{}, ErrClosed
	}
	return Outcome{}, err
}

func (p *Pool) run(ctx context.Context, job Job) (Outcome, error) {
	select {
	case w := <-p.spares:
		defer p.replace(w, job.Hush)
		// A spare may have been killed while it waited; that is not this job's fault.
		if outcome, err := w.run(ctx, job, p.limits); !errors.Is(err, ErrNeverStarted) || ctx.Err() != nil {
			return outcome, err
		}
	default:
	}
	w, err := startWorker(p.command, p.limits.Memory)
	if err != nil {
		return Outcome{}, err
	}
	defer p.replace(w, job.Hush)
	return w.run(ctx, job, p.limits)
}

// replace ends a used worker and starts a spare. Both take a core for a while,
// so they wait until the answer has had time to reach whoever asked.
func (p *Pool) replace(used *worker, hush time.Duration) {
	p.busy.Go(func() {
		time.Sleep(time.Millisecond)
		used.kill()
		if hush > 0 {
			select {
			case <-time.After(hush):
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
