package compile

import (
	"context"
	"errors"
	"os"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// fakeBuild makes a binary of 10 bytes in a tenth of the time that a build lingers.
func fakeBuild(t *testing.T, builds *atomic.Int32) func(context.Context) (*Program, error) {
	return func(context.Context) (*Program, error) {
		builds.Add(1)
		time.Sleep(linger / 10)
		p := &Program{dir: t.TempDir(), size: 10}
		return p, os.WriteFile(p.path(), make([]byte, p.size), 0o600)
	}
}

func TestCacheBuildsOnceAndKeepsToItsBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := NewCache(20)
		defer c.Close()
		var builds atomic.Int32
		get := func(key byte) (*Program, func()) {
			p, release, err := c.Get(t.Context(), Key{key}, fakeBuild(t, &builds))
			if err != nil {
				t.Error(err)
			}
			return p, release
		}
		use := func(key byte) *Program {
			p, release := get(key)
			release()
			return p
		}
		var together sync.WaitGroup
		for range 5 {
			together.Go(func() { use(0) })
		}
		if together.Wait(); builds.Load() != 1 {
			t.Errorf("%d builds of one program", builds.Load())
		}

		_, release := get(0)
		defer release()
		oldest := use(1)
		use(2)
		newest := use(3)
		if _, err := os.Stat(oldest.dir); err == nil || c.Has(Key{1}) || !c.Has(Key{0}) || !c.Has(Key{2}) || !c.Has(Key{3}) {
			t.Error("the longest idle binary, and only that one, should be gone")
		}
		if newest.remove(); use(3) == newest {
			t.Error("a binary that was deleted was not built again")
		}
	})
}

func TestABuildOutlivesItsWaiterBriefly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := NewCache(100)
		defer c.Close()
		gone, leave := context.WithCancel(t.Context())
		leave()
		c.Get(gone, Key{1}, fakeBuild(t, new(atomic.Int32)))
		stopped := make(chan struct{})
		if _, _, err := c.Get(gone, Key{2}, func(ctx context.Context) (*Program, error) {
			<-ctx.Done()
			close(stopped)
			return nil, ctx.Err()
		}); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		if <-stopped; !c.Has(Key{1}) || c.Has(Key{2}) {
			t.Error("a quick build should be kept, and an endless one stopped")
		}
	})
}
