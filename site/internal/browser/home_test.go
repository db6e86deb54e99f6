package browser

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp/kb"
)

func TestHomeMazePlaysAndIsPainted(t *testing.T) {
	t.Parallel()
	const reached, status = `document.querySelectorAll(".maze .reached").length`, `.maze [role="status"]`
	square := func(row, column int) string { return fmt.Sprintf(".maze g:nth-child(%d)", 13*row+column+1) }
	tab := NewTab(t)
	tab.Open(ServeBook(t) + "/en/index.html")
	tab.Wait(reached+" < 20", true)
	tab.WaitFor(".maze .on-route")

	tab.SystemTheme("light") // which also reduces motion
	reload(tab)
	built := Eval[string](tab, Element(status)+".textContent")
	tab.Wait(`"The shortest route takes " + `+Element(".maze g:last-child")+`.textContent + " moves."`, built)
	tab.Click(square(0, 1))
	tab.Press(kb.ArrowLeft + " " + kb.ArrowDown + " ") // the start stays open
	tab.WaitText(status, "No route is left. (1, 0) is a wall.")
	tab.Wait(reached, 1)
	tab.Click(`[data-action="restore"]`)
	tab.WaitText(status, built)
	for _, wall := range [][2]int{{0, 3}, {8, 11}} {
		tab.Click(square(wall[0], wall[1]))
	}
	tab.WaitText(status, "takes 20 moves")
	tab.Wait(`document.querySelectorAll(".maze .on-route").length`, 21)
	tab.Wait(`performance.getEntriesByType("resource").some(({name}) => name.includes("engine"))`, false)
}

func TestMapShowsNeedsAndProgress(t *testing.T) {
	t.Parallel()
	lesson := func(title, needs string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte("---\ntitle: " + title + "\nneeds: " + needs + "\n---\n\nText.\n")}
	}
	base := Serve(t, fstest.MapFS{
		"en/1-a.md": lesson("A", ""), "en/2-b.md": lesson("B", "a"), "en/3-c.md": lesson("C", "a"), "en/4-d.md": lesson("<D>", "b"), "en/words.md": lesson("W", ""),
	}).URL
	marked := func(selector string) string {
		return `[...document.querySelectorAll(".course-map li` + selector + `")].map(li => li.dataset.lesson).join("")`
	}
	tab := NewTab(t)
	tab.Open(base + "/en/index.html")
	tab.Wait(marked(""), "abcd")
	tab.Wait(marked("[data-next]"), "a")
	Eval[any](tab, Element(`.course-map [data-lesson="d"] a`)+".focus()")
	tab.Wait(marked(".lit"), "abd")
	tab.Click("a.start")
	tab.Wait(`Object.keys(localStorage).some(key => key.startsWith("mazebook:page"))`, true)
	tab.Open(base + "/en/index.html")
	tab.Wait(marked("[data-finished]"), "a")
	tab.Wait(marked("[data-next]"), "b")
	tab.WaitText("a.start", "B")
}

func TestSearchFindsTheNamesThatReadersKnow(t *testing.T) {
	t.Parallel()
	tab := NewTab(t)
	tab.Open(ServeBook(t) + "/ko/index.html")
	tab.Click(`[data-action="search"]`)
	for query, lesson := range map[string]string{
		"토마토": "multi-source", "숨바꼭질": "no-grid", "달이 차오른다 가자": "keys", "달이 차오른다, 가자.": "keys", "벽 부수고 이동하기": "break-a-wall",
		"인접 리스트": "graphs", "우선순위 큐": "dijkstra", "다익스트라": "dijkstra", "조합": "choose", "레벨": "bfs", "dx dy": "grid",
	} {
		tab.Replace("dialog input", query)
		tab.WaitText("dialog mark", strings.Fields(query)[0])
		tab.Wait(fmt.Sprintf(`[...document.querySelectorAll("dialog li")].slice(0, 3).some(li => li.outerHTML.includes("/%s.html"))`, lesson), true)
	}
}
