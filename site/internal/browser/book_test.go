package browser

import "testing"

func TestEditedCellSolvesTheMaze(t *testing.T) {
	t.Parallel()
	base := ServeBook(t)
	for lang, finished := range map[string]string{"ko": "실행 완료", "en": "Finished"} {
		t.Run(lang, func(t *testing.T) {
			tab := NewTab(t)
			tab.Open(base + "/" + lang + "/bfs.html")
			cell := tab.Cell("rings")
			cell.Edit("dist := bfs(readMaze())\nfmt.Println(dist[3][5])")
			tab.Replace(cell.Role("stdin"), "4 6\n101111\n101010\n101011\n111011\n")
			cell.WaitStale(true)
			cell.Run("ok")
			cell.WaitOutput("15\n")
			cell.WaitStale(false)
			tab.WaitText(cell.Role("status"), finished)
		})
	}
}

func TestRailShowsALateLessonsOutline(t *testing.T) {
	t.Parallel()
	tab := NewTab(t)
	tab.Resize(1280, 650)
	tab.Open(ServeBook(t) + "/en/no-grid.html")
	tab.Wait(Element(".rail .outline")+".getBoundingClientRect().bottom <= innerHeight + 1", true)
}

func TestPagesFitAPhone(t *testing.T) {
	t.Parallel()
	book, small := ServeBook(t), Serve(t, fixture).URL
	tab := NewTab(t)
	tab.Resize(360, 740)
	for _, url := range []string{
		book + "/index.html", book + "/ko/index.html", book + "/ko/bfs.html", book + "/docs/reading.html", small + "/en/first.html",
	} {
		tab.Open(url)
		tab.WaitFor("main h1")
		if width := Eval[int](tab, "document.documentElement.scrollWidth"); width > 360 {
			t.Errorf("%s is %d px wide", url, width)
		}
	}
}
