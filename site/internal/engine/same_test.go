package engine_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/mazebook/mazebook/content"
	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/run"
)

// programs are requests, and a name for each.
type programs struct {
	names    []string
	requests []run.Request
}

func (p *programs) add(name string, req run.Request) {
	p.names, p.requests = append(p.names, name), append(p.requests, req)
}

// allPrograms returns the conformance programs, and every cell of the book on its
// first input. Translations have the same code, so each cell is taken once.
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

	loaded, err := lessons.Load(content.FS)
	check(t, err)
	seen := map[string]bool{}
	for _, page := range loaded.Pages() {
		for _, cell := range page.Cells {
			name := fmt.Sprint(filepath.Base(page.Path), "#", cell.ID)
			// A cell that never ends would use up the patient limit; TestLimits has its kind.
			if !seen[name] && cell.Expect != run.TimeLimit {
				seen[name] = true
				req := cell.Request(cell.Inputs[0].Text)
				req.Trace = cell.Trace
				all.add(name, req)
			}
		}
	}
	if len(paths) == 0 || len(seen) == 0 {
		t.Fatalf("found %d programs and %d cells", len(paths), len(seen))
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
	b.expectNativeResults(t, all, await[[]result](b.openHarness(t), "runAll(%s, 2)", asJSON(all.requests)))
}
