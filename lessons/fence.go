package lessons

import (
	"slices"

	"github.com/mazebook/mazebook/lessons/internal/fence"
	"github.com/mazebook/mazebook/lessons/internal/markdown"
	"github.com/mazebook/mazebook/lessons/run"
)

func listingOf(code markdown.Code) Block {
	lang, _ := fence.Split(code.Info)
	return Block{Listing: &Listing{Lang: lang, Source: code.Text}}
}

// A fenceReader turns one page's code blocks into cells and listings.
type fenceReader struct {
	*loader
	page    *draft
	cells   map[string]*Cell // so far, by id
	unnamed map[string]int   // how many cells so far have each hash for an id
}

func (r *fenceReader) fault(line int, format string, args ...any) {
	r.Faults.add(r.page.File, line, format, args...)
}

func (l *loader) readFences(d *draft) {
	r := &fenceReader{l, d, map[string]*Cell{}, map[string]int{}}
	asides := r.liftAsides()
	var above *Cell // the cell that an input or output fence would belong to
	var figures []*figureDraft
	var twins []*twinDraft
	var figureAbove *figureDraft // takes an input fence in place of the cell
	for i, code := range d.doc.Code {
		if i > 0 && code.Section != d.doc.Code[i-1].Section {
			above, figureAbove = nil, nil
		}
		if code.OnlyShown {
			d.code = append(d.code, listingOf(code))
			continue
		}
		var block Block
		switch lang, options := fence.Split(code.Info); lang {
		case "go":
			if slices.Contains(options, "solution") {
				r.readSolution(above, code, options)
				break
			}
			block = r.readGo(code, options)
			above, figureAbove = block.Cell, nil
		case "figure":
			figureAbove = r.readFigure(code, options)
			figures, block.Figure = append(figures, figureAbove), figureAbove.Figure
		case "input", "output":
			if len(options) > 0 {
				r.fault(code.Line, "unknown fence option %q: an %s fence takes none", options[0], lang)
			}
			if lang == "input" && figureAbove != nil {
				r.attachToFigure(figureAbove, code)
			} else if !r.attach(above, lang, code) {
				block = listingOf(code)
			}
		default:
			if fence.NamesTwin(options) {
				if twin := r.readTwin(code, lang, options); twin != nil {
					twins = append(twins, twin)
					break
				}
			}
			if meant := fence.Meant(lang); meant != "" {
				r.Warnings.add(d.File, code.Line, "a %q fence is a plain listing; did you mean %s?", lang, meant)
			}
			block = listingOf(code)
		}
		d.code = append(d.code, block)
	}
	for _, cell := range d.Cells {
		r.completeCell(cell)
	}
	r.attachAsides(asides)
	r.attachTwins(twins, asides)
	for _, figure := range figures {
		r.resolveFigure(figure)
	}
}

func (r *fenceReader) readGo(code markdown.Code, options []string) Block {
	if slices.Contains(options, "norun") {
		for _, option := range options {
			if option != "norun" {
				r.fault(code.Line, "fence option %q cannot go with norun, which takes no other", option)
			}
		}
		return listingOf(code)
	}
	return Block{Cell: r.readCell(code, options)}
}

// attach gives cell an input or output fence, and reports whether it could.
func (r *fenceReader) attach(cell *Cell, kind string, code markdown.Code) bool {
	switch {
	case cell == nil:
		r.fault(code.Line, "this %s fence follows no cell in its section; for a plain listing write text", kind)
	case kind == "input" && len(cell.Inputs) > 0 && cell.Inputs[0].Name == "",
		kind == "output" && cell.output != nil:
		r.fault(code.Line, "cell %s already has an %s fence", cell.ID, kind)
	case kind == "input":
		cell.Inputs = slices.Insert(cell.Inputs, 0, Input{Text: code.Text})
		return true
	case cell.Expect == run.TimeLimit:
		r.fault(code.Line, "an output fence cannot pin a run that times out, whose output varies")
	default:
		cell.output, cell.outputLine = &code.Text, code.Line
		return true
	}
	return false
}
