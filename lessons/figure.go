package lessons

import (
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/mazebook/mazebook/lessons/internal/markdown"
	"github.com/mazebook/mazebook/lessons/run"
)

// A Figure is a still picture of what one or two cells did on one input.
type Figure struct {
	Line int // of the opening fence
	// Caption is HTML, safe to write as it is, and may be empty.
	Caption string
	Panels  []Panel
	// Step is how many usual steps of the search are shown, or AtEnd.
	Step int
	// Show is "" for the search, "maze" for the board alone, or "route" for the
	// search and the way that it found to the goal.
	Show string
	// Race asks for the two cells to be played side by side where scripts run.
	Race bool

	input *Input // nil for the first cell's own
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

	search int // from 1, or 0 for the last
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
	ids, labels []string
	searches    []int
	broken      bool
}

func (r *fenceReader) readFigure(code markdown.Code, options []string) *figureDraft {
	f := &figureDraft{Figure: &Figure{Line: code.Line, Caption: captionHTML(code.Text), Step: AtEnd}}
	faults := len(r.Faults)
	seen := map[string]bool{}
	for _, option := range options {
		key, value, _ := strings.Cut(strings.ReplaceAll(option, `"`, ""), "=")
		switch {
		case option == "race":
			f.Race = true
		case !slices.Contains([]string{"cell", "input", "step", "search", "labels", "show"}, key):
			r.fault(f.Line, "unknown figure option %q; the options are cell=, input=, step=, search=, labels=, show= and race", option)
		case value == "":
			r.fault(f.Line, "figure option %s needs a value, written %s=VALUE with no spaces", key, key)
		case seen[key]:
			r.fault(f.Line, "figure option %s is given twice", key)
		default:
			r.setFigureOption(f, key, value)
		}
		seen[key] = true
	}
	switch panels := max(len(f.ids), len(f.searches)); {
	case !seen["cell"]:
		r.fault(f.Line, "a figure needs cell=ID, the cell whose run it draws")
	case panels > 2:
		r.fault(f.Line, "a figure shows one or two boards, not %d", panels)
	case f.labels != nil && len(f.labels) != panels:
		r.fault(f.Line, "labels needs one label for each board: there are %d, not %d", panels, len(f.labels))
	case f.Race && (len(f.ids) != 2 || seen["step"] || seen["search"]):
		r.fault(f.Line, "a race needs two cells, as cell=a,b, and takes neither step nor search")
	case f.Show == "maze" && (seen["step"] || panels > 1):
		r.fault(f.Line, "show=maze draws one board before any search, so it takes no step and no second board")
	}
	f.broken = len(r.Faults) > faults
	r.page.Figures = append(r.page.Figures, f.Figure)
	return f
}

func (r *fenceReader) setFigureOption(f *figureDraft, key, value string) {
	list := strings.Split(value, ",")
	for i := range list {
		list[i] = strings.TrimSpace(list[i])
	}
	count := func(word string, least int) int {
		n, err := strconv.Atoi(word)
		if err != nil || n < least {
			r.fault(f.Line, "bad %s %q: write a whole number from %d", key, word, least)
		}
		return n
	}
	switch key {
	case "cell":
		f.ids = list
	case "labels":
		f.labels = list
	case "step":
		f.Step = count(value, 0)
	case "search":
		for _, word := range list {
			f.searches = append(f.searches, count(word, 1))
		}
	case "show":
		if f.Show = value; value != "maze" && value != "route" {
			r.fault(f.Line, "unknown show %q; write maze or route", value)
		}
	case "input":
		text, ok := r.samples[value]
		if f.input = (&Input{value, text}); !ok {
			r.fault(f.Line, "unknown sample %q; %s", value, r.sampleAdvice(value))
		}
	}
}

// attachToFigure gives f an input fence.
func (r *fenceReader) attachToFigure(f *figureDraft, code markdown.Code) {
	if f.input != nil {
		r.fault(code.Line, "the figure at line %d already has an input; a cell's own input fence goes above the figure", f.Line)
		return
	}
	f.input = &Input{Text: code.Text}
}

// resolveFigure gives f its panels, once every cell of the page is known.
func (r *fenceReader) resolveFigure(f *figureDraft) {
	for _, id := range slices.Compact(slices.Clone(f.ids)) {
		if cell := r.cells[id]; cell == nil {
			r.fault(f.Line, "unknown id %q in a figure: no cell of this lesson has it", id)
			f.broken = true
		} else if cell.broken {
			f.broken = true
		}
	}
	if f.broken {
		return
	}
	if f.input == nil {
		f.input = &r.cells[f.ids[0]].Inputs[0]
	}
	panels := max(len(f.ids), len(f.searches))
	for i := range panels {
		cell := *r.cells[f.ids[min(i, len(f.ids)-1)]]
		cell.Inputs, cell.Trace, cell.output, cell.drawn = []Input{*f.input}, true, nil, true
		panel := Panel{Cell: &cell}
		if f.searches != nil {
			panel.search = f.searches[min(i, len(f.searches)-1)]
		}
		switch {
		case f.labels != nil:
			panel.Label = f.labels[i]
		case len(f.ids) > 1:
			panel.Label = cell.ID
		case panels > 1:
			panel.Label = strconv.Itoa(panel.search)
		}
		f.Panels = append(f.Panels, panel)
	}
}

// captionHTML renders a caption, which is text with code spans.
func captionHTML(text string) string {
	pieces := strings.Split(html.EscapeString(strings.Join(strings.Fields(text), " ")), "`")
	caption := pieces[0]
	for pair := range slices.Chunk(pieces[1:], 2) {
		if len(pair) == 2 {
			caption += "<code>" + pair[0] + "</code>" + pair[1]
		} else {
			caption += "`" + pair[0]
		}
	}
	return caption
}
