package lessons

import (
	"fmt"
	"strings"
	"testing"
)

func courseOutline(book *Book, lang string) string {
	var rows []string
	for _, page := range book.Course(lang) {
		row := page.Path
		if page.Part != nil {
			row += fmt.Sprintf("(%d %s)", page.Part.Number, page.Part.Title[lang])
		}
		rows = append(rows, row)
	}
	return strings.Join(rows, " ")
}

func TestSubfoldersAreParts(t *testing.T) {
	book := files{
		"en/00-intro.md":                 "[a](2-grids/01-bfs.md) [b](2-grids/index.md) [c](10-more-graphs/)",
		"en/glossary.md":                 "text",
		"en/2-grids/index.md":            "---\ntitle: On grids\nsummary: Squares.\n---\n",
		"en/2-grids/01-bfs.md":           "[a](../10-more-graphs/01-heap.md) [b](heap.html) [c](02-dfs.md) ![d](p.png)",
		"en/2-grids/p.png":               "picture",
		"en/10-more-graphs/01-heap.md":   "text",
		"en/10-more-graphs/2-x/01-in.md": "text",
		"en/10-more-graphs/03-last.md":   "text",
		"en/11-alone/README.md":          "# Alone\n\ntext",
		"en/_drafts/01-later.md":         "text",
		"ko/2-격자/README.md":              "# 격자에서\n\n여는 글",
		"ko/2-격자/02-dfs.md":              "text",
	}.load(t)
	checkFaults(t, book.Faults)
	checkFaults(t, book.Warnings)
	checkEqual(t, courseOutline(book, "en"), "en/intro.html ko/격자.html(2 On grids) en/bfs.html(2 On grids) ko/dfs.html(2 On grids) "+
		"en/heap.html(10 more graphs) en/in.html(10 more graphs) en/last.html(10 more graphs) en/alone.html en/glossary.html")
	checkEqual(t, book.Page("en/bfs.html").Part.Title["ko"], "격자에서")
	checkEqual(t, body(book.Page("en/bfs.html")),
		`<p><a href="heap.html">a</a> <a href="heap.html">b</a> <a href="../ko/dfs.html">c</a> <img src="2-grids/p.png" alt="d"></p>`)
	checkEqual(t, body(book.Page("en/intro.html")), `<p><a href="bfs.html">a</a> <a href="bfs.html">b</a> <a href="heap.html">c</a></p>`)
}

func TestASubfolderTakesNothingFromThePagesAboveIt(t *testing.T) {
	book := files{
		"en/05-bfs.md":       "[a](heap.md)",
		"en/1-old/01-bfs.md": "text",
		"en/1-old/heap.md":   "text",
		"en/notes/todo.md":   "'''go unknown\n'''",
	}.load(t)
	checkEqual(t, courseOutline(book, "en"), "en/old-bfs.html(1 old) en/heap.html(1 old) en/bfs.html")
	checkEqual(t, book.ID, "bfs")
	checkFaults(t, book.Faults, "en/05-bfs.md:1: did you mean 1-old/heap.md?")
	checkFaults(t, book.Warnings, "en/1-old/01-bfs.md:1: en/05-bfs.md has the name \"bfs\", so this page is en/old-bfs.html", "en/notes:1: this folder is left out")
}
