package engine_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site/internal/browser"
)

// programs are requests, and a name for each.
type programs struct {
	names    []string
	requests []run.Request
}

func (p *programs) add(name string, req run.Request) {
	p.names, p.requests = append(p.names, name), append(p.requests, req)
}

// allPrograms returns the conformance programs, and some traced ones. Package booktest has the book's cells.
func allPrograms(t testing.TB) (all programs) {
	paths, _ := filepath.Glob("../../../lessons/run/internal/interpret/testdata/programs/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		check(t, err)
		files := map[string]string{}
		for _, file := range archive.Files {
			files[file.Name] = string(file.Data)
		}
		all.add(filepath.Base(path), run.Request{Source: files["main.go"], Stdin: files["stdin"]})
	}

	all.add("runs in a compact trace", run.Request{Trace: true, Source: `
type cell struct{ s string; n [9]int }
func mark(rows [][200]cell, at int) { rows[8][at].s = "*2,\"한" }
rows := make([][200]cell, 10)
mark(rows, 199)
twin := slices.Clone(rows)
twin = append([][200]cell{{}}, twin...)`})

	search, err := os.ReadFile("../../../cmd/internal/playgroundtest/testdata/maze.go")
	check(t, err)
	const mazeShape = "N:1..9 M:1..9\ngrid N M joined 0=wall 1=floor"
	for _, shape := range []string{"", mazeShape} {
		all.add("a traced search with the shape "+shape, run.Request{Source: string(search), Stdin: "3 3\n110\n011\n101\n", Shape: shape, Trace: true})
	}
	far := strings.Replace(string(search), "dist[0][0] = 1", "dist[0][0] = 5e12", 1)
	all.add("marks of more than 32 bits", run.Request{Source: far, Stdin: "2 2\n11\n11\n", Shape: mazeShape, Trace: true})
	if len(paths) == 0 {
		t.Fatal("found no programs")
	}
	return all
}

func (b book) expectNativeResults(t *testing.T, all programs, got []result) {
	t.Helper()
	for i, req := range all.requests {
		expectSame(t, all.names[i], got[i], b.runNatively(t, req))
		if got[i].Millis > 1000 {
			t.Logf("%s took %.0f ms in the browser", all.names[i], got[i].Millis)
		}
	}
	t.Logf("compared %d programs", len(all.requests))
}

func TestResultsAreTheNativeOnes(t *testing.T) {
	b, all := buildBook(t, smallBook, patient), allPrograms(t)
	b.expectNativeResults(t, all, browser.Await[[]result](b.openHarness(t), "runAll(%s, 2)", asJSON(all.requests)))
}
