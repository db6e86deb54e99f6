package lessons

import (
	"crypto/sha256"
	"fmt"

	"github.com/mazebook/mazebook/lessons/internal/gocode"
	"github.com/mazebook/mazebook/lessons/internal/printed"
	"github.com/mazebook/mazebook/lessons/run"
)

// A Cell is Go code that the reader can edit and run.
type Cell struct {
	ID     string
	Line   int // of the opening fence
	Source string
	// Uses holds the cells that this one names and those that they use, in the
	// page's order.
	Uses []*Cell
	// Above makes the cell run as in a notebook. Uses then has every earlier cell.
	Above bool
	// Call names the function to call in place of main, or is empty.
	Call string
	// Show is "table" or "chart" to draw the columns that the cell prints, or empty.
	Show string
	// Inputs is never empty: a cell with no input has one with no name or text.
	Inputs []Input
	// Shape is the text of the shape of an input that the reader types, or "".
	Shape string
	// Expect is the status of the run on the first input, run.OK by default.
	Expect run.Status
	// Trace asks for the step view to be open from the start.
	Trace bool
	// Exercise and Prediction are nil for most cells, and never both set.
	Exercise   *Exercise
	Prediction *Prediction
	// Twins has the same program in other languages. Those of an exercise are its solution's.
	Twins []*Twin

	problem    string  // the id in the fence, which may be unknown
	shapeName  string  // likewise
	output     *string // what the output fence pins, if there is one
	outputLine int
	drawn      bool // is a figure's copy, which runs with a trace
	solves     bool // is an exercise's solution
	answer     printed.Place
	broken     bool // has a fault that would make a run meaningless
}

// Request returns the request that runs c, as written, on stdin.
func (c *Cell) Request(stdin string) run.Request {
	req := run.Request{Source: c.Source, Stdin: stdin, Shape: c.shapeOf(stdin), Trace: c.drawn, Call: c.Call}
	for _, used := range c.Uses {
		req.Uses = append(req.Uses, run.Cell{ID: used.ID, Source: used.Source})
	}
	if c.Above {
		req.Above, req.Uses = append([]run.Cell{}, req.Uses...), nil
	}
	return req
}

// Fingerprint is equal for two cells whose code differs only in comments and
// layout, as translations do. Readers' edits are stored with it, to tell when
// the lesson's code has changed, so it is the same in every release.
func (c *Cell) Fingerprint() string {
	sum := sha256.Sum256([]byte(gocode.Bare(c.Source)))
	return fmt.Sprintf("%x", sum[:8])
}

// subject names a cell in a fault.
func (c *Cell) subject() string {
	if c.solves {
		return "the solution of cell " + c.ID
	}
	return "cell " + c.ID
}

// An Input is a text for a cell's standard input.
type Input struct {
	// Name is a sample's, such as "maze/classic-4x6", or empty for an input fence.
	Name string
	Text string
	// Shape is the text of the shape that says what Text means, or "".
	Shape string
}
