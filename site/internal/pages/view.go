package pages

import (
	"html/template"
	"slices"
	"strings"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/site/internal/figure"
)

// A view is what the templates know about a page.
type view struct {
	language
	navigation
	Book     lessons.Cover
	Watch    string
	Policy   string
	Served   bool
	NoEngine string
	Catalog  string // JSON

	Title, Description string // for the head
	Eyebrow, Summary   string
	Part               *partEntry
	OpensPart          bool // on a print page only
	Heading            template.HTML
	HeadingID          string
	Blocks             []block
	HasCells           bool

	Cover     *cover         // on index.html only
	Contents  *edition       // on a language's home only
	WholeBook *wholeBook     // on a print page only
	Problems  []problemEntry // on the problems page only
	Notebook  bool
}

// A block is a piece of the text. Exactly one field is set.
type block struct {
	Prose   template.HTML
	Listing template.HTML
	Cell    *cellView
	Figure  template.HTML

	Exercise   *exerciseView
	Prediction *predictionView
}

func (p Page) view(o Options) (*view, error) {
	book := p.book.Covers[p.lang.Lang()]
	bookName := book.Title
	v := &view{
		language:    p.lang,
		navigation:  p.navigation(),
		Book:        book,
		Watch:       o.Watch,
		Policy:      Policy,
		Served:      o.Served,
		NoEngine:    o.NoEngine,
		Title:       bookName,
		Description: book.Tagline,
		Heading:     template.HTML(template.HTMLEscapeString(bookName)),
	}
	switch {
	case p.Path == coverPath:
		v.Cover = p.cover()
		v.Title = strings.Join(v.Cover.titles(), " · ")
	case p.Path == contentsPath(p.lang.Lang()):
		v.Contents = p.edition(p.lang.Lang())
	case p.Path == printPath(p.lang.Lang()):
		v.Title = p.lang.T("print.title") + " · " + bookName
		var err error
		v.WholeBook, err = p.wholeBook(o)
		return v, err
	case p.isNotebook():
		v.Title = p.lang.T("notebook.title") + " · " + bookName
		v.Notebook, v.HasCells = true, true
	case p.isDoc():
		v.Eyebrow = p.lang.T("frame.manual")
	case p.Lesson.Number >= 0:
		v.Eyebrow = p.lang.T("frame.lesson", "number", p.Lesson.Number)
	}
	if p.Lesson != nil {
		v.setText(p.Lesson, o)
		if p.Lesson.Part != nil {
			v.Part = p.lang.part(p.Lesson.Part)
		}
	}
	if p.isProblems() {
		return v, v.listProblems()
	}
	return v, nil
}

func (p Page) isDoc() bool { return slices.Contains(p.book.Docs, p.Lesson) }

func (v *view) setText(lesson *lessons.Page, o Options) {
	if lesson.Title != v.Title {
		v.Title = lesson.Title + " · " + v.Title
	}
	v.Summary, v.Description = lesson.Summary, lesson.Summary
	v.Heading, v.HeadingID = template.HTML(lesson.Heading.HTML), lesson.Heading.ID
	v.HasCells = len(lesson.Cells) > 0

	for _, b := range lesson.Blocks {
		var drawn block
		switch {
		case b.Cell != nil && b.Cell.Exercise != nil:
			drawn.Exercise = v.exercise(lesson, b.Cell, o)
		case b.Cell != nil && b.Cell.Prediction != nil:
			drawn.Prediction = v.prediction(b.Cell, o.Results)
		case b.Cell != nil:
			drawn.Cell = newCellView(v.language, b.Cell, o.Results[b.Cell])
		case b.Figure != nil:
			drawn.Figure = figure.Draw(b.Figure, o.Results, v.T)
		case b.Listing != nil:
			drawn.Listing = highlight(b.Listing.Lang, b.Listing.Source)
		default:
			drawn.Prose = fitProse(b.HTML)
		}
		v.Blocks = append(v.Blocks, drawn)
	}
}
