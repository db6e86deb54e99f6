package compile

import (
	"context"
	"crypto/sha256"
	"sync"
	"time"

	"github.com/mazebook/mazebook/lessons/run/internal/sandbox"
)

// A Key is the hash of all that a program is made from.
type Key = [sha256.Size]byte

// linger is how long a build goes on after its last caller has left. A judge's cases come
// one after another, and each may end on the interpreter before the build does.
const linger = time.Second

// A Cache keeps the binaries that were used last, and has each built once
// however many ask for it. It keeps no failure. It is safe for concurrent use.
type Cache struct {
	budget int64

	mu       sync.Mutex
	entries  map[Key]*entry
	closed   bool
	building sync.WaitGroup
}

type entry struct {
	done    chan struct{}
	cancel  context.CancelFunc
	program *Program
	err     error
	users   int
	used    time.Time
}

// NewCache returns a cache whose idle binaries take at most budget bytes.
func NewCache(budget int64) *Cache { return &Cache{budget: budget, entries: map[Key]*entry{}} }

// Has reports whether the program is built.
func (c *Cache) Has(key Key) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.entries[key]
	return e != nil && e.program != nil
}

// Get returns the program, calling build if need be. Its file stays until release.
func (c *Cache) Get(ctx context.Context, key Key, build func(context.Context) (*Program, error)) (p *Program, release func(), err error) {
	c.mu.Lock()
	if c.closed {
		c.mu.Unlock()
		return nil, nil, sandbox.ErrClosed
	}
	e := c.entries[key]
	if e == nil || e.lost() {
		e = c.start(key, build)
	}
	e.users++
	c.mu.Unlock()
	release = func() { c.release(key, e) }
	select {
	case <-e.done:
		err = e.err
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil {
		release()
		return nil, nil, err
	}
	return e.program, release, nil
}

// lost reports whether something else has removed the binary or cut it short.
func (e *entry) lost() bool { return e.program != nil && fileSize(e.program.path()) != e.program.size }

func (c *Cache) start(key Key, build func(context.Context) (*Program, error)) *entry {
	ctx, cancel := context.WithCancel(context.Background())
	e := &entry{done: make(chan struct{}), cancel: cancel}
	c.entries[key] = e
	c.building.Go(func() {
		defer cancel()
		program, err := build(ctx)
		c.mu.Lock()
		defer c.mu.Unlock()
		e.program, e.err = program, err
		close(e.done)
		switch wanted := c.entries[key] == e; {
		case wanted && err != nil:
			delete(c.entries, key)
		case !wanted && err == nil:
			program.remove()
		}
		c.trim()
	})
	return e
}

func (c *Cache) release(key Key, e *entry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e.users--
	e.used = time.Now()
	c.trim()
	if e.program != nil || e.err != nil {
		return
	}
	time.AfterFunc(linger, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.entries[key] == e && e.program == nil && e.users == 0 && time.Since(e.used) >= linger {
			delete(c.entries, key)
			e.cancel()
		}
	})
}

// trim removes idle binaries, longest idle first, until the rest fit.
func (c *Cache) trim() {
	for {
		var size int64
		var oldest *Key
		for key, e := range c.entries {
			if e.program != nil && e.users == 0 {
				if size += e.program.size; oldest == nil || e.used.Before(c.entries[*oldest].used) {
					oldest = &key
				}
			}
		}
		if size <= c.budget {
			return
		}
		c.entries[*oldest].program.remove()
		delete(c.entries, *oldest)
	}
}

// Close stops the builds and waits for them. The files go with their Builder.
func (c *Cache) Close() {
	c.mu.Lock()
	c.closed = true
	for _, e := range c.entries {
		e.cancel()
	}
	c.mu.Unlock()
	c.building.Wait()
}
