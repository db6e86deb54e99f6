package compile

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"sync"
	"time"
)

// A Builder compiles programs, a few at a time. It is safe for concurrent use.
type Builder struct {
	toolchain func() (Toolchain, error)
	packages  []string
	timeout   time.Duration
	turns     chan struct{}

	closing context.Context
	close   context.CancelFunc
	mu      sync.Mutex
	current *workspace
}

// NewBuilder returns a builder of programs that import the given packages, each
// within timeout. It touches nothing until its first Build.
func NewBuilder(toolchain func() (Toolchain, error), packages []string, timeout time.Duration) *Builder {
	b := &Builder{toolchain: toolchain, packages: packages, timeout: timeout, turns: make(chan struct{}, max(2, runtime.NumCPU()))}
	b.closing, b.close = context.WithCancel(context.Background())
	return b
}

// Close removes all files. No Build may be running or follow.
func (b *Builder) Close() {
	b.close()
	b.mu.Lock()
	defer b.mu.Unlock()
	if w := b.current; w != nil {
		<-w.ready
		w.remove()
	}
}

// workspace waits for the archives. They are made whether or not anyone still
// waits, and again after a failure or any damage to them.
func (b *Builder) workspace(ctx context.Context) (*workspace, error) {
	b.mu.Lock()
	switch w := b.current; {
	case w == nil:
		b.current = newWorkspace(b.closing, b.toolchain, b.packages)
	case w.damaged():
		w.remove()
		b.current = newWorkspace(b.closing, Find, b.packages) // Go may have been upgraded
	}
	w := b.current
	b.mu.Unlock()
	select {
	case <-w.ready:
		return w, w.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Build compiles and links source. The timeout starts with its turn.
func (b *Builder) Build(ctx context.Context, source *Source) (*Program, error) {
	w, err := b.workspace(ctx)
	if err != nil {
		return nil, fmt.Errorf("compiling the library: %w", err)
	}
	select {
	case b.turns <- struct{}{}:
		defer func() { <-b.turns }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	ctx, cancel := context.WithTimeoutCause(ctx, b.timeout, ErrTooSlow)
	defer cancel()
	p := &Program{Source: source}
	if p.dir, err = os.MkdirTemp(w.dir, "program"); err != nil {
		return nil, err
	}
	if err := p.build(ctx, w.toolchain); err != nil {
		p.remove()
		return nil, err
	}
	return p, nil
}
