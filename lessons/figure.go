package lessons

import (
	"slices"
	"strconv"

	"github.com/mazebook/mazebook/lessons/internal/fence"
	"github.com/mazebook/mazebook/lessons/internal/markdown"
	"github.com/mazebook/mazebook/lessons/run"
)

// A Figure is a still picture of what one or two cells did on one input.
type Figure struct {
	// Caption is HTML, safe to write as it is, and may be empty.
	Caption string
	Panels  []Panel
	// Step is how many steps of the search are shown, or AtEnd. A step begins
	// where [run.Search.BeginsStep] says.
	Step int
	// Show is "" for the search, "maze" for the board alone, or "route" for the
	// search and the way that it found to the goal.
	Show string
	// Race asks for the two cells to be played side by side where scripts run.
	Race bool

	line int // of the opening fence
}

// AtEnd is the Step of a figure that shows a whole search.
const AtEnd = -1

// A Panel is one board of a figure.
type Panel struct {
	// Cell is a copy of the lesson's cell whose only input is the figure's. Its
	// result in Results has a trace with a scene and no steps.
	Cell *Cell
	// Label is plain text. It is empty only for a figure's single panel.
	Label string

	original *Cell
	search   int // from 1, or 0 for the last
}

// Search returns the search that p shows, or nil if the results have none.
func (p Panel) Search(results Results) *run.Search {
	runs := results[p.Cell]
	if len(runs) == 0 || runs[0].Trace == nil {
		return nil
	}
	searches := runs[0].Trace.Scene.Searches
	switch {
	case len(searches) == 0, p.search > len(searches):
		return nil
	case p.search == 0:
		return &searches[len(searches)-1]
	}
	return &searches[p.search-1]
}

// A figureDraft is a figure whose cells may be further down the page.
type figureDraft struct {
	*Figure
	options fence.Figure
	input   *Input // nil for the first cell's own
	broken  bool
}

func (r *fenceReader) readFigure(code markdown.Code, options []string) *figureDraft {
	o, faults := fence.ReadFigure(options)
	for _, fault := range faults {
		r.fault(code.Line, "%s", fault)
	}
	f := &figureDraft{options: o, broken: len(faults) > 0}
	f.Figure = &Figure{Caption: markdown.Caption(code.Text), Step: AtEnd, Show: o.Show, Race: o.Race, line: code.Line}
	if o.Step != nil {
		f.Step = *o.Step
	}
	if o.Input != "" {
		input, ok := r.sample(f.line, o.Input)
		f.input, f.broken = &input, f.broken || !ok
	}
	r.page.figures = append(r.page.figures, f.Figure)
	return f
}

// attachToFigure gives f an input fence.
func (r *fenceReader) attachToFigure(f *figureDraft, code markdown.Code) {
	if f.input != nil {
		r.fault(code.Line, "the figure at line %d already has an input; a cell's own input fence goes above the figure", f.line)
		return
	}
	f.input = &Input{Text: code.Text}
}

// resolveFigure gives f its panels, once every cell of the page is known.
func (r *fenceReader) resolveFigure(f *figureDraft) {
	o := f.options
	for _, id := range slices.Compact(slices.Clone(o.Cells)) {
		if cell := r.cells[id]; cell == nil {
			r.fault(f.line, "unknown id %q in a figure: no cell of this lesson has it", id)
			f.broken = true
		} else if cell.broken {
			f.broken = true
		}
	}
	if f.broken {
		return
	}
	if f.input == nil {
		f.input = &r.cells[o.Cells[0]].Inputs[0]
	}
	for i := range o.Boards() {
		original := r.cells[o.Cells[min(i, len(o.Cells)-1)]]
		cell := *original
		cell.Inputs, cell.Trace, cell.output, cell.drawn = []Input{r.withShape(f.line, original, *f.input)}, true, nil, true
		panel := Panel{Cell: &cell, original: original}
		if o.Searches != nil {
			panel.search = o.Searches[min(i, len(o.Searches)-1)]
		}
		switch {
		case o.Labels != nil:
			panel.Label = o.Labels[i]
		case len(o.Cells) > 1:
			panel.Label = cell.ID
		case o.Boards() > 1:
			panel.Label = strconv.Itoa(panel.search)
		}
		f.Panels = append(f.Panels, panel)
	}
}
