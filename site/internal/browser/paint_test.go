package browser

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func stdinOf(cell Cell) string { return Element(cell.Role("stdin")) + ".value" }

func TestPaintingRunsTheCellAgain(t *testing.T) {
	t.Parallel()
	tab := openSteps(t, "en")
	cell := tab.Cell("bfs")
	view := cell.Steps()
	view.Click("paint")
	view.Paint(1, 3, 5)
	tab.Wait(stdinOf(cell), "2 5\n10111\n11101\n")
	cell.WaitOutput("8\n")
	view.WaitBoards("1 # 5 6 7\n2 3 4 # 8")

	view.Paint(0, 0, 5)
	tab.WaitText(view.Root+" .paint-words", "stays as it is")
	tab.Press(kb.ArrowRight + " ")
	tab.Wait(stdinOf(cell), "2 5\n11111\n11101\n")
	tab.WaitText(view.Root+" .paint-words", "(0, 1): Floor")
	tab.Press(kb.ArrowDown, chromedp.ModifierShift)
	tab.Wait(stdinOf(cell), "2 5\n11111\n10101\n")

	tab.Replace(cell.Role("stdin"), "3 3\n111\n111\n111\n")
	view.WaitBoards("1 2 3\n2 3 4\n3 4 5")

	// A finger drags a wall across the middle row.
	Call(tab, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true})
	box := Eval[[3]float64](tab, `(canvas => {
		canvas.scrollIntoView({block: "center"});
		return (r => [r.x, r.y + r.height / 2, r.width])(canvas.getBoundingClientRect());
	})(`+Element(view.Root+" .paint canvas")+")")
	for _, touch := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: box[0] + 10, Y: box[1]}}},
		{Type: "touchMove", TouchPoints: []*input.TouchPoint{{X: box[0] + box[2] - 10, Y: box[1]}}},
		{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		Call(tab, input.DispatchTouchEvent, touch)
	}
	tab.Wait(stdinOf(cell), "3 3\n111\n000\n111\n")
	view.WaitWords("no goal is marked")
}

func TestPaintingKeepsEachFormat(t *testing.T) {
	t.Parallel()
	tab := openSteps(t, "en")
	cell := tab.Cell("sum")
	view := cell.Steps()
	cell.Click("watch")
	cell.Click("input")
	tab.Replace(cell.Role("stdin"), "1 2\n0 1")
	view.Click("paint")

	open7 := strings.Repeat("0 0 0 0 0 0 0\n", 7)
	for _, c := range []struct {
		before, tool   string
		row, col, cols int
		after          string
	}{
		{open7, "wall", 0, 1, 7, strings.Replace(open7, "0 0", "0 1", 1)},
		{"2 2\n00\n00\n", "wall", 0, 1, 2, "2 2\n01\n00\n"},
		{"2 2\n01\n11\n", "wall", 1, 1, 2, "2 2\n01\n10\n"},
		{"2 2\n1 0\n-1 0\n", "start", 1, 1, 2, "2 2\n1 0\n-1 1\n"},
		{"1 4\n0..1\n", "key", 0, 1, 4, "1 4\n0a.1\n"},
		{"1 4\n0b.1\n", "door", 0, 2, 4, "1 4\n0bA1\n"},
		{"1 4\n0.#1\n", "start", 0, 2, 4, "1 4\n..01\n"},
		{"1 4\n0..1\n", "goal", 0, 1, 4, "1 4\n01.1\n"},
		{"2\n4\n0 0\n3 3\n5\n1 1\n2 2\n", "goal", 1, 2, 4, "2\n4\n0 0\n1 2\n5\n1 1\n2 2\n"},
	} {
		tab.Replace(cell.Role("stdin"), c.before)
		tab.Click(view.Root + ` [data-tool="` + c.tool + `"]`)
		view.Paint(c.row, c.col, c.cols)
		tab.Wait(stdinOf(cell), c.after)
	}
	tab.Replace(cell.Role("stdin"), "2 2\n1")
	tab.WaitText(view.Root+" .paint-words", "not a grid")
}

func TestRandomMazesHaveARoute(t *testing.T) {
	t.Parallel()
	tab := openSteps(t, "en")
	for _, id := range []string{"bfs", "keys"} {
		cell := tab.Cell(id)
		view := cell.Steps()
		view.Click("paint")
		for _, size := range [][2]string{{"2", "2"}, {"8", "11"}} {
			for i, role := range []string{"rows", "cols"} {
				tab.Replace(cell.Role(role), size[i])
				tab.Press(kb.Enter)
			}
			view.Click("random")
			tab.Wait(stdinOf(cell)+`.split("\n")[0]`, size[0]+" "+size[1])
			cell.Run("ok")
			view.WaitWords("It reached the goal")
		}
	}
}
