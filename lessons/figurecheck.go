package lessons

import (
	"fmt"

	"github.com/mazebook/mazebook/lessons/run"
)

// What a page can hold and a reader can make out.
const (
	maxFigureSide   = 100
	maxFigureLayers = 12
	maxFigureCells  = maxFigureSide * maxFigureSide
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
		a, b := f.Panels[0].Search(results), f.Panels[1].Search(results)
		if a.Rows != b.Rows || a.Cols != b.Cols {
			faults.add(file, f.line, "this figure cannot compare a %dx%d board with a %dx%d one", a.Rows, a.Cols, b.Rows, b.Cols)
		}
	}
	return faults
}

func panelProblem(f *Figure, panel Panel, results Results) string {
	res := results[panel.Cell][0]
	if res.Status != run.OK && res.Status != panel.Cell.Expect {
		_, cause := causeOf(panel.Cell, res)
		return fmt.Sprintf("ended with %s on the figure's input%s", res.Status, cause)
	}
	if res.Trace == nil || len(res.Trace.Scene.Searches) == 0 {
		return "marks no grid and takes nothing from a queue"
	}
	searches, s := res.Trace.Scene.Searches, panel.Search(results)
	if s == nil {
		return fmt.Sprintf("has no search %d, only %d", panel.search, len(searches))
	}
	steps := 0
	for _, e := range s.Events {
		if s.BeginsStep(e) {
			steps++
		}
	}
	layers := len(s.Layers)
	if f.Show == "maze" {
		layers = 1
	}
	switch {
	case f.Step > steps:
		return fmt.Sprintf("has no step %d, only %d", f.Step, steps)
	case res.Trace.Truncated && s == &searches[len(searches)-1] && f.Show != "maze" && (f.Step == AtEnd || f.Step == steps):
		return "runs too long to be traced to its end; use a smaller input or an earlier step"
	case max(s.Rows, s.Cols) > maxFigureSide || layers > maxFigureLayers || s.Rows*s.Cols*layers > maxFigureCells:
		return fmt.Sprintf("fills %d layers of %dx%d; a figure holds %d layers, a side of %d and %d cells in all",
			layers, s.Rows, s.Cols, maxFigureLayers, maxFigureSide, maxFigureCells)
	}
	return ""
}
