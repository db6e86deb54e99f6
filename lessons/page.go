package lessons

import "github.com/mazebook/mazebook/lessons/internal/ipynb"

// A Page is one Markdown file or Jupyter notebook: a lesson, a home page or a page of the manual.
type Page struct {
	Lang string // "ko" or "en"
	Name string // "bfs", the same in both languages
	File string // "ko/02-bfs.md", within the content folder
	// Path is "ko/bfs.html", not URL-escaped. The page's links are relative to it.
	Path string
	// Number is the file name's number, or -1 if it has none.
	Number int
	// Part is the subfolder that holds the lesson, or nil. It is no part of Path.
	Part *Part
	// Needs names the earlier lessons that this one builds on.
	Needs []string

	// Title and Summary are plain text. Summary may be empty.
	Title, Summary string
	// Heading is the page's h1: the level-1 heading that opens the file, or the
	// first heading if that is the title, or else the title. It is in neither Headings nor Blocks.
	Heading Heading
	// Headings lists the headings in Blocks. Each one's element has its place in
	// this list, from 1, as data-heading, which holds in a translation too.
	Headings []Heading
	// Blocks is the body, to be written in order.
	Blocks []Block
	// Cells lists the cells in Blocks.
	Cells []*Cell

	origins []ipynb.Origin // of each line, if File is a Jupyter notebook
	figures []*Figure      // those in Blocks
	ranks   []rank         // of its folders and then of its file
}

// Programs returns the page's cells, each followed by its solution if it has one.
func (p *Page) Programs() []*Cell {
	var programs []*Cell
	for _, cell := range p.Cells {
		if programs = append(programs, cell); cell.solution() != nil {
			programs = append(programs, cell.solution())
		}
	}
	return programs
}

// A Heading is a place that a link can point at.
type Heading struct {
	Level int
	ID    string
	Text  string // plain text
	HTML  string // the content, without the h1 to h6 element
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
