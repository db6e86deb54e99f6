package live

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/run"
)

// A desk is a watched folder whose cells print their own source.
type desk struct {
	*testing.T
	dir   string
	watch *Watch

	mu  sync.Mutex
	ran []string
}

func lesson(title, source string) string { return "# " + title + "\n\n```go\n" + source + "\n```\n" }

func newDesk(t *testing.T, files map[string]string) *desk {
	d := &desk{T: t, dir: filepath.Join(t.TempDir(), "나의 책")}
	for name, text := range files {
		d.save(name, text)
	}
	book, err := lessons.Load(os.DirFS(d.dir))
	d.check(err)
	verifier := lessons.NewVerifier(func(ctx context.Context, req run.Request) (run.Result, error) {
		d.mu.Lock()
		d.ran = append(d.ran, strings.TrimSpace(req.Source))
		d.mu.Unlock()
		switch {
		case strings.HasPrefix(req.Source, "forever"):
			<-ctx.Done()
		case strings.HasPrefix(req.Source, "broken"):
			return run.Result{Status: run.CompileError}, nil
		}
		return run.Result{Status: run.OK, Stdout: req.Source}, nil
	})
	d.watch = &Watch{Verifier: verifier, Routes: func(book *lessons.Book, version string) (http.Handler, error) {
		return Site{Pages(book, verifier, version), version}, nil
	}}
	var background sync.WaitGroup
	t.Cleanup(background.Wait)
	d.check(d.watch.Start(t.Context(), &background, d.dir, book))
	return d
}

func (d *desk) check(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d *desk) path(name string) string { return filepath.Join(d.dir, name) }

func (d *desk) save(name, text string) {
	d.check(os.MkdirAll(filepath.Dir(d.path(name)), 0o777))
	d.check(os.WriteFile(d.path(name), []byte(text), 0o666))
}

func (d *desk) get(path string) string {
	w := httptest.NewRecorder()
	d.watch.ServeHTTP(w, httptest.NewRequest("GET", path, nil))
	return w.Body.String()
}

func (d *desk) status() (s status) {
	d.check(json.Unmarshal([]byte(d.get(statusPath)), &s))
	return s
}

func (d *desk) runs() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Sorted(slices.Values(d.ran))
}

func (d *desk) until(what string, done func() bool) {
	d.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.Fatalf("waited in vain for %s; status %v", what, d.status())
		}
	}
}

func (d *desk) waitFor(path, text string) {
	d.Helper()
	d.until(text+" in "+path, func() bool { return strings.Contains(d.get(path), text) })
}

func TestWatchFollowsEveryKindOfSave(t *testing.T) {
	d := newDesk(t, map[string]string{"en/01-a.md": lesson("A", "a()")})
	for i := range 2 { // a watch on the file itself would be lost after the first
		title := fmt.Sprint("Renamed into place ", i)
		d.save("en/.tmp", lesson(title, "a()"))
		d.check(os.Rename(d.path("en/.tmp"), d.path("en/01-a.md")))
		d.waitFor("/en/a.html", title)
	}
	for _, title := range []string{"새 폴더", "다시 저장"} {
		d.save("ko/01-a.md", lesson(title, "a()"))
		d.waitFor("/ko/a.html", title)
	}
	for i := range 50 {
		d.save("en/01-a.md", lesson(fmt.Sprint("Burst ", i), "a()"))
	}
	d.waitFor("/en/a.html", "Burst 49")

	d.check(os.RemoveAll(d.path("ko")))
	d.waitFor("/ko/a.html", "no such page")
	d.waitFor("/ko/a.html", `src="../assets/watch.js"`)

	d.check(os.Rename(d.dir, d.dir+" old"))
	d.until("a fault", func() bool { return len(d.status().Faults) > 0 })
	for _, title := range []string{"Another folder", "Still watched"} {
		d.save("en/01-a.md", lesson(title, "a()"))
		d.waitFor("/en/a.html", title)
	}
}

func TestWatchRunsOnlyChangedCells(t *testing.T) {
	d := newDesk(t, map[string]string{"en/01-a.md": lesson("A", "a()"), "en/02-b.md": lesson("B", "b()")})
	d.save("en/01-a.md", lesson("Prose only", "a()"))
	d.waitFor("/en/a.html", "Prose only")
	before := d.runs()
	d.save("en/02-b.md", lesson("New code", "c()"))
	d.waitFor("/en/b.html", "New code")
	if got := d.runs(); !slices.Equal(got, append(before, "c()")) {
		t.Errorf("ran %q, then %q", before, got)
	}
}

func TestWatchKeepsTheLastGoodBook(t *testing.T) {
	d := newDesk(t, map[string]string{"en/01-a.md": lesson("Good", "a()")})
	version := d.status().Version
	for text, fault := range map[string]string{
		lesson("Bad", "broken()"):      "01-a.md:3: cell",
		"# Bad\n\n\n\n[a](nowhere.md)": "01-a.md:5: broken link",
	} {
		d.save("en/01-a.md", text)
		d.waitFor(statusPath, fault)
		if !strings.Contains(d.get("/en/a.html"), "Good") || d.status().Version != version {
			t.Errorf("%q took the good book's place", text)
		}
	}
	// Nor does a save wait for the endless cell of the one before.
	d.save("en/01-a.md", lesson("Endless", "forever()"))
	d.until("the endless run", func() bool { return slices.Contains(d.runs(), "forever()") })
	d.save("en/01-a.md", lesson("Good", "a()"))
	d.until("no faults", func() bool { return len(d.status().Faults) == 0 })
	if d.status().Version != version {
		t.Error("the same book reloaded the pages")
	}
}

func TestWatchServesTheNewestUntilOneIsGood(t *testing.T) {
	d := newDesk(t, map[string]string{"en/01-a.md": lesson("A", "broken()"), "en/02-b.md": lesson("B", "broken()")})
	d.waitFor("/en/a.html", "01-a.md:3")
	d.save("en/01-a.md", lesson("Mended", "a()"))
	d.waitFor("/en/a.html", "Mended")
	d.waitFor(statusPath, "02-b.md:3")
}
