package browser

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"golang.org/x/text/unicode/norm"
)

func TestSearch(t *testing.T) {
	t.Parallel()
	_, url := Build(t, fstest.MapFS{
		"ko/01-a.md": {Data: []byte("# 가\n\n## 하나\n\n**큐**를 쓴다.\n\n## 둘\n\n큐에서 꺼낸다. 너비 우선 탐색과 닭.\n\n" +
			"```go id=x\nnextRow := []int{1}\nfmt.Println(nextRow[0])\n```\n\n## 셋\n\n비트마스크 `<b>`\n")},
		"en/01-a.md": {Data: []byte("# A\n\nBreadth-first search, and the apple.\n")},
	})
	tab := NewTab(t)
	tab.Open(url + "/ko/index.html")
	tab.Wait(`"mazebookIndex" in window`, false)
	tab.Press("k", chromedp.ModifierCtrl)
	for _, test := range []struct {
		query string
		marks []string
	}{
		{"큐", []string{"큐", "큐"}},
		{"너비우선", []string{"너비 우선"}},
		{"비트 마스크", []string{"비트마스크"}},
		{"탐색 꺼낸", []string{"꺼낸", "탐색"}},
		{norm.NFD.String("탐색"), []string{"탐색"}},
		{"너ㅂ", []string{"너비"}},
		{"넙", []string{"너비"}},
		{"너비웃", []string{"너비 우선"}},
		{"탐새", []string{"탐색"}},
		{"탐색고", []string{"탐색과"}},
		{"달", []string{"닭"}},
		{"NEXTROW[", []string{"nextRow["}},
		{"<b>", []string{"<b>"}},
		{"breadth first", []string{"Breadth-first"}},
		{"heap", []string{}},
		{`(\`, []string{}},
	} {
		tab.Replace("dialog input", test.query)
		tab.Wait(`[...document.querySelectorAll("dialog mark")].map(mark => mark.textContent)`, test.marks)
	}

	tab.Replace("dialog input", "큐")
	tab.Press(kb.ArrowDown + kb.ArrowDown + kb.Enter)
	tab.Wait(`decodeURIComponent(location.href).split("/").slice(-2)`, []string{"ko", "a.html#둘"})
	tab.Click(`[data-action="search"]`)
	tab.Insert("nextRow")
	tab.WaitFor("dialog mark")
	tab.Press(kb.Enter)
	tab.WaitFor("#cell-x:target")
	tab.WaitGone("dialog")
}

func TestSearchOpensAtThePassageAndKeepsPredictions(t *testing.T) {
	t.Parallel()
	filler := strings.Repeat("Words that fill a screen.\n\n", 60)
	lesson := "# A\n\n## Long\n\n" + filler + "<details><summary>More</summary>\n\nA **red** zebra.\n</details>\n\n" + filler +
		"> **Predict.** What?\n\n```go id=x\n" + strings.Repeat("// filler\n", 60) + "okapi := 1\nfmt.Println(okapi)\n```\n\nIt is a walrus.\n"
	_, url := Build(t, fstest.MapFS{"en/01-a.md": {Data: []byte(lesson)}})
	tab := NewTab(t)
	tab.Resize(375, 600)
	find := func(query, shown string) {
		tab.Click(`[data-action="search"]`)
		tab.Replace("dialog input", query)
		tab.WaitText("dialog li", shown)
		tab.Press(kb.Enter)
		tab.WaitGone("dialog")
	}
	inView := func(selector string) {
		tab.Wait("(box => box?.height > 0 && box.top > 50 && box.bottom < innerHeight)("+Element(selector)+"?.getBoundingClientRect())", true)
	}
	tab.Open(url + "/en/index.html")
	find("red zebras?", "A red zebra.")
	inView("mark.found")
	tab.Wait(`[...document.querySelectorAll("mark.found")].map(mark => mark.textContent).join("") + location.search`, "red zebra")
	find("okapi", "okapi := 1")
	inView(".found-line")
	tab.WaitGone("mark.found")
	find("walrus", "Answer it first")
	inView(`[data-action="skip"]`)
	tab.Click(`[data-action="skip"]`)
	find("walrus", "It is a walrus.")
	inView("mark.found")
}
