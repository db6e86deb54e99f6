package lessons

import (
	"cmp"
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
	// Wall is the lesson's own word for a wall, such as "water", as plain text. It may be empty.
	Wall string
	// Race asks for the two cells to be played side by side where scripts run.
	Race bool

	line int // of the opening fence
}

// AtEnd is the Step of a figure that shows a whole search.
const AtEnd = -1

// A Panel is one board or graph of a figure.
type Panel struct {
	// Cell is a copy of the lesson's cell whose only input is the figure's. Its
	// result in Results has a trace with a scene and no steps.
	Cell *Cell
	// Label is plain text. It is empty only for a figure's single panel.
	Label string

	original *Cell
	search   int // from 1, or 0 for the last
}

// Search returns the search that p shows, or nil if that is not one on a board.
func (p Panel) Search(results Results) *run.Search { return p.shown(results).board }

// Graph returns the search that p shows, or nil if that is not one on a graph.
func (p Panel) Graph(results Results) *run.Graph { return p.shown(results).graph }

// An anySearch is on a board or on a graph.
type anySearch struct {
	from  int
	board *run.Search
	graph *run.Graph
}

// searches lists those of p's run, in the order of running.
func (p Panel) searches(results Results) (all []anySearch) {
	runs := results[p.Cell]
	if len(runs) == 0 || runs[0].Trace == nil {
		return nil
	}
	scene := runs[0].Trace.Scene
	for i, s := range scene.Searches {
		all = append(all, anySearch{from: s.From, board: &scene.Searches[i]})
	}
	for i, g := range scene.Graphs {
		all = append(all, anySearch{from: g.From, graph: &scene.Graphs[i]})
	}
	if scene.Fill != nil {
		all = append(all, anySearch{board: scene.Fill})
	}
	slices.SortStableFunc(all, func(a, b anySearch) int { return a.from - b.from })
	return all
}

func (p Panel) shown(results Results) anySearch {
	all := p.searches(results)
	if len(all) == 0 || p.search > len(all) {
		return anySearch{}
	}
	return all[cmp.Or(p.search, len(all))-1]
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
	f.Figure = &Figure{Caption: markdown.Caption(code.Text), Step: AtEnd, Show: o.Show, Wall: o.Wall, Race: o.Race, line: code.Line}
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
