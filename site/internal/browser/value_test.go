package browser

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var valueLesson = &fstest.MapFile{Data: []byte(strings.ReplaceAll(`# Values

'''go id=make above
dist := [][]int{{0, 1, -1}, {1, 2, 13}}
'''

'''go id=change above
dist[0][2] = 7
dist
'''

'''go id=structs
type step struct{ name string; cost float64 }
append(make([]step, 0), slices.Repeat([]step{{"<b>north</b>", 1.5}}, 70)...)
'''

'''go id=map
map[string]int{"b": 2, "a": 10}
'''

'''go id=lines show=chart
fmt.Println("n bfs dfs")
for n := 1; n <= 8; n++ {
	fmt.Println(n*10, n*n*100, n*n*n*30)
}
'''

'''go id=bars show=chart
fmt.Println("way steps\nbreadth-first 15\ndepth-first 41\nbackwards -9")
'''

'''go id=table show=table
fmt.Println("way steps\nbfs 15\ndfs 41")
'''

'''go id=solve call=solution
func solution(maps [][]int) int {
	n, m := len(maps), len(maps[0])
	dist := make([][]int, n)
	for r := range dist {
		dist[r] = make([]int, m)
	}
	dist[0][0] = 1
	for queue := []image.Point{{}}; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		for _, d := range []image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			if q := p.Add(d); q.In(image.Rect(0, 0, m, n)) && maps[q.Y][q.X] == 1 && dist[q.Y][q.X] == 0 {
				dist[q.Y][q.X] = dist[p.Y][p.X] + 1
				queue = append(queue, q)
			}
		}
	}
	return dist[n-1][m-1]
}
'''

'''input
[[1,0,1,1,1],[1,0,1,0,1],[1,0,1,1,1],[1,1,1,0,1],[0,0,0,0,1]]
'''
`, "'''", "```"))}

var valueBook = fstest.MapFS{"en/01-values.md": valueLesson, "ko/01-values.md": valueLesson}

// waitTable waits for a cell's first rows, with spaces between items and a bar between rows.
func (c Cell) waitTable(rows string) {
	c.tab.t.Helper()
	c.tab.Wait("[..."+Element(c.Role("output")+" table")+`.rows].slice(0, 3).map(row => [...row.cells].map(item => item.textContent).join(" ")).join("|")`, rows)
}

func TestValuesAndChartsInALesson(t *testing.T) {
	t.Parallel()
	a := NewAuditor(t)
	tab := a.Tab
	tab.Open(Serve(t, valueBook).URL + "/en/values.html")
	change, solve := tab.Cell("change"), tab.Cell("solve")
	change.waitTable(" 0 1 2|0 0 1 7|1 1 2 13")
	change.WaitStale(false)
	tab.Cell("structs").waitTable(" name cost|0 <b>north</b> 1.5|1 <b>north</b> 1.5")
	tab.WaitText(tab.Cell("structs").Role("value"), "The first 50 of 70 rows")
	tab.Cell("map").waitTable("key value|a 10|b 2")
	tab.Cell("table").waitTable("way steps|bfs 15|dfs 41")
	tab.Wait(Element(tab.Cell("lines").Role("output"))+`.querySelectorAll("circle").length`, 16)
	tab.Wait(`[...`+Element(tab.Cell("bars").Role("output"))+`.querySelectorAll(".chart-bars rect")].map(bar => bar.getAttribute("width"))`, []string{"30%", "82%", "18%"})
	solve.WaitOutput("11\n")
	a.audit("main")

	tab.Cell("make").Edit("dist := [][]int{{5, 6, 0}}")
	change.WaitStale(true)
	change.Run("ok")
	change.waitTable(" 0 1 2|0 5 6 7")

	solve.Click("watch")
	solve.WaitStatus("ok")
	tab.WaitText(solve.Role("steps"), "1 # 9 10 11\n2 # 8 # 10")
}

func TestANotebookOffersACallAndKeepsIt(t *testing.T) {
	t.Parallel()
	tab := openNotebook(t)
	cell := tab.Cell("c1")
	cell.Edit("func solution(n int, s string) []string { return []string{s[:n]} }")
	cell.Click("call")
	tab.Insert("2\n\"maze\"")
	cell.Run("ok")
	cell.WaitOutput("[\"ma\"]\n")
	Run(tab, chromedp.Reload())
	tab.WaitText(cell.Role("call"), "Run calls solution(n int, s string)")
	cell.Run("ok")
	cell.Click("call")
	cell.WaitStale(true)
}

func TestTheEditorCompletesAndUnderlines(t *testing.T) {
	t.Parallel()
	needCodeMirror(t)
	const list = ".cm-tooltip-autocomplete"
	tab := openNotebook(t)
	tab.WaitFor(".cm-content")
	tab.typeCells("type point struct{ row, col int }\nstart := point{1, 2}")
	cell := tab.Cell("c2")
	tab.Wait("typeof mazebookAssist", "function")
	tab.Press("start.")
	tab.WaitText(list, "rowint")
	tab.Press(kb.Escape)
	tab.WaitGone(list)
	tab.Press("c")
	tab.Wait(Element(list)+".textContent", "colint")
	Eval[any](tab, "void setTimeout(() => window.settled = true, 100)") // CodeMirror ignores a key just as the list opens
	tab.Wait("window.settled", true)
	tab.Press(kb.Tab)
	cell.WaitSource("start.col")

	// An error that arrives in the midst of a syllable waits for its end.
	tab.Insert(" + ")
	for _, text := range []string{"ㅁ", "미"} {
		Call(tab, input.ImeSetComposition, input.ImeSetCompositionParams{Text: text, SelectionStart: 1, SelectionEnd: 1})
	}
	Eval[any](tab, "void setTimeout(() => window.settled = 2, 1000)")
	tab.Wait("window.settled", 2)
	tab.Wait(`document.querySelector(".cm-lintRange")?.textContent === "미"`, false)
	Call(tab, input.ImeSetComposition, input.ImeSetCompositionParams{Text: "밀", SelectionStart: 1, SelectionEnd: 1})
	tab.Insert("밀")
	cell.WaitSource("start.col + 밀")
	tab.WaitText(".cm-lintRange-error", "밀")

	tab.Cell("c1").Edit("start, 밀 := struct{ col int }{2}, 5")
	tab.WaitGone(".cm-lintRange")
	cell.Run("ok")
	tab.WaitText(cell.Role("value")+" pre", "7")
}
