// Package lessons turns a folder of Markdown into a book of prose and cells,
// and verifies the book by running the cells.
//
// The two steps are separate, so that a server can listen before anything has
// run. [Load] parses the folder and finds the faults that need no run. A
// [Verifier] runs the cells of one page, or of all, and compares what they
// print with what the lesson says. Neither stops at the first fault.
//
//	book, err := lessons.Load(os.DirFS("mybook"))
//	...
//	results, faults, err := lessons.NewVerifier(runner.Run).Book(ctx, book)
//
// A [Book] holds pages, and a [Page] is a list of blocks: prose as HTML, listings,
// cells and figures. What a [Cell] printed is kept apart, in [Results], so that a
// book never changes. Package site draws the two together.
//
// The lesson syntax is described in content/docs/writing.md.
package lessons

import (
	"slices"

	"github.com/mazebook/mazebook/lessons/internal/folder"
	"github.com/mazebook/mazebook/lessons/judge"
)

// A Book is a loaded content folder. Nothing changes it after Load returns, so
// goroutines may share it.
type Book struct {
	// ID is what readers' work is stored under: the book key of a home page's
	// front matter, or else the first home page's title or first lesson's name.
	ID string
	// Covers holds the title and what goes with it, for both languages.
	Covers map[string]Cover
	// Languages lists those of "ko" and "en" that have a page, in that order.
	// It is never empty.
	Languages []string
	// Lessons holds each language's lessons in reading order. A lesson may be
	// missing in one language.
	Lessons map[string][]*Page
	// Home holds each language's index.md, where there is one.
	Home map[string]*Page
	// Docs is the manual in reading order. It is in English and has no cells.
	Docs []*Page
	// Pairs has the inputs and answers in each problems/ID folder, for the judge.
	// It and Rules also have those of Mazebook's that a cell names, unless they are built in.
	Pairs map[string][]judge.Pair
	// Rules has each of those problems' shape and programs.
	Rules map[string]judge.Rules
	// Problems holds each language's problems: those of the folder and those
	// that a cell names.
	Problems map[string][]*Problem
	// Files holds the images and other files that pages link to, by their path
	// in the site.
	Files map[string][]byte
	// Formulas lists the math in the pages. Their HTML has each one's TeX in a
	// span with data-tex, which package site turns into MathML.
	Formulas []Formula

	// Faults must fail a build. The pages are still there, as far as they could be read.
	Faults Faults
	// Warnings point at text that may not show as its author meant.
	Warnings Faults

	digests folder.Digests // for Update to tell that a file has changed since
}

// A Formula is a piece of TeX, and where it was written.
type Formula struct {
	File string
	Line int
	TeX  string
}

// Pages returns every page: each language's home and lessons, then the manual.
func (b *Book) Pages() []*Page {
	var pages []*Page
	for _, lang := range b.Languages {
		if home := b.Home[lang]; home != nil {
			pages = append(pages, home)
		}
		pages = append(pages, b.Lessons[lang]...)
	}
	return append(pages, b.Docs...)
}

// Page returns the page at a site path such as "ko/bfs.html", or nil.
func (b *Book) Page(path string) *Page {
	pages := b.Pages()
	if i := slices.IndexFunc(pages, func(p *Page) bool { return p.Path == path }); i >= 0 {
		return pages[i]
	}
	return nil
}
