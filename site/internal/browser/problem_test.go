package browser

import (
	"strings"
	"testing"
	"testing/fstest"
)

// lastEdge is wrong where two edges join the same nodes, and cheapestEdge is right.
const (
	lastEdge = `var n, m int
fmt.Scan(&n, &m)
best := -1
for range m {
	var a, b, w int
	fmt.Scan(&a, &b, &w)
	if a == 1 && b == n { best = w }
}
fmt.Println(best)`
	ownPanel = `[data-role="own-problem"]`
)

var cheapestEdge = strings.Replace(lastEdge, "b == n", "b == n && (best < 0 || w < best)", 1)

// writeProblem gives the first cell of an empty notebook a wrong program, a sample and a reference.
func (tab *Tab) writeProblem() Cell {
	tab.t.Helper()
	cell := tab.Cell("c1")
	tab.WaitFor(cell.Field())
	cell.Edit(lastEdge)
	tab.Replace(cell.Role("case-stdin"), "3 2\n1 2 5\n1 3 4")
	tab.Replace(cell.Role("case-want"), "4")
	tab.Wait(Element(cell.Role("problem-shape"))+".value", "N:1..10 M:1..10\nedges M nodes=1..N weight=1..10")
	tab.WaitFor(cell.Role("made-inputs") + " pre")
	Eval[any](tab, `(select => { select.value = "+"; select.dispatchEvent(new Event("change")) })(`+Element(cell.Role("reference"))+")")
	tab.WaitFor(tab.Cell("c2").Field())
	tab.Cell("c2").Edit(cheapestEdge)
	return cell
}

func TestACellIsJudgedOnTheReadersProblem(t *testing.T) {
	t.Parallel()
	a := NewAuditor(t)
	tab := a.Tab
	tab.Open(Serve(t, practice).URL + "/en/problems.html")
	tab.Click(".problem-back")
	tab.Click(`[data-role="own"]`)
	cell := tab.writeProblem()

	tab.Replace(cell.Role("problem-shape"), "N:2..10 M:1..10\nedges M nodes=1..N weight=1..4 directed")
	tab.WaitText(cell.Role("shape-status"), "Input 1 does not fit: line 2, word 3")
	tab.Replace(cell.Role("problem-shape"), "N:2..10 M:1..10\nedges M nodes=1..N weight=1..9 directed")
	tab.WaitText(cell.Role("shape-status"), "Every sample fits")
	cell.submit("wrong_answer")
	const smallest = "2 2\n1 2 1\n1 2 2\n"
	tab.Wait(Element(cell.Role("input"))+".textContent", smallest)
	tab.WaitFor(cell.Role("counterexample") + " svg .edge polygon")
	a.audit(cell.Root)
	cell.Click("watch-failure")
	cell.waitInput(smallest)
	cell.WaitOutput("2\n")
	tab.WaitFor(cell.Role("steps") + ` [type="range"]`)

	tab.Cell("c2").Edit("fmt.Println(0)")
	tab.WaitText(cell.Role("verdict"), "Submit again")
	cell.submit("problem_error")
	tab.WaitText(cell.Role("fault"), `The reference does not print the answer of case "1"`)
	tab.Cell("c2").Edit(cheapestEdge)
	cell.Edit(cheapestEdge)
	cell.submit("accepted")
	tab.WaitText(cell.Role("tried"), "proves nothing")
}

func TestAFunctionIsJudgedOnItsArguments(t *testing.T) {
	t.Parallel()
	tab := openNotebook(t)
	cell := tab.Cell("c1")
	cell.Click("own-problem")
	tab.Replace(cell.Role("case-stdin"), "[1, 2]")
	tab.Replace(cell.Role("case-want"), "2")
	cell.Edit("func solution(a []int) int { return a[0] }")
	tab.Wait(Element(cell.Role("problem-shape"))+".value", "call solution(list)\nN:1..10\nlist N 1..10")
	cell.submit("wrong_answer")
	cell.Click("watch-failure")
	cell.WaitOutput("1\n")
}

func TestTheReadersProblemIsKept(t *testing.T) {
	t.Parallel()
	tab := openNotebook(t)
	tab.Cell("c1").Click("own-problem")
	cell := tab.writeProblem()
	isWhole := func() {
		t.Helper()
		tab.WaitText(cell.Root+" "+ownPanel, "samples: 1")
		if !Eval[bool](tab, Element(ownPanel)+".open") {
			tab.Click(ownPanel + " summary")
		}
		tab.Wait(Element(cell.Role("case-want"))+".value", "4")
		tab.Wait(Element(cell.Role("reference"))+".value", "c2")
		tab.WaitText(cell.Role("shape-status"), "a guess")
	}
	cell.Click("remove-problem")
	tab.waitHidden(ownPanel)
	reload(tab)
	tab.Click(cell.Role("earlier") + " summary")
	cell.Click("restore")
	isWhole()
	cell.WaitSource(lastEdge)

	lesson := download(t, tab, action("export-markdown"), "notebook.md")
	for name, text := range map[string]string{"a.md": lesson, "a.ipynb": download(t, tab, action("export-ipynb"), "notebook.ipynb")} {
		tab.openNotebookFile(name, text)
		tab.WaitText(`[data-role="toast"]`, name)
		isWhole()
	}
	load(t, fstest.MapFS{"en/a.md": {Data: []byte(lesson)}})
	tab.Click(action("share-notebook"))
	tab.WaitFor("dialog input")
	link := Eval[string](tab, Element("dialog input")+".value")
	tab = NewTab(t)
	tab.Open(link)
	cell = tab.Cell("c1")
	isWhole()
	tab.Wait("localStorage.length", 0)
}

func TestTheProblemsPageShowsOneAtATimeAndKeepsOldWork(t *testing.T) {
	t.Parallel()
	tab := NewTab(t)
	tab.Open(ServeBook(t) + "/en/problems.html")
	Eval[any](tab, `localStorage.setItem("mazebook:cell:" + JSON.stringify([JSON.parse(document.body.dataset.catalog).book, "problems", "problem-keys"]),
		JSON.stringify({version: 1, draft: {source: "// mine", base: "old"}, earlier: [], solved: 1}))`)
	reload(tab)
	const keys = `[data-for="keys"]`
	tab.WaitFor(keys + `[data-progress="solved"] canvas`)
	tab.WaitText(keys, "Hard")
	cell := tab.Cell("problem-keys")
	tab.waitHidden(cell.Root)
	tab.Click(keys)
	cell.WaitSource("// mine")
	tab.Wait(`[...document.querySelectorAll("[data-cell]")].filter(cell => cell.checkVisibility()).length`, 1)
	tab.WaitGone(cell.Role("changed"))
	tab.Click(action("language"))
	tab.Wait(`document.documentElement.lang + `+Element(cell.Root)+`?.checkVisibility()`, "kotrue")
	tab.Click("#keys .problem-back")
	tab.waitHidden(cell.Root)
}
