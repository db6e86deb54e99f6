package booktest

import (
	"bytes"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	"github.com/mazebook/mazebook/site"
)

// buildBook writes the book from the results that all the tests share, and returns its files.
func buildBook(t *testing.T) map[string][]byte {
	t.Helper()
	v, dir := verifiedBook(t), t.TempDir()
	if err := site.Build(t.Context(), loadBook(t), v.runner, dir, site.BuildOptions{Verifier: v.verifier}); err != nil {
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
	files := buildBook(t)

	// That a cell gives the same result twice is shown by the comparisons with Go and with the browser's engine.
	t.Run("is the same twice", func(t *testing.T) {
		second := buildBook(t)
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
}

func TestServedBookHoldsTogether(t *testing.T) {
	v := verifiedBook(t)
	handler, err := site.NewHandler(v.book, v.runner, site.HandlerOptions{Verifier: v.verifier})
	if err != nil {
		t.Fatal(err)
	}
	defer handler.Close()
	server := httptest.NewServer(handler)
	defer server.Close()
	crawl(t, server.URL+"/")
}
