package queue

import (
	"cmp"
	"context"
	"slices"
)

// placeBytes is how much of a request's body counts as one small request.
const placeBytes = 128 << 10

// A Place is a request's room in the queue. It lasts for all of the request's
// runs, so a submission does not apply again for each case.
type Place struct {
	q               *Queue
	who, claimed    Client // as it is counted, and as it named itself
	address, client *share
	cancel          context.CancelCauseFunc
	arrived         uint64
	weight          int

	running              int
	begun, setBack, left bool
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
	claimed := who
	who, now := q.shares.recognize(who), q.shares.tick()
	p := &Place{
		q: q, who: who, claimed: claimed, arrived: now,
		address: openShare(q.shares.addresses, who.Address, now), client: openShare(q.shares.clients, who, now),
	}
	p.client.crowd = who.ID == ""
	ctx, p.cancel = context.WithCancelCause(context.WithValue(ctx, placeKey{}, p))
	q.places = append(q.places, p)
	q.occupied.Add(1)
	if err := p.grow(1); err != nil {
		return nil, nil, err
	}
	return ctx, p, nil
}

// Hold makes room for a body of this many bytes in all, or loses the place.
func (p *Place) Hold(bytes int64) error {
	p.q.mu.Lock()
	defer p.q.mu.Unlock()
	if p.left {
		return ErrFull
	}
	// The largest body that the limits allow must fit, if only alone.
	return p.grow(int(min(1+bytes/placeBytes, int64(p.q.room))))
}

// Leave gives the place up. Calling it again does nothing.
func (p *Place) Leave() {
	p.q.mu.Lock()
	defer p.q.mu.Unlock()
	p.evict(nil)
}

func (p *Place) grow(weight int) error {
	if weight <= p.weight {
		return nil
	}
	p.weigh(weight)
	for p.q.weight() > p.q.room {
		loser := p.q.loserTo(p)
		err := ErrFull
		if !loser.client.crowd && loser.client.places > 1 {
			err = ErrTooMany
		}
		if loser.evict(err); loser == p {
			return err
		}
	}
	return nil
}

// leaveCrowd gives an id's first request a share of its own once it has ended a
// run. Otherwise a page that begins by submitting would wait in the crowd at every case.
func (p *Place) leaveCrowd() {
	if p.left || p.who == p.claimed {
		return
	}
	shares, weight := &p.q.shares, p.weight
	p.weigh(0)
	closeShare(shares.clients, p.who)
	p.who, p.client = p.claimed, openShare(shares.clients, p.claimed, shares.tick())
	p.weigh(weight)
}

func (p *Place) weigh(weight int) {
	p.address.weight += weight - p.weight
	p.client.weight += weight - p.weight
	p.weight = weight
}

func (p *Place) evict(cause error) {
	if p.left {
		return
	}
	p.left = true
	p.cancel(cause)
	p.weigh(0)
	closeShare(p.q.shares.addresses, p.who.Address)
	closeShare(p.q.shares.clients, p.who)
	p.q.places = slices.DeleteFunc(p.q.places, func(other *Place) bool { return other == p })
	p.q.occupied.Done()
}

func (q *Queue) weight() (total int) {
	for _, address := range q.shares.addresses {
		total += address.weight
	}
	return total
}

// loserTo picks the place that goes when p overfills the queue: a waiting one of
// whoever holds most, which is p itself unless another holds more.
func (q *Queue) loserTo(p *Place) *Place {
	loser := p
	for _, other := range q.places {
		if other.running > 0 {
			continue
		}
		order := compareExcess(other, loser)
		if order > 0 || order == 0 && loser != p && other.arrived > loser.arrived {
			loser = other
		}
	}
	return loser
}

func compareExcess(a, b *Place) int {
	provedLong := func(p *Place) int {
		if p.setBack {
			return 1
		}
		return 0
	}
	return cmp.Or(a.address.weight-b.address.weight, a.client.weight-b.client.weight, provedLong(a)-provedLong(b))
}
