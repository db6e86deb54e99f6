package lessons

import (
	"slices"
	"strings"

	"github.com/mazebook/mazebook/lessons/internal/fence"
	"github.com/mazebook/mazebook/lessons/internal/markdown"
)

// An asideKind is what a block quote's bold label makes of it.
type asideKind int

const (
	plainQuote asideKind = iota
	predictAside
	hintAside
	solutionAside
	trapAside
)

var asideLabels = map[string]asideKind{
	"predict": predictAside, "예측해 보세요": predictAside, "예측": predictAside,
	"hint": hintAside, "힌트": hintAside,
	"solution": solutionAside, "풀이": solutionAside,
	"trap": trapAside, "함정": trapAside,
}

func kindOf(q *markdown.Quote) asideKind {
	return asideLabels[strings.ToLower(strings.TrimRight(q.Label, ".: 0123456789"))]
}

// An aside is a quote that is shown with a cell rather than where it stands.
type aside struct {
	*markdown.Quote
	kind      asideKind
	fenceLine int
}

// liftAsides takes out of the body each prediction that has a cell below it in
// its section, each hint and solution that has an exercise above it, and each
// trap that follows a twin. It comes before the fences are read, because code
// in an aside is only a listing.
func (r *fenceReader) liftAsides() (asides []aside) {
	doc := r.page.doc
	cells := foreseeCells(doc.Code)
	for _, q := range doc.Quotes {
		a := aside{Quote: q, kind: kindOf(q)}
		below, _ := slices.BinarySearchFunc(cells, q.Line, func(c foreseenCell, line int) int { return c.line - line })
		switch above := below - 1; {
		case a.kind == plainQuote:
		case a.kind == trapAside:
			a.fenceLine = twinAbove(doc.Code, q)
		case a.kind == predictAside && below < len(cells) && cells[below].section == q.Section:
			a.fenceLine = cells[below].line
		case a.kind == predictAside:
			r.Warnings.add(r.page.File, q.Line, "this prediction has no cell below it in its section, so it is shown as a plain quote")
		case above >= 0 && cells[above].section == q.Section && cells[above].isExercise:
			a.fenceLine = cells[above].line
		}
		if a.fenceLine == 0 || !doc.Lift(q) {
			continue
		}
		asides = append(asides, a)
		for _, code := range q.Code {
			if _, options := fence.Split(code.Info); slices.Contains(options, "solution") {
				r.fault(code.Line, "code in this quote is only a listing: put the solution fence after the quote")
			}
		}
	}
	return asides
}

// A foreseenCell is a fence that will be read as a cell, whichever asides are lifted.
type foreseenCell struct {
	line, section int
	isExercise    bool
}

func foreseeCells(codes []markdown.Code) (cells []foreseenCell) {
	for _, code := range codes {
		switch lang, options := fence.Split(code.Info); {
		case lang != "go", code.OnlyShown:
		case slices.Contains(options, "solution"):
			if last := len(cells) - 1; last >= 0 && cells[last].section == code.Section {
				cells[last].isExercise = true
			}
		case slices.Contains(options, "norun"):
		case !slices.ContainsFunc(code.Within, func(q *markdown.Quote) bool { return kindOf(q) != plainQuote && kindOf(q) != trapAside }):
			hasProblem := slices.ContainsFunc(options, func(option string) bool { return strings.HasPrefix(option, "problem=") })
			cells = append(cells, foreseenCell{code.Line, code.Section, hasProblem})
		}
	}
	return cells
}

// attachAsides gives each aside to its cell, to be rendered once links are resolved.
func (r *fenceReader) attachAsides(asides []aside) {
	cells := map[int]*Cell{}
	for _, cell := range r.page.Cells {
		cells[cell.Line] = cell
	}
	for _, a := range asides {
		switch cell := cells[a.fenceLine]; {
		case a.kind == trapAside: // belongs to a twin
		case a.kind == predictAside:
			r.addPrediction(cell, a.Quote)
		case cell.Exercise != nil: // or else a fault says why it is none
			r.addAdvice(cell.Exercise, a)
		}
	}
	for _, cell := range r.page.Cells {
		if cell.answer.Line > 0 && (cell.Prediction == nil || cell.Prediction.Choices == nil) {
			r.fault(cell.Line, "answer= has no use here: it says where to check the choices of a prediction above the cell")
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
