package booktest

import (
	"bytes"
	"encoding/json"
	"flag"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site"
	"github.com/mazebook/mazebook/site/internal/browser"
	"github.com/mazebook/mazebook/site/internal/pages"
)

var everyPage = flag.Bool("every-page", false, "audit every page, and run every cell in the browser")

// isTaken picks one in n of the slowest checks. Pages are made of the same few parts.
func isTaken(i, n int) bool { return *everyPage || i%n == 0 }

// buildBook writes the book from the results that all the tests share, and returns its files.
func buildBook(t *testing.T, dir string) map[string][]byte {
	t.Helper()
	v := verifiedBook(t)
	// The pages get this one's limits, and a browser on a busy machine is slow.
	patient, err := run.NewRunner(run.Config{Limits: run.Limits{Time: patience}})
	if err != nil {
		t.Fatal(err)
	}
	defer patient.Close()
	if err := site.Build(t.Context(), loadBook(t), patient, dir, site.BuildOptions{Verifier: v.verifier}); err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{}
	if err := fs.WalkDir(os.DirFS(dir), ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			files[name], err = fs.ReadFile(os.DirFS(dir), name)
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return files
}

func TestBuiltBook(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	files := buildBook(t, dir)

	// That a cell gives the same result twice is shown by the comparisons with Go and with the browser's engine.
	t.Run("is the same twice", func(t *testing.T) {
		second := buildBook(t, t.TempDir())
		if len(files) != len(second) {
			t.Errorf("%d files, then %d", len(files), len(second))
		}
		for name := range files {
			if !bytes.Equal(files[name], second[name]) {
				t.Errorf("%s differs between two builds", name)
			}
		}
	})

	t.Run("holds together under a prefix", func(t *testing.T) {
		const prefix = "/class/3/"
		server := httptest.NewServer(http.StripPrefix(prefix, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if data, ok := files[r.URL.Path]; ok {
				w.Write(data)
			} else {
				http.NotFound(w, r)
			}
		})))
		defer server.Close()
		reached := crawl(t, server.URL+prefix)
		for _, page := range loadBook(t).Pages() {
			if reached[page.Path] == nil {
				t.Errorf("no link leads to %s", page.Path)
			}
		}
	})

	t.Run("runs in the browser as its pages show", func(t *testing.T) { compareWithTheBrowser(t, dir) })
}

// compareWithTheBrowser runs cells on their first input. Translations have the
// same code, so one language will do.
func compareWithTheBrowser(t *testing.T, dir string) {
	v, tab := verifiedBook(t), browser.NewTab(t)
	tab.Open(browser.EnginePage(t, dir, ""))
	for i, page := range v.book.Lessons["ko"] {
		if !isTaken(i, 5) {
			continue
		}
		// A cell that never ends would only use up the limit.
		cells := slices.DeleteFunc(slices.Clone(page.Cells), func(cell *lessons.Cell) bool { return cell.Expect == run.TimeLimit })
		requests := []run.Request{}
		for _, cell := range cells {
			req := cell.Request(cell.Inputs[0].Text)
			req.Lang, req.Trace = page.Lang, false
			requests = append(requests, req)
		}
		text, _ := json.Marshal(requests)
		for i, got := range browser.Await[[]run.Result](tab, "runAll(%s, 2)", text) {
			shown := v.results[cells[i]][0]
			if got.Status != shown.Status || got.Stdout != shown.Stdout || got.Stderr != shown.Stderr || !slices.Equal(got.Diagnostics, shown.Diagnostics) {
				t.Errorf("%s:%d: the page shows %.300v, and the browser gives %.300v", page.File, cells[i].Line, shown, got)
			}
		}
	}
}

func TestServedBook(t *testing.T) {
	t.Parallel()
	v := verifiedBook(t)
	handler, err := site.NewHandler(v.book, v.runner, site.HandlerOptions{Verifier: v.verifier})
	if err != nil {
		t.Fatal(err)
	}
	defer handler.Close()
	server := httptest.NewServer(handler)
	defer server.Close()
	t.Run("holds together", func(t *testing.T) { crawl(t, server.URL+"/") })
	t.Run("is accessible", func(t *testing.T) {
		a := browser.NewAuditor(t)
		for i, page := range pages.List(v.book) {
			if !strings.HasSuffix(page.Path, "index.html") && !isTaken(i, 3) {
				continue
			}
			a.Open(server.URL + "/" + page.Path)
			a.Wait(browser.Element(`meta[http-equiv="Content-Security-Policy"]`)+".content", pages.Policy)
			a.AuditPage()
		}
	})
}
