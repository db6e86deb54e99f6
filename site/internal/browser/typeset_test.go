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
