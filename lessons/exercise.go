package lessons

import (
	"maps"
	"slices"
	"strings"

	"github.com/mazebook/mazebook/lessons/internal/markdown"
	"github.com/mazebook/mazebook/lessons/run"
)

// An Exercise is what makes a cell a starter for the reader to finish.
type Exercise struct {
	// Problem judges the reader's program. Without one, the program must print
	// what Solution prints on each of the cell's inputs.
	Problem *Problem
	Hints   [][]Block // prose and listings, like Explanation
	// Solution has the cell's id, uses and inputs, and its own entry in Results.
	// It is nil only if there is a Problem.
	Solution    *Cell
	Explanation []Block
}

// readSolution gives the cell above a solution fence its solution.
func (r *fenceReader) readSolution(cell *Cell, code markdown.Code, options []string) {
	switch {
	case len(options) > 1:
		r.fault(code.Line, "a solution fence takes no other option: it has the uses and inputs of its cell")
	case cell == nil:
		r.fault(code.Line, "this solution follows no cell in its section")
	case cell.Exercise != nil:
		r.fault(code.Line, "cell %s already has a solution, at line %d", cell.ID, cell.Exercise.Solution.Line)
	default:
		cell.Exercise = &Exercise{Solution: &Cell{Line: code.Line, Source: code.Text, Expect: run.OK, solves: true}}
	}
}

// completeCell settles what needs all of a cell's fences.
func (r *fenceReader) completeCell(cell *Cell) {
	if cell.Problem != "" {
		r.setProblem(cell)
	}
	if len(cell.Inputs) == 0 {
		cell.Inputs = []Input{{}}
	}
	if cell.Exercise == nil || cell.Exercise.Solution == nil {
		return
	}
	solution := cell.Exercise.Solution
	solution.ID, solution.Uses, solution.Inputs, solution.broken = cell.ID, cell.Uses, cell.Inputs, cell.broken
	if cell.Problem != "" {
		return
	}
	if cell.output == nil {
		r.fault(cell.Line, "exercise %s needs problem=ID, or an output fence with what its solution prints", cell.ID)
	}
	solution.output, solution.outputLine, cell.output = cell.output, cell.outputLine, nil
}

func (r *fenceReader) setProblem(cell *Cell) {
	problem := r.problem(cell.Problem, r.page.Lang)
	if problem == nil {
		r.fault(cell.Line, "unknown problem %q; the problems are %s, and any folder problems/ID with NAME.in and NAME.out files",
			cell.Problem, strings.Join(slices.Sorted(maps.Keys(embeddedBook().Pairs)), ", "))
		return
	}
	if cell.Exercise == nil {
		cell.Exercise = &Exercise{}
	}
	cell.Exercise.Problem = problem
	if len(cell.Inputs) == 0 {
		cell.Inputs = problem.Samples
	}
}

func (r *fenceReader) addAdvice(e *Exercise, a aside) {
	d := r.page
	d.afterLinks = append(d.afterLinks, func() {
		if a.kind == hintAside {
			e.Hints = append(e.Hints, d.quoteBlocks(a.Quote))
		} else {
			e.Explanation = append(e.Explanation, d.quoteBlocks(a.Quote)...)
		}
	})
}

// solution returns c's solution, or nil if it has none.
func (c *Cell) solution() *Cell {
	if c.Exercise == nil {
		return nil
	}
	return c.Exercise.Solution
}

// Programs returns the page's cells, each followed by its solution if it has one.
func (p *Page) Programs() []*Cell {
	var programs []*Cell
	for _, cell := range p.Cells {
		if programs = append(programs, cell); cell.solution() != nil {
			programs = append(programs, cell.solution())
		}
	}
	return programs
}

// subject names a cell in a fault.
func (c *Cell) subject() string {
	if c.solves {
		return "the solution of cell " + c.ID
	}
	return "cell " + c.ID
}

// compareExercises checks what a cell has besides its code against its translation.
func (l *loader) compareExercises(file string, cell *Cell, twinFile string, twin *Cell) {
	switch a, b := cell.solution(), twin.solution(); {
	case cell.Problem != twin.Problem:
		l.Faults.add(file, cell.Line, "cell %s has another problem in %s:%d", cell.ID, twinFile, twin.Line)
	case (a == nil) != (b == nil):
		l.Faults.add(file, cell.Line, "cell %s has a solution in only one language; its twin is at %s:%d", cell.ID, twinFile, twin.Line)
	case a != nil:
		l.compareCells(file, a, twinFile, b)
	}
	if !slices.Equal(cell.outline(), twin.outline()) {
		l.Warnings.add(file, cell.Line, "cell %s has other hints or another prediction in %s:%d; keep their number, and the order of choices", cell.ID, twinFile, twin.Line)
	}
}

// outline is what a translation keeps of a cell's hints and prediction.
func (c *Cell) outline() []int {
	hints, choices, right := 0, -1, -1
	if c.Exercise != nil {
		hints = len(c.Exercise.Hints)
	}
	if p := c.Prediction; p != nil {
		choices, right = len(p.Choices), slices.IndexFunc(p.Choices, func(c Choice) bool { return c.Right })
	}
	return []int{hints, choices, right}
}
