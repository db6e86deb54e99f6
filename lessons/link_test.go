package lessons

import (
	"strings"
	"testing"
)

func bookWithLink(t *testing.T, file, link string) *Book {
	return files{
		"ko/02-bfs.md":    "# BFS\n## 큐\n'''go id=search\n'''",
		"ko/03-내 글.md":    "",
		"ko/그림/a b&c.png": "png",
		"ko/.secret":      "",
		"en/04-only.md":   "## Here",
		"docs/api.md":     "## Run",
		file:              "# Top\n\nText\n" + link,
	}.load(t)
}

func TestLinks(t *testing.T) {
	for dest, want := range map[string]string{
		"02-bfs.md":                "bfs.html",
		"./02-bfs.md#큐":            "bfs.html#%ED%81%90",
		"bfs.html#%ED%81%90":       "bfs.html#%ED%81%90",
		"../ko/bfs.html#bfs":       "bfs.html#bfs",
		"bfs.html#cell-search":     "bfs.html#cell-search",
		"#top":                     "#top",
		"<03-내 글.md>":              "%EB%82%B4%20%EA%B8%80.html",
		"04-only.md#here":          "../en/only.html#here",
		"../docs/api.md#run":       "../docs/api.html#run",
		"../index.html":            "../index.html",
		"../en/index.html":         "../en/index.html",
		"https://a.example/?x=1&y": "https://a.example/?x=1&amp;y",
		"mailto:a@b.example":       "mailto:a@b.example",
	} {
		book := bookWithLink(t, "ko/01-a.md", "[x]("+dest+")")
		checkFaults(t, book.Faults)
		checkEqual(t, body(book.Page("ko/a.html")), `<p>Text<a href="`+want+`">x</a></p>`)
	}
}

func TestManualLinksLikeALesson(t *testing.T) {
	book := bookWithLink(t, "docs/a.md", "[x](api.md#run)[y][ref]\n\n[ref]: ../ko/02-bfs.md")
	checkFaults(t, book.Faults)
	checkEqual(t, body(book.Page("docs/a.html")), `<p>Text<a href="api.html#run">x</a><a href="../ko/bfs.html">y</a></p>`)
}

func TestLinkedFilesAreInTheBook(t *testing.T) {
	book := bookWithLink(t, "ko/01-a.md", "![x](그림/a%20b&c.png)")
	checkFaults(t, book.Faults)
	checkEqual(t, book.Files, map[string][]byte{"ko/그림/a b&c.png": []byte("png")})
	checkEqual(t, body(book.Page("ko/a.html")), `<p>Text<img src="%EA%B7%B8%EB%A6%BC/a%20b&amp;c.png" alt="x"></p>`)
}

func TestBadLinksAreFaultsAndBecomeText(t *testing.T) {
	for link, want := range map[string]string{
		"[x](nope.md)":                   "no such page",
		"[x](01-bfs.md)":                 "did you mean 02-bfs.md?",
		"[x](BFS.html)":                  "no such page",
		"[x](bfs.html#스택)":               "ko/02-bfs.md has no anchor #스택",
		"[x](#nope)":                     "no anchor #nope",
		"[x]()":                          "names no file",
		"dist[r][c](거리)":                 "cannot read ko/거리",
		"[x](그림)":                        "not a file",
		"[x](.secret)":                   "does not exist",
		"[x](/ko/bfs.html)":              "relative path",
		"[x](//a.example/)":              "relative path",
		"[x](../../go.mod)":              "out of the content folder",
		"[x](%2e%2e/%2e%2e/go.mod)":      "out of the content folder",
		"[x](JavaScript:alert(1))":       "scheme javascript:",
		"[x](java&#115;cript:alert(1))":  "scheme javascript:",
		"[x](java&#9;script:alert(1))":   "colon",
		"<javascript:alert(1)>":          "scheme javascript:",
		"[x](data:text/html,a)":          "scheme data:",
		"[x](file:///a)":                 "scheme file:",
		"![x](data:image/png;base64,AA)": "beside the lesson",
		"![x](nope.png)":                 "broken image",
		"![x](<그림/A b&c.PNG>)":           "but ko/그림/a b&c.png does",
		`![x](<그림\a b&c.png>)`:           "but ko/그림/a b&c.png does",
		"![x](bfs.html)":                 "not an image",
	} {
		book := bookWithLink(t, "ko/01-a.md", link)
		checkFaults(t, book.Faults, "ko/01-a.md:4: "+want)
		if html := body(book.Page("ko/a.html")); strings.Count(html, "<") != 2 || html == "<p>Text</p>" {
			t.Errorf("%s gave %s, want its text alone", link, html)
		}
	}
}

func TestLinksThatWorkOnGitHub(t *testing.T) {
	for text, want := range map[string]struct{ html, warning string }{
		"[a](#top) [b](#) [c](#Dist)<a name=dist></a>": {html: `<a href="#top">a</a> <a href="#">b</a> <a href="#dist">c</a><a id="dist"></a>`},
		"![a](https://example.com/a.gif)":              {`<a href="https://example.com/a.gif" class="image-link">a</a>`, "shown as a link"},
		"[![](//example.com/a.svg)](https://go.dev)":   {`<a href="https://go.dev">그림</a>`, "shown as a link"},
		"<img src=https://example.com/a alt=b>":        {`<a href="https://example.com/a" class="image-link">b</a>`, "shown as a link"},
		"![a](물결 (1).png)":                             {"![a](물결 (1).png)", "write 물결%20(1).png"},
		"[a](#첫 제목)":                                   {"[a](#첫 제목)", "write #첫-제목"},
		"dist[r](a b)":                                 {html: "dist[r](a b)"},
	} {
		book := files{"ko/a.md": "# 첫 제목\n\n" + text, "ko/물결 (1).png": ""}.load(t)
		checkFaults(t, book.Faults)
		checkEqual(t, body(book.Page("ko/a.html")), "<p>"+want.html+"</p>")
		if want.warning == "" {
			checkFaults(t, book.Warnings)
		} else {
			checkFaults(t, book.Warnings, "ko/a.md:3: "+want.warning)
		}
	}
}
