package live

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/mazebook/mazebook/lessons"
)

const (
	// quiet outlasts the steps of an editor's save, and the gaps in a burst of saves.
	quiet = 100 * time.Millisecond
	// longestWait bounds the delay when the writing never stops.
	longestWait = 2 * time.Second
	// retry is for a folder that cannot be read, and so cannot be watched.
	retry = time.Second
)

// A folder is a content folder that tells when it may have changed.
type folder struct {
	dir     string
	watcher *fsnotify.Watcher
	changed chan struct{} // holds one signal, however many changes there were
	failed  bool          // the last load did
}

// drain turns the watcher's events into signals until it is closed. It needs a
// goroutine of its own: on Windows, Add and Close wait while an event is unread.
func (f *folder) drain() {
	for {
		select {
		case event, open := <-f.watcher.Events:
			if !open {
				return
			}
			hidden := strings.HasPrefix(filepath.Base(event.Name), ".")
			if hidden && filepath.Clean(event.Name) != filepath.Clean(f.dir) {
				continue
			}
		case _, open := <-f.watcher.Errors: // events were lost, so anything may have changed
			if !open {
				return
			}
		}
		select {
		case f.changed <- struct{}{}:
		default:
		}
	}
}

// load reads the book, and watches just the folders that it is read from.
// Watching folders rather than files sees editors that save by renaming.
func (f *folder) load() (book *lessons.Book, err error) {
	defer func() { f.failed = err != nil }()
	root, err := os.OpenRoot(f.dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return lessons.Load(watchedFS{root.FS(), f})
}

// A watchedFS watches each folder before listing it, so that no change falls between the two.
type watchedFS struct {
	fs.FS
	folder *folder
}

func (w watchedFS) ReadDir(name string) ([]fs.DirEntry, error) {
	err := w.folder.watcher.Add(filepath.Join(w.folder.dir, name))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot watch it: %w", err)
	}
	return fs.ReadDir(w.FS, name)
}

// wait returns true once the folder has changed and settled, or false when ctx ends.
func (f *folder) wait(ctx context.Context) bool {
	var settled, overdue <-chan time.Time
	if f.failed {
		overdue = time.After(retry)
	}
	for {
		select {
		case <-ctx.Done():
			return false
		case <-settled:
			return true
		case <-overdue:
			return true
		case <-f.changed:
		}
		settled = time.After(quiet)
		if overdue == nil {
			overdue = time.After(longestWait)
		}
	}
}
