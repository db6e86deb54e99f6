package lessons

import (
	"slices"
	"strings"

	"github.com/mazebook/mazebook/lessons/internal/fence"
	"github.com/mazebook/mazebook/lessons/internal/markdown"
)

// A Twin is a cell's program in another language. The book shows it and never runs it.
type Twin struct {
	Listing         // Lang is "python", "java" or "cpp"
	Trap    []Block // what to beware of in that language: prose and listings, or nothing
	line    int
}

// A twinDraft waits for its cell, which may be further down.
type twinDraft struct {
	*Twin
	cell string
}

// readTwin returns nil for a fence that stays a listing.
func (r *fenceReader) readTwin(code markdown.Code, lang string, options []string) *twinDraft {
	if fence.TwinLang(lang) == "" {
		r.Warnings.add(r.page.File, code.Line, "this fence is a plain listing: a twin is in %s", strings.Join(fence.TwinLangs, ", "))
		return nil
	}
	cell, faults := fence.ReadTwin(options)
	for _, fault := range faults {
		r.fault(code.Line, "%s", fault)
	}
	if cell == "" {
		return nil
	}
	return &twinDraft{&Twin{Listing: Listing{fence.TwinLang(lang), code.Text}, line: code.Line}, cell}
}

// attachTwins gives each twin its trap, and then to its cell or, in an exercise, to the solution.
func (r *fenceReader) attachTwins(twins []*twinDraft, asides []aside) {
	d := r.page
	for _, twin := range twins {
		for _, a := range asides {
			if a.fenceLine == twin.line {
				d.afterLinks = append(d.afterLinks, func() { twin.Trap = append(twin.Trap, d.quoteBlocks(a.Quote)...) })
			}
		}
		cell := r.cells[twin.cell]
		if cell == nil {
			r.fault(twin.line, "unknown id %q in twin: no cell of this lesson has it", twin.cell)
			continue
		}
		if cell.Exercise != nil {
			cell = cell.solution()
		}
		switch {
		case cell == nil:
			r.fault(twin.line, "the twin of an exercise is that of its solution, and %s has none", twin.cell)
		case slices.Contains(cell.twinLangs(), twin.Lang):
			r.fault(twin.line, "%s already has a %s twin", cell.subject(), twin.Lang)
		default:
			cell.Twins = append(cell.Twins, twin.Twin)
			slices.SortFunc(cell.Twins, func(a, b *Twin) int {
				return slices.Index(fence.TwinLangs, a.Lang) - slices.Index(fence.TwinLangs, b.Lang)
			})
		}
	}
}

func (c *Cell) twinLangs() (langs []string) {
	for _, twin := range c.Twins {
		langs = append(langs, twin.Lang)
	}
	return langs
}

// twinAbove returns the line of the twin that is the last code before a quote in its section, or 0.
func twinAbove(codes []markdown.Code, q *markdown.Quote) int {
	for _, code := range slices.Backward(codes) {
		if code.Line > q.Line || code.OnlyShown {
			continue
		}
		if lang, options := fence.Split(code.Info); code.Section == q.Section && fence.TwinLang(lang) != "" && fence.NamesTwin(options) {
			return code.Line
		}
		break
	}
	return 0
}
