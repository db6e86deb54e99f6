package queue

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/mazebook/mazebook/lessons/run"
)

func TestLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var started atomic.Int32
		finish := make(chan struct{})
		limited := Limit(func(context.Context, run.Request) (run.Result, error) {
			started.Add(1)
			<-finish
			return run.Result{}, nil
		}, 2, 1)
		ask := func(ctx context.Context) <-chan error {
			done := make(chan error, 1)
			go func() {
				_, err := limited(ctx, run.Request{})
				done <- err
			}()
			synctest.Wait()
			return done
		}

		ask(t.Context())
		ask(t.Context())
		ctx, hangUp := context.WithCancel(t.Context())
		third := ask(ctx)
		if err := <-ask(t.Context()); !errors.Is(err, ErrFull) {
			t.Errorf("past the line: %v, want ErrFull", err)
		}
		hangUp()
		if err := <-third; !errors.Is(err, context.Canceled) {
			t.Errorf("after hanging up: %v, want Canceled", err)
		}
		inItsPlace := ask(t.Context())
		if n := started.Load(); n != 2 {
			t.Errorf("%d runs at once, want 2", n)
		}
		close(finish)
		if err := <-inItsPlace; err != nil || started.Load() != 3 {
			t.Errorf("the waiting run gave %v after %d starts, want the third start", err, started.Load())
		}
	})
}
