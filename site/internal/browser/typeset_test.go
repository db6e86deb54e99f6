package browser

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestFormulasAndListingsAreSetBuiltOrServed(t *testing.T) {
	lesson := "# Costs\n\n$2^k$ $\\nope$ $\\href{javascript:alert(1)}{x}$ $\\text{<img src=x>}$\n\n" +
		"```rust\nfn a() { \"<b>\n\" }\n```\n\n```nolanguage\nfn\n```\n"
	book := fstest.MapFS{"en/01-a.md": {Data: []byte(lesson)}, "en/02-b.md": {Data: []byte("# Plain\n")}}
	dir, built := Build(t, book)
	for _, name := range []string{"en/a.html", "print/en.html"} {
		page, err := os.ReadFile(filepath.Join(dir, name))
		for _, want := range []string{"<msup><mn>2</mn>", `<span class="tok-keyword">fn</span>`, "../assets/math.css"} {
			if !strings.Contains(string(page), want) {
				t.Errorf("%s needs a script for %s (%v)", name, want, err)
			}
		}
	}
	for _, base := range []string{built, Serve(t, book).URL} {
		tab := NewTab(t)
		tab.Open(base + "/en/a.html")
		tab.WaitFor(".math msup")
		tab.WaitFor(`[data-tex][title*="nope"]`)
		tab.Wait(Element(".listing")+".textContent", "fn a() { \"<b>\n\" }\n")
		tab.Wait(`document.querySelectorAll(".listing .line > .tok-string").length`, 2)
		tab.Wait(`document.querySelectorAll("article :is(img, [href^=javascript])").length`, 0)
		tab.Open(base + "/en/b.html")
		tab.Wait(`document.querySelectorAll("script[src*=typeset], link[href*=math]").length`, 0)
	}
}

const gitHubProse = "<kbd>K</kbd> H<sub>2</sub>O $n^2$ and $5[^a]\n\n> [!TIP]\n> Tip\n\n:::caution\nCare\n:::\n\n!!! important\n    Now\n\n" +
	"<details open><summary>More</summary>\n\n- [x] Done\n- [ ] Not yet\n</details>\n\n$$\\sum_i a_i$$\n\n```java\nint a;\n```\n\n[^a]: Foot\n"

func TestWhatGitHubHasIsAccessible(t *testing.T) {
	t.Parallel()
	a := NewAuditor(t)
	a.Open(Serve(t, fstest.MapFS{"en/01-a.md": {Data: []byte("# A\n\n" + gitHubProse)}}).URL + "/en/a.html")
	a.WaitFor(".math.display math")
	a.audit("html")
}

func TestNotesHaveMathAndHarmlessTagsAndNothingElse(t *testing.T) {
	t.Parallel()
	hostile := "\n<img src=x onerror=alert(1)> <details ontoggle=alert(1) open>a</details> <a href=javascript:alert(1)>a</a>\n\n"
	for _, tex := range []string{
		`\href{javascript:alert(1)}{a}`, `\includegraphics{x}`, `\class{cell}{a}`, `\style{position:fixed}{a}`, `\id{mazebookCore}{a}`,
		`\text{<img src=x>}`, `\verb|<img src=x>|`, `\operatorname{<img src=x>}`, `a\tag{<img src=x>}`, `\color{red" onclick="x}a`,
		`\colorbox{red;position:fixed}{a}`, `a\label{mazebookCore}`, `\ref{"><img src=x>}`, `\def\a{\a\a}\a`,
	} {
		hostile += "$$" + tex + "$$\n\n"
	}
	book := fstest.MapFS{"en/01-a.md": {Data: []byte("# A\n")}}
	_, built := Build(t, book)
	for _, base := range []string{built, Serve(t, book).URL} {
		tab := NewTab(t)
		tab.Open(base + "/en/notebook.html")
		tab.Click(action("add-note"))
		tab.Insert(gitHubProse + hostile)
		tab.Click(entry("n1") + action("edit-note"))
		for _, shown := range []string{"kbd", "sub", "msup", ".alert.tip", ".fold .task", ".footnotes", ".tok-type"} {
			tab.WaitFor(entry("n1") + shown)
		}
		tab.WaitText(entry("n1"), "<img src=x onerror=alert(1)>")
		const active = "img, [onclick], [ontoggle], [href^=javascript], .cell, [style*=fixed], #mazebookCore"
		tab.Wait("[..."+Element(entry("n1"))+".querySelectorAll('"+active+"')].map(found => found.outerHTML)", []string{})
	}
}
