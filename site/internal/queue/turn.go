package queue

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/mazebook/mazebook/lessons/run"
)

// No one can tell an endless loop from a sample before it runs. So every run
// starts in the short lane, and moves to the long one, which has half of the
// slots, if it outlasts brief. While that lane is full the run keeps its slot
// only until another wants it, and is then set back to wait for the long lane.
type lane int

const (
	short lane = iota
	long
	lanes
)

// brief leaves a sample time to be compiled on a busy machine.
const brief = 500 * time.Millisecond

var errSetBack = errors.New("the run gave way to shorter ones")

// A turn is one run's wait for a slot, and its hold on it.
type turn struct {
	*Place
	lane   lane
	start  chan struct{}
	cancel context.CancelCauseFunc
	// overdue means that it has outlasted brief and still holds a short slot.
	running, overdue, yielding bool
}

// Run runs a program in its turn, and only then does the program's clock start.
// Unless ctx came from [Queue.Enter], it takes a place for the server itself.
func (q *Queue) Run(ctx context.Context, req run.Request) (result run.Result, err error) {
	place := PlaceOf(ctx)
	if place == nil {
		if ctx, place, err = q.Enter(ctx, Client{}); err != nil {
			return result, err
		}
		defer place.Leave()
	}
	if result, err = q.runIn(ctx, short, place, req); errors.Is(err, errSetBack) {
		return q.runIn(ctx, long, place, req) // a program touches nothing outside itself, so it can start again
	}
	return result, err
}

func (q *Queue) runIn(ctx context.Context, l lane, p *Place, req run.Request) (run.Result, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	t := &turn{Place: p, lane: l, start: make(chan struct{}), cancel: cancel}
	q.change(func() { p.slowest, q.turns = max(p.slowest, l), append(q.turns, t) })
	defer q.change(func() {
		q.turns = slices.DeleteFunc(q.turns, func(other *turn) bool { return other == t })
		if t.running {
			p.runs--
		}
		// An id counts from its first whole run, or a page that begins by submitting would wait with the unknown at every case.
		if t.running && !t.yielding && !p.left {
			p.countAs(p.claimed)
		}
	})
	select {
	case <-t.start:
		defer time.AfterFunc(brief, func() { q.change(func() { t.overdue = t.lane == short }) }).Stop()
		if result, err := q.next(ctx, req); err == nil || ctx.Err() == nil {
			return result, err
		}
	case <-ctx.Done():
	}
	return run.Result{}, context.Cause(ctx)
}

// change does something under the lock, and then hands out whatever slots it can.
func (q *Queue) change(do func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for do(); q.dispatch(); {
	}
}

// dispatch starts one run or sets one back, if it can.
func (q *Queue) dispatch() bool {
	var running, inLong, unserved int
	runs, longRuns := map[*account]int{}, map[*account]int{}
	for _, t := range q.turns {
		switch {
		case t.yielding:
			unserved--
		case t.running && t.lane == long:
			inLong, longRuns[t.client] = inLong+1, longRuns[t.client]+1
		case !t.running && t.lane == short:
			unserved++
		}
		if t.running {
			running, runs[t.client] = running+1, runs[t.client]+1
		}
	}
	width := max(1, q.slots/2)
	// The long lane goes first, or it would starve. One reader's loops leave a slot in it for the others.
	t := q.pick(long, func(t *turn) bool {
		return (t.overdue || t.lane == long && !t.running) && (t.who.ID == "" || longRuns[t.client] < max(1, width-1))
	})
	if t != nil && inLong < width && (t.running || running < q.slots) {
		q.serve(t, long)
		return true
	}
	// The last slot is kept for a client with nothing running, if there are slots to spare.
	isKept := running == q.slots-1 && q.slots > 2
	t = q.pick(short, func(t *turn) bool {
		return t.lane == short && !t.running && (!isKept || t.who.ID == "" || runs[t.client] == 0)
	})
	if t != nil && running < q.slots {
		q.serve(t, short)
		return true
	}
	// The newest overdue run of the client with most running makes way.
	var loser *turn
	for _, t := range q.turns {
		if t.overdue && unserved > 0 && (loser == nil || runs[t.client] >= runs[loser.client]) {
			loser = t
		}
	}
	if loser != nil {
		loser.overdue, loser.yielding = false, true
		loser.cancel(errSetBack)
	}
	return loser != nil
}

// pick goes round the addresses, and round the clients at each.
func (q *Queue) pick(l lane, isEligible func(*turn) bool) (best *turn) {
	for _, t := range q.turns {
		if t.left || !isEligible(t) {
			continue
		} else if best == nil {
			best = t
		}
		order := cmp.Or(cmp.Compare(t.address.served[l], best.address.served[l]), cmp.Compare(t.client.served[l], best.client.served[l]))
		// Among the unknown, the oldest and the newest take turns, so that a newcomer need not sit out another's burst of loops.
		if order < 0 || order == 0 && l == short && t.who.ID == "" && t.client.turns%2 == 1 {
			best = t
		}
	}
	return best
}

func (q *Queue) serve(t *turn, l lane) {
	now := q.tick()
	t.lane, t.overdue, t.address.served[l], t.client.served[l] = l, false, now, now
	if l == short {
		t.client.turns++
	}
	if !t.running {
		t.running, t.begun = true, true
		t.runs++
		close(t.start)
	}
}
