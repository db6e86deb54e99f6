package browser

import (
	"fmt"

	"github.com/chromedp/chromedp"
)

// Steps drives a cell's step view, or a race.
type Steps struct {
	tab *Tab
	// Root selects the view's element.
	Root string
}

// Steps returns the cell's step view.
func (c Cell) Steps() Steps { return Steps{c.tab, c.Role("steps")} }

// Race returns the page's first race.
func (tab *Tab) Race() Steps { return Steps{tab, "[data-race]"} }

// Click presses buttons in turn, such as "forward".
func (s Steps) Click(actions ...string) {
	s.tab.t.Helper()
	for _, action := range actions {
		s.tab.Click(fmt.Sprintf("%s button[data-action=%q]", s.Root, action))
	}
}

// WaitWords waits until the step's description contains part.
func (s Steps) WaitWords(part string) {
	s.tab.t.Helper()
	s.tab.WaitText(s.Root+` [data-role="words"]`, part)
}

// WaitBoards waits until the boards shown are these, as a screen reader gets them.
func (s Steps) WaitBoards(boards ...string) {
	s.tab.t.Helper()
	s.WaitAll("canvas", boards...)
}

// WaitAll waits until the shown elements that match selector have exactly these texts.
func (s Steps) WaitAll(selector string, texts ...string) {
	s.tab.t.Helper()
	s.tab.Wait(fmt.Sprintf(`[...%s.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.textContent.trim())`,
		Element(s.Root), selector), append([]string{}, texts...))
}

// WaitPainter waits until the painter has the engine's answer about the input.
func (s Steps) WaitPainter() {
	s.tab.t.Helper()
	s.tab.WaitFor(s.Root + ` .paint[aria-busy="false"] canvas`)
}

// Paint clicks a cell of the painter's board, which has cols columns.
func (s Steps) Paint(row, col, cols int) {
	s.tab.t.Helper()
	at := s.PaintedCell(row, col, cols)
	Run(s.tab, chromedp.MouseClickXY(at[0], at[1]))
}

// PaintedCell scrolls to the painter's board, and returns where in the window a cell is.
func (s Steps) PaintedCell(row, col, cols int) [2]float64 {
	s.tab.t.Helper()
	s.WaitPainter()
	return Eval[[2]float64](s.tab, fmt.Sprintf(`(canvas => {
		canvas.scrollIntoView({block: "center"});
		const box = canvas.getBoundingClientRect(), side = box.width / %d;
		return [box.x + (%d + 0.5) * side, box.y + (%d + 0.5) * side];
	})(%s)`, cols, col, row, Element(s.Root+" .paint canvas")))
}
