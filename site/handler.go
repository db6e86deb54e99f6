package site

import (
	"context"
	"net/http"
	"runtime"
	"sync"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site/internal/api"
	"github.com/mazebook/mazebook/site/internal/assets"
	"github.com/mazebook/mazebook/site/internal/live"
	"github.com/mazebook/mazebook/site/internal/pages"
	"github.com/mazebook/mazebook/site/internal/queue"
)

// waitingRuns leaves room for a class that presses Run all at once.
const waitingRuns = 128

// HandlerOptions adjusts [NewHandler]. The zero value suits a server on loopback.
type HandlerOptions struct {
	// MaxRuns is how many programs run at once; the rest wait their turn. The
	// default is the number of cores, and at least 4.
	MaxRuns int
	// AnyHost accepts every Host header, as a server that listens beyond
	// loopback must. By default only loopback names are accepted.
	AnyHost bool
	// Notice is as in [BuildOptions], but is called from another goroutine.
	Notice func(line string)
}

// A Handler is the playground: the book's pages, and the routes that run code.
type Handler struct {
	routes http.Handler
	close  func()
}

// NewHandler returns a playground that is ready at once. It runs a lesson's
// cells when the lesson is first asked for, and bundles the editor in the
// background. A lesson with faults shows them in place of its page.
func NewHandler(book *lessons.Book, runner *run.Runner, opts HandlerOptions) (*Handler, error) {
	fixed, err := fixedFiles(book)
	if err != nil {
		return nil, err
	}
	if opts.MaxRuns <= 0 {
		opts.MaxRuns = max(4, runtime.GOMAXPROCS(0))
	}
	runProgram := queue.Limit(runner.Run, opts.MaxRuns, waitingRuns)

	ctx, cancel := context.WithCancel(context.Background())
	editor := sync.OnceValue(func() map[string][]byte { return editorFiles(ctx, opts.Notice) })
	go editor()

	files := live.Pages(book, runProgram)
	for name, data := range fixed {
		files[name] = func(context.Context) ([]byte, error) { return data, nil }
	}
	for _, name := range assets.EditorPaths {
		files[name] = func(context.Context) ([]byte, error) { return editor()[name], nil }
	}
	j := judge.New(runner)
	j.Pairs = book.Pairs
	routes := api.Handler(runProgram, j, runner.Limits(), files)
	return &Handler{
		routes: api.SecureHeaders(api.Guard(routes, opts.AnyHost), pages.Policy),
		close:  func() { cancel(); editor() },
	}, nil
}

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) { h.routes.ServeHTTP(w, r) }

// Close stops the background work and waits for it to end. The runner stays open.
func (h *Handler) Close() { h.close() }
