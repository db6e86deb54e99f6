package lessons

import (
	"slices"
	"strings"

	"github.com/mazebook/mazebook/lessons/internal/markdown"
)

// An asideKind is what a block quote's bold label makes of it.
type asideKind int

const (
	plainQuote asideKind = iota
	predictAside
	hintAside
	solutionAside
)

var asideLabels = map[string]asideKind{
	"predict": predictAside, "예측해 보세요": predictAside, "예측": predictAside,
	"hint": hintAside, "힌트": hintAside,
	"solution": solutionAside, "풀이": solutionAside,
}

func kindOf(q *markdown.Quote) asideKind {
	return asideLabels[strings.ToLower(strings.TrimRight(q.Label, ".: 0123456789"))]
}

// An aside is a quote that is shown with a cell rather than where it stands.
type aside struct {
	*markdown.Quote
	kind     asideKind
	cellLine int
}

// liftAsides takes out of the body each prediction that has a cell below it in
// its section, and each hint and solution that has an exercise above it. It
// comes before the fences are read, because code in an aside is only a listing.
func (r *fenceReader) liftAsides() (asides []aside) {
	doc := r.page.doc
	for _, q := range doc.Quotes {
		a := aside{Quote: q, kind: kindOf(q)}
		if a.kind == plainQuote {
			continue
		}
		above, below, isExercise := cellsAround(doc.Code, q)
		switch {
		case a.kind == predictAside && below == 0:
			r.Warnings.add(r.page.File, q.Line, "this prediction has no cell below it in its section, so it is shown as a plain quote")
		case a.kind == predictAside:
			a.cellLine = below
		case isExercise:
			a.cellLine = above
		}
		if a.cellLine > 0 && doc.Lift(q) {
			asides = append(asides, a)
		}
		for _, code := range q.Code {
			if _, options := splitInfo(code.Info); slices.Contains(options, "solution") {
				r.fault(code.Line, "code in this quote is only a listing: put the solution fence after the quote")
			}
		}
	}
	return asides
}

// cellsAround returns the lines of the nearest cells in q's section, 0 where
// there is none, and whether the one above is an exercise.
func cellsAround(codes []markdown.Code, q *markdown.Quote) (above, below int, isExercise bool) {
	for _, code := range codes {
		lang, options := splitInfo(code.Info)
		has := func(prefix string) bool { return strings.Contains(" "+strings.Join(options, " "), " "+prefix) }
		switch {
		case code.Section != q.Section, lang != "go", has("norun"):
		case has("solution"):
			isExercise = above > 0
		case q.Holds(code):
		case code.Line > q.Line:
			return above, code.Line, isExercise
		default:
			above, isExercise = code.Line, has("problem=")
		}
	}
	return above, 0, isExercise
}

// attachAsides gives each aside to its cell, to be rendered once links are resolved.
func (r *fenceReader) attachAsides(asides []aside) {
	cells := map[int]*Cell{}
	for _, cell := range r.page.Cells {
		cells[cell.Line] = cell
	}
	for _, a := range asides {
		switch cell := cells[a.cellLine]; {
		case cell == nil: // it stood inside a later aside
			r.fault(a.Line, "this quote's cell is inside another labelled quote, where code is only a listing")
		case a.kind == predictAside:
			r.addPrediction(cell, a.Quote)
		case cell.Exercise != nil: // or else a fault says why it is none
			r.addAdvice(cell.Exercise, a)
		}
	}
}

// quoteBlocks renders a lifted quote.
func (d *draft) quoteBlocks(q *markdown.Quote) []Block {
	var listings []Block
	for _, code := range q.Code {
		listings = append(listings, listingOf(code))
	}
	return interleave(d.doc.RenderQuote(q), listings)
}

// interleave puts code[i] between prose i and i+1, and drops what is empty.
func interleave(prose []string, code []Block) (blocks []Block) {
	for i, html := range prose {
		if html != "" {
			blocks = append(blocks, Block{HTML: html})
		}
		if i < len(code) && code[i] != (Block{}) {
			blocks = append(blocks, code[i])
		}
	}
	return blocks
}
