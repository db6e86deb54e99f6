package queue

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"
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
	place   *Place
	lane    lane
	arrived uint64
	start   chan struct{}
	cancel  context.CancelCauseFunc

	clock                      *time.Timer
	running, overdue, yielding bool
}

func (t *turn) waitsShort() bool { return t.lane == short && !t.running }
func (t *turn) holdsLong() bool  { return t.lane == long && t.running }

// overstays reports whether a long run is holding a slot of the short lane.
func (t *turn) overstays() bool { return t.lane == short && t.overdue && !t.yielding }

func (q *Queue) join(t *turn) {
	q.mu.Lock()
	defer q.mu.Unlock()
	t.arrived = q.shares.tick()
	t.place.setBack = t.place.setBack || t.lane == long
	q.turns = append(q.turns, t)
	q.dispatch()
}

func (q *Queue) finish(t *turn) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if t.running {
		t.place.running--
	}
	if t.running && !t.yielding {
		t.place.leaveCrowd()
	}
	if t.clock != nil {
		t.clock.Stop()
	}
	q.turns = slices.DeleteFunc(q.turns, func(other *turn) bool { return other == t })
	q.dispatch()
}

// dispatch follows every change. The long lane goes first, or it would starve.
func (q *Queue) dispatch() {
	for q.fillLong() {
	}
	for q.fillShort() {
	}
	for q.makeWay() {
	}
}

func (q *Queue) fillLong() bool {
	width := max(1, q.slots/2)
	held, by := q.count((*turn).holdsLong)
	if held >= width {
		return false
	}
	t := q.pick(long, func(t *turn) bool {
		// One reader's loops leave a slot for the others' long runs.
		hasEnough := !t.place.client.crowd && by[t.place.client] >= max(1, width-1)
		return !hasEnough && (t.overstays() || t.lane == long && !t.running)
	})
	if running, _ := q.count(isRunning); t == nil || !t.running && running >= q.slots {
		return false
	}
	q.serve(t, long)
	return true
}

func (q *Queue) fillShort() bool {
	running, by := q.count(isRunning)
	if running >= q.slots {
		return false
	}
	// The last slot is kept for a client with nothing running, if there are slots to spare.
	kept := running == q.slots-1 && q.slots > 2
	t := q.pick(short, func(t *turn) bool {
		return t.waitsShort() && (!kept || t.place.client.crowd || by[t.place.client] == 0)
	})
	if t == nil {
		return false
	}
	q.serve(t, short)
	t.clock = time.AfterFunc(brief, func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		t.overdue = true
		q.dispatch()
	})
	return true
}

// makeWay sets back an overstaying run for one that waits: the newest of the
// client with most running.
func (q *Queue) makeWay() bool {
	waiting, _ := q.count((*turn).waitsShort)
	yielding, _ := q.count(func(t *turn) bool { return t.yielding })
	if waiting <= yielding {
		return false
	}
	_, by := q.count(isRunning)
	var loser *turn
	for _, t := range q.turns {
		if t.overstays() && (loser == nil || by[t.place.client] >= by[loser.place.client]) {
			loser = t
		}
	}
	if loser == nil {
		return false
	}
	loser.yielding = true
	loser.cancel(errSetBack)
	return true
}

func isRunning(t *turn) bool { return t.running }

// count counts the turns that match, in all and by client.
func (q *Queue) count(matches func(*turn) bool) (total int, by map[*share]int) {
	by = map[*share]int{}
	for _, t := range q.turns {
		if matches(t) {
			total++
			by[t.place.client]++
		}
	}
	return total, by
}

// pick goes round the addresses, and round the clients at each.
func (q *Queue) pick(l lane, eligible func(*turn) bool) (best *turn) {
	for _, t := range q.turns {
		if t.place.left || !eligible(t) {
			continue
		}
		if best == nil || cmp.Or(
			cmp.Compare(t.place.address.served[l], best.place.address.served[l]),
			cmp.Compare(t.place.client.served[l], best.place.client.served[l]),
			compareArrival(t, best, l),
		) < 0 {
			best = t
		}
	}
	return best
}

// compareArrival orders one client's runs. A crowd's oldest and newest take
// turns, so that a newcomer need not sit out another's burst of loops.
func compareArrival(a, b *turn, l lane) int {
	if client := a.place.client; l == short && client.crowd && client.turns%2 == 1 {
		a, b = b, a
	}
	return cmp.Compare(a.arrived, b.arrived)
}

func (q *Queue) serve(t *turn, l lane) {
	p, now := t.place, q.shares.tick()
	t.lane, p.address.served[l], p.client.served[l] = l, now, now
	if l == short {
		p.client.turns++
	}
	if !t.running {
		t.running, p.begun = true, true
		p.running++
		close(t.start)
	}
}
