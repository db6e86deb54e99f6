package note

import (
	"regexp"
	"strings"
	"testing"
)

func TestNotesAreProse(t *testing.T) {
	for text, want := range map[string]string{
		"![a](https://go.dev/x.png)":     `<a href="https://go.dev/x.png"`,
		`<img src="x.png" alt="a">`:      `<a href="x.png"`,
		"$n^2$":                          `data-tex`,
		"a[^1]\n\n[^1]: b":               "각주",
		"# Top":                          ">Top</h1>",
		"---\ntitle: kept\n---":          "title: kept",
		"**큐(queue)**를":                  "<strong>큐(queue)</strong>를",
		"- a\n  ```go\n  x<y\n  ```":     `<span data-syntax="go">x&lt;y`,
		"[a](bfs.html#queue)":            `<a href="bfs.html#queue">a</a>`,
		"[a](https://go.dev)":            `<a href="https://go.dev">a</a>`,
		strings.Repeat(">", 40) + "deep": "&gt;deep",
	} {
		if got := render(text, "ko"); !strings.Contains(got, want) {
			t.Errorf("%q gives %q, which lacks %q", text, got, want)
		}
	}
}

func TestHostileNotesStayText(t *testing.T) {
	active := regexp.MustCompile(`(?i)<(script|img|iframe|style|svg|form)\b|<[^>]*\s(on\w+|href)=`)
	for _, text := range []string{
		"<script>word</script>", "<img src=x onerror=word>", `<kbd onclick="x">word</kbd>`, "<svg onload=word>",
		"[word](javascript:alert(1))", "[word](JaVa&#115;cript:alert(1))", "<javascript:word>", "[word](data:text/html,x)",
		"[word](file:///x)", "[word](//example.com)", "![word](javascript:x)",
		`a <a href="javascript:x">word</a>`, `a <a href=" java&#9;script:x">word</a>`, `<img src="data:x" alt="word">`, "```\"><script>\nword\n```",
		"[word][r]\n\n[r]: vbscript:x", "```\n</code></pre><script>word\n```", `# word {#a" onclick="x}`,
		"| <style>word |\n|---|", "$<script>word$", "word[^<img>]",
	} {
		if got := render(text, "ko"); active.MatchString(got) || !strings.Contains(got, "word") {
			t.Errorf("%q gives %q", text, got)
		}
	}
}

func TestTooMuchIsRefused(t *testing.T) {
	for _, notes := range [][]string{make([]string, MaxNotes+1), {strings.Repeat("a", MaxBytes), "b"}} {
		if _, err := RenderAll(notes, "en"); err == nil {
			t.Errorf("%d notes were taken", len(notes))
		}
	}
}
