// Package queue shares a few run slots fairly among many clients.
//
// A request first takes a [Place], which bounds how much may wait. Each of its runs
// then waits for a turn at a slot (turn.go). Both are shared out between addresses,
// and then between the clients at an address. content/docs/classroom.md has the rules.
package queue

import (
	"cmp"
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

const (
	placeBytes = 128 << 10 // how much of a body counts as one small request
	maxKnown   = 1 << 15   // past this many, the ids met so far are forgotten
)

// A Client is who sent a request. The ID is the client's own word, and may be empty.
type Client struct{ Address, ID string }

// A Queue is safe for concurrent use.
type Queue struct {
	next        func(context.Context, run.Request) (run.Result, error)
	slots, room int

	mu       sync.Mutex
	clock    uint64
	known    map[Client]bool
	places   []*Place
	turns    []*turn
	stopping bool
	occupied sync.WaitGroup // counts places
}

// New returns a queue that calls next for at most slots runs at a time, and has
// room for that many more small requests.
func New(next func(context.Context, run.Request) (run.Result, error), slots, waiting int) *Queue {
	return &Queue{next: next, slots: slots, room: slots + waiting, known: map[Client]bool{}}
}

// A Place is a request's room in the queue. It lasts for all of the request's
// runs, so a submission does not apply again for each case.
type Place struct {
	q *Queue
	// who has no ID until that has been met, so that inventing ids wins nothing.
	who, claimed    Client
	address, client *account
	cancel          context.CancelCauseFunc
	arrived         uint64
	weight, runs    int
	slowest         lane // long, once a run of it has been set back
	begun, left     bool
}

// An account is shared by the places of one address, or of one client.
type account struct {
	weight, turns int
	served        [lanes]uint64 // when it last had a turn
}

type placeKey struct{}

// PlaceOf returns the place that Enter put in ctx, or nil.
func PlaceOf(ctx context.Context) *Place {
	p, _ := ctx.Value(placeKey{}).(*Place)
	return p
}

// Enter takes a place, which must be left. The context is for the request's
// runs, and ends with the reason if the place is lost to a client that has fewer.
func (q *Queue) Enter(ctx context.Context, who Client) (context.Context, *Place, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.stopping {
		return nil, nil, ErrStopping
	}
	p := &Place{q: q, claimed: who, arrived: q.tick()}
	if !q.known[who] {
		if len(q.known) == maxKnown {
			clear(q.known)
		}
		q.known[who], who.ID = true, ""
	}
	p.countAs(who)
	ctx, p.cancel = context.WithCancelCause(context.WithValue(ctx, placeKey{}, p))
	q.places = append(q.places, p)
	q.occupied.Add(1)
	if err := p.grow(1); err != nil {
		return nil, nil, err
	}
	return ctx, p, nil
}

func (q *Queue) tick() uint64 {
	q.clock++
	return q.clock
}

// countAs joins the accounts that other places have. A new one starts at the back of the round.
func (p *Place) countAs(who Client) {
	weight, now := p.weight, p.q.tick()
	p.weigh(0)
	address, client := &account{served: [lanes]uint64{now, now}}, &account{served: [lanes]uint64{now, now}}
	for _, other := range p.q.places {
		if other.who.Address == who.Address {
			address = other.address
		}
		if other.who == who {
			client = other.client
		}
	}
	p.who, p.address, p.client = who, address, client
	p.weigh(weight)
}

func (p *Place) weigh(weight int) {
	if more := weight - p.weight; more != 0 {
		p.weight, p.address.weight, p.client.weight = weight, p.address.weight+more, p.client.weight+more
	}
}

// Hold makes room for a body of this many bytes in all, or loses the place.
func (p *Place) Hold(bytes int64) error {
	p.q.mu.Lock()
	defer p.q.mu.Unlock()
	if p.left {
		return ErrFull
	}
	// The largest body that the limits allow must fit, if only alone.
	return p.grow(max(p.weight, int(min(1+bytes/placeBytes, int64(p.q.room)))))
}

// grow makes room by turning away the waiting places of whoever holds most, which may be p.
func (p *Place) grow(weight int) error {
	for p.weigh(weight); ; {
		total, loser := 0, p
		for _, other := range p.q.places {
			total += other.weight
			order := cmp.Or(other.address.weight-loser.address.weight, other.client.weight-loser.client.weight, int(other.slowest-loser.slowest))
			// Of equals the newest goes, but p before any of them.
			if other.runs == 0 && (order > 0 || order == 0 && loser != p) {
				loser = other
			}
		}
		if total <= p.q.room {
			return nil
		}
		err := ErrFull
		if loser.who.ID != "" && loser.client.weight > loser.weight {
			err = ErrTooMany
		}
		if loser.evict(err); loser == p {
			return err
		}
	}
}

// Leave gives the place up. Calling it again does nothing.
func (p *Place) Leave() {
	p.q.mu.Lock()
	defer p.q.mu.Unlock()
	p.evict(nil)
}

func (p *Place) evict(cause error) {
	if !p.left {
		p.left = true
		p.cancel(cause)
		p.weigh(0)
		p.q.places = slices.DeleteFunc(p.q.places, func(other *Place) bool { return other == p })
		p.q.occupied.Done()
	}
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
