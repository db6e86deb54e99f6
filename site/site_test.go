package site_test

import (
	"io/fs"
	"os"
	"testing"
	"time"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/run"
)

// patient has time for a machine that is busy with other tests.
var patient = run.Limits{Time: 30 * time.Second}

func newRunner(t testing.TB, limits run.Limits) *run.Runner {
	t.Helper()
	runner, err := run.NewRunner(run.Config{Limits: limits})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(runner.Close)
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

func readTree(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	fsys := os.DirFS(dir)
	err := fs.WalkDir(fsys, ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		data, err := fs.ReadFile(fsys, name)
		files[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}
