package browser

import "fmt"

// A Cell drives one cell of the open page through its data attributes.
type Cell struct {
	tab *Tab
	// Root selects the cell's element.
	Root string
}

// Cell returns the cell with this id.
func (tab *Tab) Cell(id string) Cell { return Cell{tab, fmt.Sprintf("[data-cell=%q]", id)} }

// Role selects a part of the cell, such as "stdin".
func (c Cell) Role(role string) string { return fmt.Sprintf("%s [data-role=%q]", c.Root, role) }

// Field selects what takes the typing, in either editor.
func (c Cell) Field() string { return c.Role("editor") + " :is(.cm-content, textarea)" }

// Click presses a button, such as "run".
func (c Cell) Click(action string) {
	c.tab.t.Helper()
	c.tab.Click(fmt.Sprintf("%s button[data-action=%q]", c.Root, action))
}

// Edit replaces the cell's code as a reader would.
func (c Cell) Edit(source string) {
	c.tab.t.Helper()
	c.tab.WaitFor(c.Field())
	c.tab.Replace(c.Role("editor"), source)
}

// Run presses Run and waits for the run to end with status.
func (c Cell) Run(status string) {
	c.tab.t.Helper()
	c.Click("run")
	c.WaitStatus(status)
}

// WaitStatus waits for the cell's data-status.
func (c Cell) WaitStatus(status string) {
	c.tab.t.Helper()
	c.tab.Wait(Element(c.Root)+".dataset.status", status)
}

// WaitOutput waits until the output is exactly text.
func (c Cell) WaitOutput(text string) {
	c.tab.t.Helper()
	c.tab.Wait(Element(c.Role("output"))+".textContent", text)
}

// WaitSource waits until the editor shows exactly source. CodeMirror draws only
// the lines near the screen, so this suits short cells.
func (c Cell) WaitSource(source string) {
	c.tab.t.Helper()
	c.tab.Wait(`(field => field.value ?? [...field.querySelectorAll(".cm-line")].map(line => line.textContent).join("\n"))(`+
		Element(c.Field())+")", source)
}

// WaitStale waits until the output is, or is not, shown as stale.
func (c Cell) WaitStale(stale bool) {
	c.tab.t.Helper()
	c.tab.Wait(Element(c.Root)+`.hasAttribute("data-stale")`, stale)
}

// WaitMarked waits until exactly these lines carry a mark of this kind.
func (c Cell) WaitMarked(kind string, lines ...int) {
	c.tab.t.Helper()
	c.tab.Wait(fmt.Sprintf(`[...%s.querySelectorAll(".cm-line, .line")].flatMap((line, i) => line.matches(".mark-%s") ? [i + 1] : [])`,
		Element(c.Role("editor")), kind), append([]int{}, lines...))
}
