package browser

import (
	"io/fs"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/mazebook/mazebook/content"
	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site"
)

// One runner serves the whole test binary, because starting its workers costs more than most tests.
var startRunner = sync.OnceValues(func() (*run.Runner, error) {
	// The default time limit could fail a sound cell on a busy machine.
	runner, err := run.NewRunner(run.Config{Limits: run.Limits{Time: patience}})
	if err == nil {
		AtExit(runner.Close)
	}
	return runner, err
})

func runner(t testing.TB) *run.Runner {
	t.Helper()
	runner, err := startRunner()
	if err != nil {
		t.Fatal(err)
	}
	return runner
}

func load(t testing.TB, content fs.FS) *lessons.Book {
	t.Helper()
	book, err := lessons.Load(content)
	if err != nil {
		t.Fatal(err)
	}
	return book
}

var mazebook struct {
	sync.Mutex
	url string
}

// ServeBook returns the address of a playground with Mazebook itself. All tests
// share it, and only the lessons that they open are run.
func ServeBook(t testing.TB) string {
	t.Helper()
	mazebook.Lock()
	defer mazebook.Unlock()
	if mazebook.url == "" {
		mazebook.url = serve(t, content.FS, site.HandlerOptions{}, AtExit).URL
	}
	return mazebook.url
}

// Serve starts the playground on a content folder until the test ends.
func Serve(t testing.TB, content fs.FS) *httptest.Server {
	t.Helper()
	return serve(t, content, site.HandlerOptions{Notice: logTo(t)}, t.Cleanup)
}

// Watch is like Serve, and follows the folder as it changes.
func Watch(t testing.TB, dir string) *httptest.Server {
	t.Helper()
	return serve(t, os.DirFS(dir), site.HandlerOptions{Watch: dir, Notice: logTo(t)}, t.Cleanup)
}

func logTo(t testing.TB) func(string) { return func(line string) { t.Log(line) } }

func serve(t testing.TB, content fs.FS, opts site.HandlerOptions, cleanup func(func())) *httptest.Server {
	t.Helper()
	handler, err := site.NewHandler(load(t, content), runner(t), opts)
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(handler)
	cleanup(func() {
		server.CloseClientConnections()
		server.Close()
		handler.Close()
	})
	return server
}

// Build writes the offline book, and returns its folder and that folder's file:// URL.
func Build(t testing.TB, content fs.FS) (dir, fileURL string) {
	t.Helper()
	dir = filepath.Join(t.TempDir(), "나의 책")
	if err := site.Build(t.Context(), load(t, content), runner(t), dir, site.BuildOptions{Notice: logTo(t)}); err != nil {
		t.Fatal(err)
	}
	return dir, FileURL(dir)
}

// FileURL returns the file:// URL of a folder.
func FileURL(dir string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(dir), "/")}).String()
}
