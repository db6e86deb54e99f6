package browser

import (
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
