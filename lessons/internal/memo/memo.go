// Package memo runs a book's programs, a few at a time, and remembers what they
// did. So a translation, or a book that is loaded again, runs only what is new.
package memo

import (
	"context"
	"crypto/sha256"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"github.com/mazebook/mazebook/lessons/internal/gocode"
	"github.com/mazebook/mazebook/lessons/run"
)

// A Memo is safe for concurrent use.
type Memo struct {
	run func(context.Context, run.Request) (run.Result, error)
	// Each has a slot for one core. A submission's large cases take memory.
	runs, submissions semaphore

	entries sync.Map // from programKey to *entry
}

// New returns an empty memo that runs programs with runProgram.
func New(runProgram func(context.Context, run.Request) (run.Result, error)) *Memo {
	cores := runtime.GOMAXPROCS(0)
	return &Memo{run: runProgram, runs: make(semaphore, cores), submissions: make(semaphore, cores)}
}

// An entry holds what is known of one program, whose comments and layout may vary.
type entry struct {
	turn     semaphore                 // a lock that a context can give up waiting for
	results  map[programKey]run.Result // by the exact text
	failures map[string]string         // by problem
}

// enter returns req's entry, whose turn the caller must release.
func (m *Memo) enter(ctx context.Context, req run.Request) (*entry, error) {
	req.Lang = ""
	stored, _ := m.entries.LoadOrStore(keyOf(req, gocode.Bare), &entry{make(semaphore, 1), map[programKey]run.Result{}, map[string]string{}})
	e := stored.(*entry)
	return e, e.turn.acquire(ctx)
}

// A programKey names a program and its input.
type programKey [sha256.Size]byte

// keyOf hashes a request, seeing its code through view.
func keyOf(req run.Request, view func(source string) string) programKey {
	h := sha256.New()
	fmt.Fprintf(h, "%t %q %q %q %q", req.Trace, req.Lang, view(req.Source), req.Stdin, req.Shape)
	fmt.Fprintf(h, " %t %q", req.Above != nil, req.Call)
	for _, used := range slices.Concat(req.Uses, req.Above) {
		fmt.Fprintf(h, " %q %q", used.ID, view(used.Source))
	}
	return programKey(h.Sum(nil))
}

type semaphore chan struct{}

func (s semaphore) acquire(ctx context.Context) error {
	select {
	case s <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s semaphore) release() { <-s }
