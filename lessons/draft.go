package lessons

import (
	"cmp"
	"html"
	"strings"

	"github.com/mazebook/mazebook/lessons/internal/folder"
	"github.com/mazebook/mazebook/lessons/internal/markdown"
)

// A draft is a page that is parsed but not rendered, which has to wait until
// every page that it may link to is known.
type draft struct {
	*Page
	doc     *markdown.Document
	code    []Block         // one for each of doc.Code, empty for input and output fences
	anchors map[string]bool // what may follow # in a link to the page
	unread  bool            // the file could not be read, so nothing is known of its text
	// afterLinks renders the parts of the page that were lifted out of its body.
	afterLinks []func()
}

func (l *loader) parse(f *folder.Folder, page *Page, hasCells bool) *draft {
	text, ok := f.Page(page.File)
	if ok && folder.IsJupyter(page.File) {
		text, ok = l.readJupyter(page, text)
	}
	if ok && strings.TrimSpace(text) == "" {
		l.Warnings.add(page.File, 1, "the file is empty")
	}
	doc := markdown.Parse(text)
	doc.Lang = page.Lang
	for i, code := range doc.Code {
		if origin, ok := page.origin(code.Line); ok && !origin.Runs {
			doc.Code[i].OnlyShown = true // as Jupyter has it
		}
	}
	for _, f := range doc.Formulas {
		if origin, ok := page.origin(f.Line); ok {
			f.Line = origin.Line
		}
		l.Formulas = append(l.Formulas, Formula{page.File, f.Line, f.TeX})
	}
	for _, n := range doc.Faults {
		l.Faults.add(page.File, n.Line, "%s", n.Message)
	}
	for _, n := range doc.Warnings {
		l.Warnings.add(page.File, n.Line, "%s", n.Message)
	}
	d := &draft{Page: page, doc: doc, anchors: map[string]bool{}, unread: !ok}
	for _, h := range doc.Headings {
		d.anchors[h.ID] = true
	}
	for _, id := range doc.Anchors {
		d.anchors[id] = true
	}
	if !d.isStatement() { // whose first heading is often "Input"
		doc.PromoteHeading()
	}
	d.setTitle()
	d.anchors[d.Heading.ID] = true

	if hasCells {
		l.readFences(d)
	} else {
		for _, code := range doc.Code {
			d.code = append(d.code, listingOf(code))
		}
	}
	return d
}

func (d *draft) isStatement() bool { return strings.HasPrefix(d.File, "problems/") }

func (d *draft) setTitle() {
	d.Title, d.Summary = d.doc.Title, d.doc.Summary
	if top := d.doc.Top; top != nil {
		d.Title = cmp.Or(d.Title, top.Text, d.Name)
		d.Heading = headingOf(top)
		return
	}
	d.Title = cmp.Or(d.Title, d.Name)
	d.Heading = Heading{Level: 1, ID: markdown.Slug(d.Title), Text: d.Title, HTML: html.EscapeString(d.Title)}
	for d.anchors[d.Heading.ID] {
		d.Heading.ID += "-title"
	}
}

func headingOf(h *markdown.Heading) Heading {
	return Heading{Level: h.Level, ID: h.ID, Text: h.Text, HTML: h.HTML}
}

// finish renders the page.
func (d *draft) finish() {
	d.Blocks = interleave(d.doc.Render(), d.code)
	for _, render := range d.afterLinks {
		render()
	}
	if d.doc.Top != nil {
		d.Heading.HTML = d.doc.Top.HTML
	}
	for _, h := range d.doc.Headings {
		d.Headings = append(d.Headings, headingOf(h))
	}
}
