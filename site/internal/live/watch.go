package live

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/fsnotify/fsnotify"

	"github.com/mazebook/mazebook/lessons"
)

// statusPath is what a watched page polls: Status in src/watch/watch.ts. An open
// stream for each tab would soon use up the six connections that a browser allows.
const statusPath = "/assets/watch.json"

type status struct {
	Version string   `json:"version"`
	Faults  []string `json:"faults"`
}

// A Watch serves the last good book of a folder, and the faults of the newest.
// Until there has been a good one it serves the newest.
type Watch struct {
	// Verifier lasts from book to book, so that only changed cells run again.
	Verifier *lessons.Verifier
	// Routes returns what serves a book, whose pages are to carry version.
	Routes func(book *lessons.Book, version string) (http.Handler, error)
	// Notice, if set, is told of each new fault and warning, and of each new book served.
	Notice func(line string)

	mu     sync.Mutex
	book   *lessons.Book
	routes http.Handler
	status status

	told        []string // the faults and warnings that Notice knows of
	toldOfFault bool     // since the last book that had none
}

// serve makes book the one that is served, and has open pages reload.
func (w *Watch) serve(book *lessons.Book) error {
	version := rand.Text()
	routes, err := w.Routes(book, version)
	if err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.book, w.routes, w.status = book, routes, status{version, []string{}}
	return nil
}

func (w *Watch) ServeHTTP(rw http.ResponseWriter, r *http.Request) {
	w.mu.Lock()
	routes, status := w.routes, w.status
	w.mu.Unlock()
	if r.URL.Path != statusPath {
		routes.ServeHTTP(rw, r)
		return
	}
	rw.Header().Set("Content-Type", "application/json")
	rw.Header().Set("Cache-Control", "no-store")
	json.NewEncoder(rw).Encode(status)
}

// Start serves book, whose faults and warnings have been shown, and in the
// background keeps up with its folder until ctx ends.
func (w *Watch) Start(ctx context.Context, background *sync.WaitGroup, dir string, book *lessons.Book) error {
	if w.Notice == nil {
		w.Notice = func(string) {}
	}
	if err := w.serve(book); err != nil {
		return err
	}
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch %s: %w", dir, err)
	}
	// This load sets the watches. In the background it might meet a save half done.
	folder := &folder{dir: dir, watcher: watcher, changed: make(chan struct{}, 1)}
	background.Go(folder.drain)
	first, err := folder.load()
	background.Go(func() {
		defer watcher.Close()
		w.follow(ctx, folder, first, err)
	})
	return nil
}

// follow takes the outcome of the first load, and then of one after each change.
func (w *Watch) follow(ctx context.Context, folder *folder, first *lessons.Book, err error) {
	w.told = append(describe(folder, "", w.book.Faults), describe(folder, "warning: ", w.book.Warnings)...)
	var newest *lessons.Book
	stop := func() {}
	take := func(book *lessons.Book, err error) {
		if err == nil && reflect.DeepEqual(book, newest) {
			return // an editor's backup, say, or a build beside the lessons
		}
		stop()
		if newest = book; err != nil {
			w.report(strings.Split(err.Error(), "\n"), nil)
			return
		}
		checking, cancel := context.WithCancel(ctx)
		var wg sync.WaitGroup
		stop = func() { cancel(); wg.Wait() }
		wg.Go(func() {
			if err := w.offer(checking, folder, book); err != nil && checking.Err() == nil {
				w.report([]string{"cannot check the book: " + err.Error()}, nil)
			}
		})
	}
	take(first, err)
	for folder.wait(ctx) {
		take(folder.load())
	}
	stop()
}

// offer serves book unless it would put a faulty book in the place of a good one.
func (w *Watch) offer(ctx context.Context, folder *folder, book *lessons.Book) error {
	faults, err := w.faultsOf(ctx, book)
	if err != nil {
		return err
	}
	if !reflect.DeepEqual(book, w.book) && (len(faults) == 0 || w.servesFaultyBook(ctx)) {
		if err := w.serve(book); err != nil {
			return err
		}
		w.Notice("reloaded " + folder.dir)
	}
	warnings := describe(folder, "warning: ", book.Warnings)
	w.report(describe(folder, "", faults), warnings)

	// Judging takes longest and changes no page, so the reload does not wait for it.
	_, faults, err = w.Verifier.Book(ctx, book)
	if err != nil {
		return err
	}
	w.report(describe(folder, "", faults), warnings)
	if len(faults) == 0 && w.toldOfFault {
		w.toldOfFault = false
		w.Notice("no faults now")
	}
	return nil
}

// faultsOf returns all of a book's faults but those that only judging finds.
func (w *Watch) faultsOf(ctx context.Context, book *lessons.Book) (lessons.Faults, error) {
	_, found, err := w.Verifier.Pages(ctx, book.Pages()...)
	return slices.Concat(book.Faults, found), err
}

// servesFaultyBook asks afresh, since a save may have cut short the first book's check.
func (w *Watch) servesFaultyBook(ctx context.Context) bool {
	faults, err := w.faultsOf(ctx, w.book)
	return err == nil && len(faults) > 0
}

func (w *Watch) report(faults, warnings []string) {
	lines := slices.Concat(faults, warnings)
	for _, line := range lines {
		if !slices.Contains(w.told, line) {
			w.Notice(line)
		}
	}
	w.told, w.toldOfFault = lines, w.toldOfFault || len(faults) > 0
	w.mu.Lock()
	defer w.mu.Unlock()
	w.status.Faults = append([]string{}, faults...)
}

// describe gives paths that an editor can open from the current folder.
func describe(folder *folder, label string, faults lessons.Faults) (lines []string) {
	for _, fault := range faults {
		fault.File, fault.Message = filepath.Join(folder.dir, fault.File), label+fault.Message
		lines = append(lines, fault.String())
	}
	return lines
}
