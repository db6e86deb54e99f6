package lessons

import (
	"slices"

	"github.com/mazebook/mazebook/lessons/internal/gocode"
)

// compareTranslations checks each English page against its Korean twin.
func (l *loader) compareTranslations() {
	for _, ko := range l.drafts {
		en := l.targets["en/"+ko.Name+".html"]
		if ko.Lang != "ko" || en == nil || ko.unread || en.unread {
			continue
		}
		if ko.Part != en.Part {
			l.Warnings.add(en.File, 1, "%s is in another part; give the two folders the same number", ko.File)
		} else if ko.Number != en.Number {
			l.Warnings.add(en.File, 1, "%s has another number, so the two languages may be in different orders", ko.File)
		}
		if !slices.Equal(ko.Needs, en.Needs) {
			l.Warnings.add(en.File, 1, "%s needs other lessons, so the two languages have different maps", ko.File)
		}
		if len(ko.Headings) != len(en.Headings) {
			l.Warnings.add(en.File, 1, "this page has %d headings and %s has %d, so the language switch may lose the reader's place",
				len(en.Headings), ko.File, len(ko.Headings))
		}
		koCells, enCells := cellsByID(ko.Page), cellsByID(en.Page)
		l.warnOfLoneCells(ko.Page, en.File, enCells)
		l.warnOfLoneCells(en.Page, ko.File, koCells)
		for _, cell := range en.Cells {
			if twin := koCells[cell.ID]; twin != nil && enCells[cell.ID] == cell {
				l.compareCells(en.File, cell, ko.File, twin)
				l.compareExercises(en.File, cell, ko.File, twin)
			}
		}
	}
}

// cellsByID keeps the first cell of a repeated id.
func cellsByID(p *Page) map[string]*Cell {
	cells := map[string]*Cell{}
	for _, cell := range slices.Backward(p.Cells) {
		cells[cell.ID] = cell
	}
	return cells
}

func (l *loader) warnOfLoneCells(p *Page, otherFile string, others map[string]*Cell) {
	for _, cell := range p.Cells {
		if others[cell.ID] == nil {
			l.Warnings.add(p.File, cell.Line, "%s has no cell with this one's id or, without an id, its code", otherFile)
		}
	}
}

func (l *loader) compareCells(file string, cell *Cell, twinFile string, twin *Cell) {
	switch line, twinLine, differ := gocode.FirstDifference(cell.Source, twin.Source); {
	case differ:
		l.Faults.add(file, cell.Line+line, "the code of %s differs from %s:%d; only comments may differ between the languages",
			cell.subject(), twinFile, twin.Line+twinLine)
	case !cell.broken && !twin.broken && !cell.Above && !slices.EqualFunc(cell.Uses, twin.Uses, func(x, y *Cell) bool { return x.ID == y.ID }):
		l.Faults.add(file, cell.Line, "the code of cell %s differs from %s:%d, which uses other cells", cell.ID, twinFile, twin.Line)
	case cell.Above != twin.Above || cell.Call != twin.Call || cell.Show != twin.Show:
		l.Faults.add(file, cell.Line, "cell %s has another above, call or show in %s:%d", cell.ID, twinFile, twin.Line)
	case cell.shapeName != twin.shapeName:
		l.Faults.add(file, cell.Line, "cell %s has another shape in %s:%d", cell.ID, twinFile, twin.Line)
	}
	if !slices.Equal(cell.twinLangs(), twin.twinLangs()) {
		l.Warnings.add(file, cell.Line, "%s has twins in other languages in %s:%d", cell.subject(), twinFile, twin.Line)
	}
}

// compareExercises checks what a cell has besides its code against its translation.
func (l *loader) compareExercises(file string, cell *Cell, twinFile string, twin *Cell) {
	switch a, b := cell.solution(), twin.solution(); {
	case cell.problem != twin.problem:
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
