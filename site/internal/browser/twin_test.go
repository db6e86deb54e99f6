package browser

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp/kb"
)

func twinBook() fstest.MapFS {
	const cell = "```go id=a\nfmt.Println(1)\n```\n\n```python twin=a\nprint(1)\n```\n\n> **Trap.** Mind `<b>`.\n\n```java twin=a\nclass A {}\n```\n\n"
	const exercise = "```go id=b\nfmt.Println(0)\n```\n\n```output\n2\n```\n\n```go solution\nfmt.Println(2)\n```\n\n```python twin=b\nprint(2)\n```\n"
	return fstest.MapFS{"en/01-a.md": {Data: []byte("# A\n\n" + cell + exercise)}}
}

// waitShown waits until the programs in view are these, in the page's order.
func waitShown(tab *Tab, programs ...string) {
	tab.t.Helper()
	tab.Wait(`[...document.querySelectorAll('[data-role="editor"], [data-role="solution"], .twin')]
		.filter(each => each.checkVisibility()).map(each => each.dataset.code ?? each.dataset.role)`, programs)
}

func TestTwinTabs(t *testing.T) {
	t.Parallel()
	base := Serve(t, twinBook()).URL
	a := NewAuditor(t)
	tab := a.Tab
	tab.Resize(360, 740)
	tab.Open(base + "/en/a.html")
	// Settings as the first release stored them.
	Eval[any](tab, `localStorage.setItem("mazebook:settings", '{"version":1,"plainEditor":true}')`)
	reload(tab)
	waitShown(tab, "editor", "editor")
	tab.Click(`#cell-a [value="python"]`)
	waitShown(tab, "python", "editor")
	tab.WaitText(".twin-trap", "Mind <b>.")
	tab.Wait(`localStorage.getItem("mazebook:settings")`, `{"version":1,"plainEditor":true,"twin":"python"}`)

	reload(tab)
	tab.Click(".help summary")
	waitShown(tab, "python", "editor", "python")
	a.audit("main")
	tab.Click(`#cell-a [value="python"]`)
	tab.Press(kb.ArrowRight)
	waitShown(tab, "java", "editor", "solution")

	Call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	waitShown(tab, "editor", "java", "editor", "solution")
	tab.SystemTheme("light")

	Eval[any](tab, fmt.Sprintf(`localStorage.setItem("mazebook:settings", %q)`, formatSample(t, "settings-1-twin.json")))
	tab.Open(base + "/print/en.html")
	waitShown(tab, "java", "editor", "solution")
	tab.Open(base + "/en/a.html#cell-a")
	waitShown(tab, "editor", "editor")
	tab.Cell("a").Run("ok")
}

func TestTwinTabsNeedNoScript(t *testing.T) {
	t.Parallel()
	tab := NewTab(t)
	Call(tab, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	tab.Open(Serve(t, twinBook()).URL + "/en/a.html")
	tab.Wait(`document.documentElement.classList.contains("scripted")`, false)
	Eval[any](tab, Element(`#cell-a [value="go"]`)+".focus()")
	tab.Press(kb.ArrowRight)
	waitShown(tab, "python", "editor")
}
