package compile

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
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

// A workspace is a temporary folder, which has the archives once ready closes.
type workspace struct {
	ready chan struct{}
	folder
	err error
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
// waits, and again after a failure or a cleaning of the temporary folder.
func (b *Builder) workspace(ctx context.Context, toolchain Toolchain) (string, error) {
	b.mu.Lock()
	w := b.current
	if w == nil || w.spoiled() {
		w = &workspace{ready: make(chan struct{})}
		b.current = w
		go func() {
			defer close(w.ready)
			ctx, cancel := context.WithTimeout(b.closing, 10*time.Minute)
			defer cancel()
			temporary, _ := filepath.Abs(os.TempDir()) // the tools run in other folders
			removeAbandoned(temporary)
			if w.folder, w.err = newFolder(temporary); w.err == nil {
				w.err = toolchain.makeArchives(ctx, w.dir, b.packages)
			}
		}()
	}
	b.mu.Unlock()
	select {
	case <-w.ready:
		return w.dir, w.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// spoiled also removes what is left of a spoiled workspace.
func (w *workspace) spoiled() bool {
	select {
	case <-w.ready:
	default:
		return false
	}
	if w.err == nil && exists(filepath.Join(w.dir, linkConfig)) {
		return false
	}
	w.remove()
	return true
}

// Build compiles and links source. The timeout starts with its turn. The error
// is the program's fault if it is ErrTooSlow, ErrTooLarge or a *Rejection.
func (b *Builder) Build(ctx context.Context, source *Source) (*Program, error) {
	toolchain, err := b.toolchain()
	if err != nil {
		return nil, err
	}
	archives, err := b.workspace(ctx, toolchain)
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
	if p.dir, err = os.MkdirTemp(archives, "program"); err != nil {
		return nil, err
	}
	if err := p.build(ctx, toolchain); err != nil {
		p.remove()
		return nil, err
	}
	return p, nil
}
