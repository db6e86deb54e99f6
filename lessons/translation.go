package lessons

import "slices"

// compareTranslations checks each English page against its Korean twin.
func (l *loader) compareTranslations() {
	for _, ko := range l.drafts {
		en := l.targets["en/"+ko.Name+".html"]
		if ko.Lang != "ko" || en == nil || ko.unread || en.unread {
			continue
		}
		if ko.Number != en.Number {
			l.Warnings.add(en.File, 1, "%s has another number, so the two languages may be in different orders", ko.File)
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
	a, b := tokenize(cell.Source), tokenize(twin.Source)
	same := 0
	for same < min(len(a), len(b)) && a[same].text == b[same].text {
		same++
	}
	lineOf := func(c *Cell, tokens []codeToken) int {
		if len(tokens) == 0 {
			return c.Line
		}
		return c.Line + tokens[min(same, len(tokens)-1)].line
	}
	switch {
	case same < max(len(a), len(b)):
		l.Faults.add(file, lineOf(cell, a), "the code of %s differs from %s:%d; only comments may differ between the languages",
			cell.subject(), twinFile, lineOf(twin, b))
	case !cell.broken && !twin.broken && !slices.EqualFunc(cell.Uses, twin.Uses, func(x, y *Cell) bool { return x.ID == y.ID }):
		l.Faults.add(file, cell.Line, "the code of cell %s differs from %s:%d, which uses other cells", cell.ID, twinFile, twin.Line)
	}
}
