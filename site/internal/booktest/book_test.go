// Package booktest tests Mazebook's own lessons: that they have no fault, that
// real Go and the browser print what their pages show, that the pages hold together
// and are accessible, and that their solutions are right. It runs the book once for all of that.
package booktest

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/mazebook/mazebook/content"
	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site/internal/browser"
)

// patience is the time limit for a run that should end, on a busy machine.
const patience = time.Minute

func TestMain(m *testing.M) {
	m.Run()
	browser.Exit()
}

func loadBook(t *testing.T) *lessons.Book {
	t.Helper()
	book, err := lessons.Load(content.FS)
	if err != nil {
		t.Fatal(err)
	}
	return book
}

type verified struct {
	runner   *run.Runner
	verifier *lessons.Verifier
	book     *lessons.Book
	results  lessons.Results
	faults   lessons.Faults
}

// verifyOnce runs the book for all the tests. A book with a cell that is meant
// to time out gets the readers' limit, which is the one that the cell is about.
var verifyOnce = sync.OnceValues(func() (v verified, err error) {
	if v.book, err = lessons.Load(content.FS); err != nil {
		return v, err
	}
	limits := run.Limits{Time: patience}
	for _, page := range v.book.Pages() {
		for _, cell := range page.Cells {
			if cell.Expect == run.TimeLimit {
				limits = run.DefaultLimits()
			}
		}
	}
	if v.runner, err = run.NewRunner(run.Config{Limits: limits}); err != nil {
		return v, err
	}
	browser.AtExit(v.runner.Close)
	v.verifier = lessons.NewVerifier(v.runner.Run)
	v.results, v.faults, err = v.verifier.Book(context.Background(), v.book)
	return v, err
})

func verifiedBook(t *testing.T) verified {
	t.Helper()
	if testing.Short() {
		t.Skip("slow")
	}
	v, err := verifyOnce()
	if err != nil {
		t.Fatal(err)
	}
	if len(v.results) == 0 {
		t.Fatal("the book has no cells")
	}
	return v
}

func TestBookHasNoFaultOrWarning(t *testing.T) {
	v := verifiedBook(t)
	for _, fault := range append(v.faults, v.book.Warnings...) {
		t.Error(fault)
	}
}

func TestEveryPageIsInBothLanguages(t *testing.T) {
	book := loadBook(t)
	for _, lang := range book.Languages {
		for _, page := range append([]*lessons.Page{{Name: "index"}}, book.Lessons[lang]...) {
			for _, path := range []string{"ko/" + page.Name + ".html", "en/" + page.Name + ".html"} {
				if book.Page(path) == nil {
					t.Errorf("%s is missing", path)
				}
			}
		}
	}
}
