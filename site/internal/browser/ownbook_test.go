package browser

import (
	"testing"
	"testing/fstest"
)

// ownBook has a problem of its own, whose smallest failing pair is not its first,
// and a lesson that only English has.
var ownBook = fstest.MapFS{
	"ko/01-a.md":            {Data: []byte("# 합\n\nzebra\n\n```go id=sum problem=sum\nfmt.Println(3)\n```\n")},
	"en/02-b.md":            {Data: []byte("# Only in English\n\nzebra\n")},
	"problems/sum/1.in":     {Data: []byte("1000 2000\n")},
	"problems/sum/1.out":    {Data: []byte("3000\n")},
	"problems/sum/2.in":     {Data: []byte("1 2\n")},
	"problems/sum/2.out":    {Data: []byte("3\n")},
	"problems/sum/tiny.in":  {Data: []byte("40 2\n")},
	"problems/sum/tiny.out": {Data: []byte("42\n")},
}

func TestOwnBookJudgesAndSearches(t *testing.T) {
	t.Parallel()
	_, offline := Build(t, ownBook)
	for name, url := range map[string]string{"served": Serve(t, ownBook).URL, "offline": offline} {
		t.Run(name, func(t *testing.T) {
			tab := NewTab(t)
			tab.Open(url + "/ko/a.html")
			cell := tab.Cell("sum")
			cell.submit("wrong_answer")
			tab.WaitText(cell.Role("want"), "42")

			tab.Click(`[data-action="search"]`)
			tab.WaitFor("dialog input")
			tab.Insert("zebra")
			tab.WaitText(".search-results", "합")
			tab.WaitText(".search-results", "Only in English")
		})
	}
}
