// Package queue shares a few run slots fairly among many clients.
//
// A request first takes a [Place], which bounds how much may wait (place.go).
// Each of its runs then waits for a turn at a slot (turn.go). Both are shared
// out between addresses, and then between the clients at an address (share.go).
//
// The rules are described in content/docs/classroom.md.
package queue

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/mazebook/mazebook/lessons/run"
)

// The reasons for turning a request away. Each is worth trying again.
var (
	ErrFull     = errors.New("the playground is busy with other runs; try again in a moment")
	ErrTooMany  = errors.New("this client has too many requests waiting; try again when some have ended")
	ErrStopping = errors.New("the playground is stopping")
)

// A Queue is safe for concurrent use.
type Queue struct {
	next        func(context.Context, run.Request) (run.Result, error)
	slots, room int

	mu       sync.Mutex
	shares   shares
	places   []*Place
	turns    []*turn
	stopping bool
	occupied sync.WaitGroup // counts places
}

// New returns a queue that calls next for at most slots runs at a time, and has
// room for that many more small requests.
func New(next func(context.Context, run.Request) (run.Result, error), slots, waiting int) *Queue {
	return &Queue{next: next, slots: slots, room: slots + waiting, shares: newShares()}
}

// Run runs a program in its turn, and only then does the program's clock start.
// Unless ctx came from [Queue.Enter], it takes a place for the server itself.
func (q *Queue) Run(ctx context.Context, req run.Request) (run.Result, error) {
	place := PlaceOf(ctx)
	if place == nil {
		var err error
		if ctx, place, err = q.Enter(ctx, Client{}); err != nil {
			return run.Result{}, err
		}
		defer place.Leave()
	}
	result, err := q.runIn(ctx, short, place, req)
	if errors.Is(err, errSetBack) {
		// A program touches nothing outside itself, so it can start again.
		return q.runIn(ctx, long, place, req)
	}
	return result, err
}

func (q *Queue) runIn(ctx context.Context, l lane, place *Place, req run.Request) (result run.Result, err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	t := &turn{place: place, lane: l, start: make(chan struct{}), cancel: cancel}
	q.join(t)
	defer q.finish(t)
	select {
	case <-t.start:
		if result, err = q.next(ctx, req); err == nil || ctx.Err() == nil {
			return result, err
		}
	case <-ctx.Done():
	}
	return run.Result{}, context.Cause(ctx)
}

// Drain turns away every request that has not begun to run, now and later, and
// waits until the rest have left or ctx ends.
func (q *Queue) Drain(ctx context.Context) error {
	q.mu.Lock()
	q.stopping = true
	for _, p := range slices.Clone(q.places) {
		if !p.begun {
			p.evict(ErrStopping)
		}
	}
	q.mu.Unlock()
	empty := make(chan struct{})
	go func() { q.occupied.Wait(); close(empty) }()
	select {
	case <-empty:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
