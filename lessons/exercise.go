package lessons

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/mazebook/mazebook/lessons/internal/folder"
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
	if cell.problem != "" {
		r.setProblem(cell)
	}
	if len(cell.Inputs) == 0 {
		cell.Inputs = []Input{{}}
	}
	r.settleShape(cell)
	if cell.Exercise == nil || cell.Exercise.Solution == nil {
		return
	}
	solution := cell.Exercise.Solution
	solution.ID, solution.Uses, solution.Inputs, solution.broken = cell.ID, cell.Uses, cell.Inputs, cell.broken
	solution.Shape, solution.Above, solution.Call = cell.Shape, cell.Above, cell.Call
	if cell.problem != "" {
		return
	}
	if cell.output == nil {
		r.fault(cell.Line, "exercise %s needs problem=ID, or an output fence with what its solution prints", cell.ID)
	}
	solution.output, solution.outputLine, cell.output = cell.output, cell.outputLine, nil
}

func (r *fenceReader) setProblem(cell *Cell) {
	problem := r.problem(cell.problem, r.page.Lang)
	if problem == nil {
		r.fault(cell.Line, "unknown problem %q; the problems are %s, and any folder problems/ID with NAME.in and NAME.out files",
			cell.problem, strings.Join(slices.Sorted(maps.Keys(folder.BuiltInPairs())), ", "))
		return
	}
	if cell.Exercise == nil {
		cell.Exercise = &Exercise{}
	}
	cell.Exercise.Problem, cell.Call = problem, cmp.Or(cell.Call, problem.Rules.Call())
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
