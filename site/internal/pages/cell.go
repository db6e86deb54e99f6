package pages

import (
	"encoding/json"
	"html/template"
	"strings"
	"unicode/utf8"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/run"
)

// A cellSpec is what the page's scripts know about a cell: CellSpec in
// src/cell/cell.ts.
type cellSpec struct {
	ID          string        `json:"id"`
	Source      string        `json:"source"`
	Fingerprint string        `json:"fingerprint,omitempty"`
	Uses        []string      `json:"uses"`
	Above       bool          `json:"above,omitempty"`
	Call        string        `json:"call,omitempty"`
	Show        string        `json:"show,omitempty"`
	Expect      run.Status    `json:"expect,omitempty"` // empty unless it is meant to fail
	Trace       bool          `json:"trace,omitempty"`
	Problem     string        `json:"problem,omitempty"`
	Shape       string        `json:"shape,omitempty"`
	Painting    *run.Painting `json:"painting,omitempty"`
	Samples     []sample      `json:"samples"`
}

type sample struct {
	Name   string        `json:"name"`
	Text   string        `json:"text"`
	Shape  *string       `json:"shape,omitempty"` // nil if it is the cell's
	Result *storedResult `json:"result,omitempty"`
}

// A storedResult is a run.Result without what differs between builds.
type storedResult struct {
	Status      run.Status       `json:"status"`
	Stdout      string           `json:"stdout"`
	Stderr      string           `json:"stderr"`
	Order       []int            `json:"order,omitempty"`
	ExitCode    int              `json:"exitCode"`
	Diagnostics []run.Diagnostic `json:"diagnostics"`
	Value       *run.Value       `json:"value,omitempty"`
	Replayed    []string         `json:"replayed,omitempty"`
}

// UnrepeatedStderr leaves out a panic that a diagnostic shows with its line.
func (r *storedResult) UnrepeatedStderr() string {
	for _, d := range r.Diagnostics {
		if before, after, ok := strings.Cut(r.Stderr, d.Message+"\n"); ok {
			return strings.TrimPrefix(before+after, "\n")
		}
	}
	return r.Stderr
}

// A turn is what one stream printed before the other did.
type turn struct{ Stream, Text string }

// Turns is turnsOf in src/model/streams.ts.
func (r *storedResult) Turns() (turns []turn) {
	rest := [2][]rune{[]rune(r.Stdout), []rune(r.UnrepeatedStderr())}
	take := func(stream, size int) {
		if size = min(size, len(rest[stream])); size > 0 {
			turns = append(turns, turn{[]string{"stdout", "stderr"}[stream], string(rest[stream][:size])})
			rest[stream] = rest[stream][size:]
		}
	}
	for i, size := range r.Order {
		take(i%2, size)
	}
	take(0, len(rest[0]))
	take(1, len(rest[1]))
	return turns
}

// A cellView is a cell on its first input, for the "cell" template.
type cellView struct {
	language
	cellSpec
	Code   template.HTML
	Stdin  string
	Result *storedResult
	Twins  *twinsView
}

// asTyped gives text the line ends that a textarea would, or the page would
// take an untouched cell for an edited one.
var asTyped = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func newCellView(lang language, cell *lessons.Cell, results []run.Result) *cellView {
	spec := cellSpec{ID: cell.ID, Source: strings.TrimRight(asTyped.Replace(cell.Source), "\n"), Uses: []string{}, Trace: cell.Trace}
	spec.Above, spec.Call, spec.Show = cell.Above, cell.Call, cell.Show
	spec.Fingerprint, spec.Shape = cell.Fingerprint(), cell.Shape
	if e := cell.Exercise; e != nil && e.Problem != nil {
		spec.Problem = e.Problem.ID
	}
	if cell.Expect != run.OK {
		spec.Expect = cell.Expect
	}
	for _, used := range cell.Uses {
		spec.Uses = append(spec.Uses, used.ID)
	}
	for i, input := range cell.Inputs {
		s := sample{Name: input.Name, Text: asTyped.Replace(input.Text)}
		if input.Shape != cell.Shape {
			s.Shape = &input.Shape
		}
		if i < len(results) {
			r := results[i]
			s.Result = &storedResult{r.Status, r.Stdout, r.Stderr, r.Order, r.ExitCode, append([]run.Diagnostic{}, r.Diagnostics...), r.Value, r.Replayed}
		}
		spec.Samples = append(spec.Samples, s)
	}
	// An offline page can then show the input without loading the engine.
	if shape := cell.Inputs[0].Shape; cell.Trace && shape != "" {
		spec.Painting = new(run.Paint(run.PaintRequest{Shape: shape, Stdin: spec.Samples[0].Text, Lang: lang.Lang()}))
	}
	code := highlight("go", spec.Source)
	return &cellView{lang, spec, code, spec.Samples[0].Text, spec.Samples[0].Result, lang.twins(cell)}
}

func (c *cellView) Spec() (string, error) {
	data, err := json.Marshal(c.cellSpec)
	return string(data), err
}

func (c *cellView) HasInput() bool { return c.Stdin != "" || len(c.Samples) > 1 }

func (c *cellView) StdinLines() int { return strings.Count(c.Stdin, "\n") + 1 }

func (c *cellView) SampleNames() []string {
	var names []string
	for _, s := range c.Samples {
		switch {
		case s.Name != "":
			names = append(names, s.Name)
		case s.Text != "":
			names = append(names, c.T("cell.inlineInput"))
		default:
			names = append(names, c.T("cell.noInput"))
		}
	}
	return names
}

// OutputColumns is the longest stored line, from which the style sheet decides
// whether the output fits beside the input.
func (c *cellView) OutputColumns() int {
	columns := 0
	if c.Result != nil {
		for line := range strings.Lines(c.Result.Stdout) {
			columns = max(columns, utf8.RuneCountInString(line))
		}
	}
	return columns
}

func (c *cellView) Failed() bool { return c.Result != nil && c.Result.Status != run.OK }

func (c *cellView) Status() string {
	switch {
	case c.Result == nil:
		return c.T("cell.notRun")
	case !c.Failed():
		return c.T("cell.stored")
	case c.Result.Status == c.Expect:
		return c.T("cell.asExpected", "status", c.T("cell."+string(c.Expect)))
	}
	return c.T("cell." + string(c.Result.Status))
}
