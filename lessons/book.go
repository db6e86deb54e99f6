// Package lessons turns a folder of Markdown into a book of prose and cells,
// and verifies the book by running the cells.
//
// The two steps are separate, so that a server can listen before anything has
// run. [Load] parses the folder and finds the faults that need no run. A
// [Verifier] runs the cells of one page, or of all, and compares what they
// print with what the lesson says. Neither stops at the first fault.
//
// The lesson syntax is described in content/docs/writing.md.
package lessons

import (
	"crypto/sha256"
	"slices"

	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/run"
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
	Languages []string
	// Lessons holds each language's lessons in reading order. A lesson may be
	// missing in one language.
	Lessons map[string][]*Page
	// Home holds each language's index.md, where there is one.
	Home map[string]*Page
	// Docs is the manual, which is in English and has no cells.
	Docs []*Page
	// Samples is every input that a cell may name, sorted by name.
	Samples []Input
	// Pairs has the inputs and answers in each problems/ID folder, for the judge.
	Pairs map[string][]judge.Pair
	// Problems holds each language's problems: those of the folder and those
	// that a cell names.
	Problems map[string][]*Problem
	// Files holds the images and other files that pages link to, by their path
	// in the site.
	Files map[string][]byte

	// Faults must fail a build. The pages are still there, as far as they could be read.
	Faults Faults
	// Warnings point at text that may not show as its author meant.
	Warnings Faults

	digests map[string][sha256.Size]byte // of each file, as it was read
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

// A Page is one Markdown file: a lesson, a home page or a page of the manual.
type Page struct {
	Lang string // "ko" or "en"
	Name string // "bfs", the same in both languages
	File string // "ko/02-bfs.md", within the content folder
	// Path is "ko/bfs.html", not URL-escaped. The page's links are relative to it.
	Path string
	// Number is the file name's number, or -1 if it has none.
	Number int

	// Title and Summary are plain text. Summary may be empty.
	Title, Summary string
	// Heading is the page's h1: the level-1 heading that opens the file, or
	// else the title. It is in neither Headings nor Blocks.
	Heading Heading
	// Headings lists the headings in Blocks.
	Headings []Heading
	// Blocks is the body, to be written in order.
	Blocks []Block
	// Cells lists the cells in Blocks.
	Cells []*Cell
	// Figures lists the figures in Blocks.
	Figures []*Figure
}

// A Heading is a place that a link can point at.
type Heading struct {
	Level int
	ID    string
	Text  string // plain text
	HTML  string // the content, without the h1 to h6 element
	// Ordinal is 0 for the page's own heading and counts from 1 in the body,
	// where it is also the element's data-heading attribute. Unlike ID, it names
	// the same place in a translation.
	Ordinal int
}

// A Block is a piece of a page. Exactly one field is set.
type Block struct {
	// HTML is prose, safe to write as it is. Code may stand inside a list or a
	// quote, so an element can open in one block and close in a later one.
	HTML    string
	Cell    *Cell
	Listing *Listing
	Figure  *Figure
}

// A Listing is code that is shown and not run.
type Listing struct {
	Lang   string // in lower case, and may be empty
	Source string
}

// A Cell is Go code that the reader can edit and run.
type Cell struct {
	ID     string
	Line   int // of the opening fence
	Source string
	// Uses holds the cells that this one names and those that they use, in the
	// page's order.
	Uses []*Cell
	// Inputs is never empty: a cell with no input has one with no name or text.
	Inputs []Input
	// Expect is the status of the run on the first input, run.OK by default.
	Expect  run.Status
	Trace   bool
	Problem string
	// Exercise and Prediction are nil for most cells, and never both set.
	Exercise   *Exercise
	Prediction *Prediction

	output     *string // what the output fence pins, if there is one
	outputLine int
	drawn      bool // is a figure's copy, which runs with a trace
	solves     bool // is an exercise's solution
	answer     answerPlace
	broken     bool // has a fault that would make a run meaningless
}

// Request returns the request that runs c, as written, on stdin.
func (c *Cell) Request(stdin string) run.Request {
	req := run.Request{Source: c.Source, Stdin: stdin, Trace: c.drawn}
	for _, used := range c.Uses {
		req.Uses = append(req.Uses, run.Cell{ID: used.ID, Source: used.Source})
	}
	return req
}

// An Input is a text for a cell's standard input.
type Input struct {
	// Name is a sample's, such as "maze/classic-4x6", or empty for an input fence.
	Name string
	Text string
}
