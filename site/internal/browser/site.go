package browser

import (
	"io/fs"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site"
)

func load(t testing.TB, content fs.FS) (*lessons.Book, *run.Runner) {
	t.Helper()
	book, err := lessons.Load(content)
	if err != nil {
		t.Fatal(err)
	}
	// The default time limit could fail a sound cell on a busy machine.
	runner, err := run.NewRunner(run.Config{Limits: run.Limits{Time: patience}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(runner.Close)
	return book, runner
}

// Serve starts the playground on a content folder until the test ends.
func Serve(t testing.TB, content fs.FS) *httptest.Server {
	t.Helper()
	return serve(t, content, "")
}

// Watch is like Serve, and follows the folder as it changes.
func Watch(t testing.TB, dir string) *httptest.Server {
	t.Helper()
	return serve(t, os.DirFS(dir), dir)
}

func serve(t testing.TB, content fs.FS, watch string) *httptest.Server {
	t.Helper()
	book, runner := load(t, content)
	handler, err := site.NewHandler(book, runner, site.HandlerOptions{Watch: watch, Notice: func(line string) { t.Log(line) }})
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(handler)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
		handler.Close()
	})
	return server
}

// Build writes the offline book, and returns its folder and that folder's file:// URL.
func Build(t testing.TB, content fs.FS) (dir, fileURL string) {
	t.Helper()
	book, runner := load(t, content)
	dir = filepath.Join(t.TempDir(), "나의 책")
	if err := site.Build(t.Context(), book, runner, dir, site.BuildOptions{Notice: func(line string) { t.Log(line) }}); err != nil {
		t.Fatal(err)
	}
	path := "/" + strings.TrimPrefix(filepath.ToSlash(dir), "/")
	return dir, (&url.URL{Scheme: "file", Path: path}).String()
}
