package pages

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/run"
)

func load(t *testing.T, files map[string]string) *lessons.Book {
	t.Helper()
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(text, "'''", "```"))}
	}
	book, err := lessons.Load(fsys)
	if err != nil {
		t.Fatal(err)
	}
	return book
}

func render(t *testing.T, book *lessons.Book, o Options) map[string]string {
	t.Helper()
	site := map[string]string{}
	for _, page := range List(book) {
		html, err := page.Render(o)
		if err != nil {
			t.Fatal(err)
		}
		site[page.Path] = string(html)
	}
	return site
}

func TestNavigation(t *testing.T) {
	site := render(t, load(t, map[string]string{
		"ko/01-a.md":    "# 가\n\n## 큐\n",
		"en/01-a.md":    "# A\n\n## Queue\n",
		"en/02-b.md":    "# B\n",
		"docs/howto.md": "# How\n",
	}), Options{})
	for path, wants := range map[string][]string{
		"index.html":      {`href="ko/a.html"`, `href="en/a.html"`, `href="assets/book.css"`, `href="docs/howto.html"`},
		"ko/index.html":   {`<html lang="ko"`, `href="../ko/a.html"`, "차례"},
		"en/index.html":   {`href="../en/b.html"`, `href="../ko/index.html" lang="ko"`},
		"ko/a.html":       {`href="../en/a.html" lang="en"`, `data-twin="queue"`, "1장"},
		"en/a.html":       {`rel="next" href="../en/b.html"`, `data-twin="큐"`},
		"en/b.html":       {`rel="prev" href="../en/a.html"`, `href="../ko/index.html" lang="ko"`},
		"docs/howto.html": {"<title>How · A</title>"},
	} {
		for _, want := range wants {
			if !strings.Contains(site[path], want) {
				t.Errorf("%s lacks %s", path, want)
			}
		}
	}
	if len(site) != 11 {
		t.Errorf("%d pages, want 11", len(site))
	}
}

func TestTextStaysText(t *testing.T) {
	const markup = `"></textarea></pre><blink>`
	book := load(t, map[string]string{"en/01-a.md": "---\ntitle: '" + markup + "'\nsummary: '" + markup + "'\n---\n" +
		"'''go id=a\n// " + markup + "\n'''\n\n'''input\n" + markup + "\n'''\n\n'''html\n" + markup + "\n'''\n"})
	results := lessons.Results{book.Lessons["en"][0].Cells[0]: {{
		Status: run.RuntimeError, Stdout: markup, Stderr: markup, Millis: 31337,
		Diagnostics: []run.Diagnostic{{Cell: markup, Line: 1, Message: markup, Hint: markup}},
	}}}
	site := render(t, book, Options{Results: results})
	for path, html := range site {
		if strings.Contains(html, "<blink") || strings.Contains(html, "31337") {
			t.Errorf("%s holds markup from the lesson, or a timing", path)
		}
	}
	if !strings.Contains(site["en/a.html"], `<samp lang="en">&#34;&gt;&lt;/textarea&gt;`) {
		t.Error("the stored error is not shown")
	}
}

func TestHighlight(t *testing.T) {
	for _, test := range []struct{ lang, source, want string }{
		{"go", "/* a\nb */", `<span class="line"><span class="tok-comment">/* a` + "\n" + `</span></span><span class="line"><span class="tok-comment">b */</span>` + "\n</span>"},
		{"python", "pass\n", `<span data-syntax="python"><span class="line">pass` + "\n</span></span>"},
		{"go", `x1 := "//if" + 1e-3 // int`, `<span class="line">x1 := <span class="tok-string">&#34;//if&#34;</span> + <span class="tok-number">1e-3</span> <span class="tok-comment">// int</span>` + "\n</span>"},
		{`"x`, "a<b", `<span data-syntax="&#34;x"><span class="line">a&lt;b` + "\n</span></span>"},
		{"", "if 1", `<span class="line">if 1` + "\n</span>"},
	} {
		if got := highlight(test.lang, test.source); string(got) != test.want {
			t.Errorf("highlight(%q, %q) = %q, want %q", test.lang, test.source, got, test.want)
		}
	}
}

func TestFitProse(t *testing.T) {
	long := strings.Repeat("x", 26)
	for html, want := range map[string]string{
		"<code>" + long + "</code>":                 `<code class="long">` + long + "</code>",
		"<code>&lt;&lt;&lt;&lt;&lt;&lt;&lt;</code>": "<code>&lt;&lt;&lt;&lt;&lt;&lt;&lt;</code>",
		"<table><th></th></table>":                  `<div class="table-scroll" tabindex="0"><table><td></td></table></div>`,
	} {
		if got := fitProse(html); string(got) != want {
			t.Errorf("fitProse(%q) = %q, want %q", html, got, want)
		}
	}
}

func TestEveryMessageIsInBothLanguages(t *testing.T) {
	holes := func(words string) []string {
		// Korean names the cell or the node where English can leave it unsaid.
		words = strings.ReplaceAll(words, "{noun}", "")
		return slices.Sorted(slices.Values(regexp.MustCompile(`\{\w+\}`).FindAllString(words, -1)))
	}
	for key, words := range messages() {
		if words["ko"] == "" || words["en"] == "" || !slices.Equal(holes(words["ko"]), holes(words["en"])) {
			t.Errorf("%s: %q", key, words)
		}
	}
}

func TestCoverRouteIsShortest(t *testing.T) {
	var route []int
	for _, s := range drawMaze("en", []string{"...", ".#.", ".#."}).Squares {
		if s.OnRoute {
			route = append(route, s.Distance)
		}
	}
	if want := []int{0, 1, 2, 3, 4}; !slices.Equal(route, want) {
		t.Errorf("distances on the route = %v, want %v", route, want)
	}
}
