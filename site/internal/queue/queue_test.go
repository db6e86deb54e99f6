package queue

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mazebook/mazebook/lessons/run"
)

// The tests run on synctest's clock, so their times are exact.
const (
	sample = 10 * time.Millisecond
	loop   = 5 * time.Second
)

// A room is a queue whose programs only take the time that their source names.
type room struct {
	*Queue
	t       *testing.T
	callers sync.WaitGroup

	mu            sync.Mutex
	running, peak int
	starts        map[string]int
}

func inRoom(t *testing.T, waiting int, test func(*testing.T, *room)) {
	const slots = 4
	synctest.Test(t, func(t *testing.T) {
		r := &room{t: t, starts: map[string]int{}}
		r.Queue = New(r.sleep, slots, waiting)
		test(t, r)
		r.callers.Wait()
		if r.peak > slots {
			t.Errorf("%d ran at once", r.peak)
		}
		for name, starts := range r.starts {
			if starts > 2 {
				t.Errorf("run %s started %d times", name, starts)
			}
		}
		if left := len(r.places) + len(r.turns); left > 0 {
			t.Errorf("%d things are left in an idle queue", left)
		}
	})
}

func (r *room) sleep(ctx context.Context, req run.Request) (run.Result, error) {
	r.mu.Lock()
	r.running++
	r.peak = max(r.peak, r.running)
	r.starts[req.Stdin]++
	r.mu.Unlock()
	defer func() { r.mu.Lock(); r.running--; r.mu.Unlock() }()
	length, _ := time.ParseDuration(req.Source)
	select {
	case <-time.After(length):
		return run.Result{Stdout: req.Stdin}, nil
	case <-ctx.Done():
		return run.Result{}, ctx.Err()
	}
}

type call struct {
	done   chan struct{}
	hangUp func()
	waited time.Duration
	err    error
}

func (c *call) wait() *call { <-c.done; return c }

// send makes one request, of a run for each length, and returns once it has settled.
func (r *room) send(who Client, lengths ...time.Duration) *call {
	ctx, hangUp := context.WithCancel(r.t.Context())
	c, began := &call{done: make(chan struct{}), hangUp: hangUp}, time.Now()
	r.callers.Go(func() {
		defer close(c.done)
		ctx, place, err := r.Enter(ctx, who)
		if c.err = err; err != nil {
			return
		}
		defer place.Leave()
		for i, length := range lengths {
			name := fmt.Sprint(place.arrived, "/", i)
			var result run.Result
			if result, c.err = r.Run(ctx, run.Request{Source: length.String(), Stdin: name}); c.err != nil {
				return
			}
			if result.Stdout != name {
				r.t.Errorf("run %s got the result of %q", name, result.Stdout)
			}
			c.waited -= length
		}
		c.waited += time.Since(began)
	})
	synctest.Wait()
	return c
}

// reader returns a client of the class that has been here before.
func (r *room) reader(id string) Client {
	who := Client{"class", id}
	r.send(who).wait()
	return who
}

func (r *room) wantServed(what string, c *call, within time.Duration) {
	r.t.Helper()
	if c.wait(); c.err != nil || c.waited > within {
		r.t.Errorf("%s waited %v (error %v), want at most %v", what, c.waited, c.err, within)
	}
}

func TestLoopsDoNotHoldUpShortRuns(t *testing.T) {
	for name, c := range map[string]struct {
		id     func(int) string
		within time.Duration
	}{
		"one id":       {func(int) string { return "hog" }, 0},
		"no id":        {func(int) string { return "" }, 2 * brief},
		"invented ids": {func(i int) string { return fmt.Sprint(i) }, 2 * brief},
	} {
		t.Run(name, func(t *testing.T) {
			inRoom(t, 256, func(t *testing.T, r *room) {
				mina := r.reader("mina")
				r.reader("hog")
				var loops []*call
				for i := range 100 {
					loops = append(loops, r.send(Client{"class", c.id(i)}, loop))
				}
				for i := range 20 {
					r.wantServed("a reader", r.send(mina, sample), min(c.within, brief))
					r.wantServed("a newcomer", r.send(Client{"class", fmt.Sprint("new", i)}, sample), c.within)
					r.wantServed("a script", r.send(Client{"class", ""}, sample), c.within)
					time.Sleep(1300 * time.Millisecond)
				}
				for _, c := range loops {
					r.wantServed("a loop", c, 100*(loop+brief))
				}
			})
		})
	}
}

func TestLoopsLeaveRoomForAnothersLongRun(t *testing.T) {
	inRoom(t, 256, func(t *testing.T, r *room) {
		hog, mina := r.reader("hog"), r.reader("mina")
		for range 30 {
			r.send(hog, loop)
		}
		time.Sleep(2 * time.Second)
		r.wantServed("a long run", r.send(mina, 3*time.Second), 0)
	})
}

func TestSubmissionsAndSamplesTakeTurns(t *testing.T) {
	inRoom(t, 256, func(t *testing.T, r *room) {
		const step = 100 * time.Millisecond
		mina := r.reader("mina")
		var submissions []*call
		for i := range 8 {
			submissions = append(submissions, r.send(Client{"class", fmt.Sprint(i)}, slices.Repeat([]time.Duration{step}, 50)...))
		}
		r.wantServed("a sample", r.send(mina, sample), step)
		for _, c := range submissions {
			r.wantServed("a submission", c, time.Minute)
		}
	})
}

func TestAPagesFirstSubmissionGetsItsOwnTurns(t *testing.T) {
	inRoom(t, 256, func(t *testing.T, r *room) {
		const cases, scripts = 20, 100
		for range scripts {
			r.send(Client{"class", ""}, slices.Repeat([]time.Duration{sample}, 2*cases)...)
		}
		submission := r.send(Client{"class", "new"}, slices.Repeat([]time.Duration{sample}, cases)...)
		r.wantServed("a first submission", submission, (scripts+cases)*sample)
	})
}

func TestAddressesTakeTurnsWhateverTheirIDs(t *testing.T) {
	inRoom(t, 256, func(t *testing.T, r *room) {
		for i := range 100 {
			r.send(r.reader(fmt.Sprint(i)), sample)
		}
		r.wantServed("another address", r.send(Client{"home", ""}, sample), sample)
	})
}

func TestAFullQueueTurnsAwayWhoeverHoldsMost(t *testing.T) {
	for id, want := range map[string]error{"hog": ErrTooMany, "": ErrFull} {
		inRoom(t, 6, func(t *testing.T, r *room) {
			hog, mina := r.reader(id), r.reader("mina")
			var last *call
			for range 10 {
				last = r.send(hog, loop)
			}
			if err := r.send(hog, loop).wait().err; err != want {
				t.Errorf("one too many got %v, want %v", err, want)
			}
			r.wantServed("a reader", r.send(mina, sample), brief)
			if err := last.wait().err; err != want {
				t.Errorf("the displaced run got %v, want %v", err, want)
			}
		})
	}
}

func TestARunThatProvedLongLosesItsPlaceFirst(t *testing.T) {
	inRoom(t, 6, func(t *testing.T, r *room) {
		for range 10 {
			r.send(Client{}, loop)
		}
		time.Sleep(4 * time.Second)
		r.wantServed("a sample", r.send(Client{}, sample), brief)
	})
}

func TestBodiesTakeRoom(t *testing.T) {
	inRoom(t, 6, func(t *testing.T, r *room) {
		ctx, large, _ := r.Enter(t.Context(), r.reader("large"))
		if err := large.Hold(100 * placeBytes); err != nil {
			t.Errorf("a large body, alone: %v", err)
		}
		_, small, err := r.Enter(t.Context(), r.reader("small"))
		if err != nil || context.Cause(ctx) != ErrFull {
			t.Fatalf("the small request got %v and the large one %v", err, context.Cause(ctx))
		}
		defer small.Leave()
		_, second, _ := r.Enter(t.Context(), r.reader("second"))
		if err := second.Hold(9 * placeBytes); err != ErrFull {
			t.Errorf("a body that does not fit got %v", err)
		}
	})
}

func TestHangingUpFreesThePlaceAndTheSlot(t *testing.T) {
	inRoom(t, 2, func(t *testing.T, r *room) {
		var calls []*call
		for range 6 {
			calls = append(calls, r.send(Client{}, loop))
		}
		for _, c := range slices.Backward(calls) {
			if c.hangUp(); !errors.Is(c.wait().err, context.Canceled) {
				t.Errorf("got %v", c.err)
			}
		}
		r.wantServed("the next run", r.send(Client{}, sample), 0)
	})
}

func TestDrainFinishesWhatHasBegun(t *testing.T) {
	inRoom(t, 6, func(t *testing.T, r *room) {
		var begun []*call
		for range 4 {
			begun = append(begun, r.send(Client{}, sample, loop))
		}
		waiting, began := r.send(Client{}, sample), time.Now()
		if err := r.Drain(t.Context()); err != nil || time.Since(began) != sample+loop {
			t.Errorf("drained after %v: %v", time.Since(began), err)
		}
		for _, c := range begun {
			r.wantServed("a submission under way", c, 0)
		}
		if late := r.send(Client{}, sample); waiting.wait().err != ErrStopping || late.wait().err != ErrStopping {
			t.Errorf("a waiting run got %v, and a late one %v", waiting.err, late.err)
		}
	})
}
