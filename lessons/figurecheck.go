package lessons

import (
	"fmt"
	"slices"

	"github.com/mazebook/mazebook/lessons/run"
)

// What a page can hold and a reader can make out.
const (
	maxFigureSide   = 100
	maxFigureLayers = 12
	maxFigureCells  = maxFigureSide * maxFigureSide
	maxFigureNodes  = 60
	maxFigureEdges  = 200
)

// checkFigure says why the runs of a figure's cells cannot be drawn as asked.
func checkFigure(file string, f *Figure, results Results) (faults Faults) {
	for _, panel := range f.Panels {
		if failsToCompile(panel.original, results) {
			return nil // the cell itself has that fault
		}
		if problem := panelProblem(f, panel, results); problem != "" {
			faults.add(file, f.line, "this figure cannot be drawn: cell %s %s", panel.Cell.ID, problem)
			return faults
		}
	}
	if len(f.Panels) == 2 {
		a, b := f.Panels[0].shown(results), f.Panels[1].shown(results)
		if a.String() != b.String() {
			faults.add(file, f.line, "this figure cannot compare %s with %s", a, b)
		} else if a.graph != nil && !slices.Equal(a.graph.Nodes, b.graph.Nodes) {
			faults.add(file, f.line, "this figure cannot compare graphs whose nodes differ: %v and %v", a.graph.Nodes, b.graph.Nodes)
		}
	}
	return faults
}

func (s anySearch) String() string {
	if s.graph != nil {
		return fmt.Sprintf("a graph of %d nodes", len(s.graph.Nodes))
	}
	return fmt.Sprintf("a %dx%d board", s.board.Rows, s.board.Cols)
}

func (s anySearch) steps() int {
	if s.graph != nil {
		return countFunc(s.graph.Events, s.graph.BeginsStep)
	}
	return countFunc(s.board.Events, s.board.BeginsStep)
}

func countFunc[T any](items []T, counts func(T) bool) (n int) {
	for _, item := range items {
		if counts(item) {
			n++
		}
	}
	return n
}

func panelProblem(f *Figure, panel Panel, results Results) string {
	res := results[panel.Cell][0]
	if res.Status != run.OK && res.Status != panel.Cell.Expect {
		_, cause := causeOf(panel.Cell, res)
		return fmt.Sprintf("ended with %s on the figure's input%s", res.Status, cause)
	}
	all := panel.searches(results)
	if len(all) == 0 {
		return "marks no grid or graph and takes nothing from a queue"
	}
	if panel.search > len(all) {
		return fmt.Sprintf("has no search %d, only %d", panel.search, len(all))
	}
	s := panel.shown(results)
	steps, isLast := s.steps(), s.from == all[len(all)-1].from
	switch {
	case f.Step > steps:
		return fmt.Sprintf("has no step %d, only %d", f.Step, steps)
	case res.Trace.Truncated && isLast && f.Show != "maze" && (f.Step == AtEnd || f.Step == steps):
		return "runs too long to be traced to its end; use a smaller input or an earlier step"
	case s.graph != nil:
		return graphProblem(s.graph)
	}
	return boardProblem(s.board, f.Show == "maze")
}

func graphProblem(g *run.Graph) string {
	if len(g.Nodes) > maxFigureNodes || len(g.Edges) > maxFigureEdges {
		return fmt.Sprintf("searches a graph of %d nodes and %d edges; a figure holds %d nodes and %d edges",
			len(g.Nodes), len(g.Edges), maxFigureNodes, maxFigureEdges)
	}
	return ""
}

func boardProblem(s *run.Search, bare bool) string {
	layers := len(s.Layers)
	if bare || s.Floors != nil {
		layers = max(1, len(s.Floors))
	}
	if max(s.Rows, s.Cols) > maxFigureSide || layers > maxFigureLayers || s.Rows*s.Cols*layers > maxFigureCells {
		return fmt.Sprintf("fills %d layers of %dx%d; a figure holds %d layers, a side of %d and %d cells in all",
			layers, s.Rows, s.Cols, maxFigureLayers, maxFigureSide, maxFigureCells)
	}
	return ""
}
