package browser

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp/kb"
)

const warning = `[data-role="unsaved"]`

func TestTwoTabs(t *testing.T) {
	t.Parallel()
	base := Serve(t, shelf()).URL
	one := NewTab(t)
	one.Open(base + "/en/first.html")
	two := one.Beside()
	two.Open(base + "/ko/first.html")
	one.Cell("double").Edit("// one")
	two.Cell("sum").Edit("// two")
	for _, tab := range []*Tab{one, two} {
		tab.Cell("double").WaitSource("// one")
		tab.Cell("sum").WaitSource("// two")
		tab.WaitGone(`[data-role="earlier"]`)
	}

	// A tab hears nothing of its own writes, so this is one that it has missed.
	Eval[any](one, `(key => localStorage[key] = localStorage[key].replace("// two", "// unheard"))(`+sumKey+")")
	one.Cell("sum").Edit("// later")
	two.Cell("sum").WaitSource("// later")
	two.WaitText(two.Cell("sum").Role("earlier"), "// unheard")
}

func TestStorageThatRefuses(t *testing.T) {
	t.Parallel()
	url := Serve(t, shelf()).URL + "/en/first.html"
	open := func(t *testing.T, script string) (*Tab, Cell) {
		tab := NewTab(t)
		Call(tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
		tab.Open(url)
		tab.Cell("sum").Edit("fmt.Print(9)")
		return tab, tab.Cell("sum")
	}
	t.Run("blocked", func(t *testing.T) {
		tab, sum := open(t, `Object.defineProperty(window, "localStorage", {get() { throw new DOMException("", "SecurityError") }})`)
		tab.WaitText(warning, "blocks storage")
		sum.Run("ok")
		sum.Click("reset")
		sum.Click("undo-reset")
		sum.WaitSource("fmt.Print(9)")
		if file := export(t, tab, warning); !strings.Contains(file, "fmt.Print(9)") {
			t.Errorf("the export lacks the edit:\n%s", file)
		}
	})
	t.Run("full", func(t *testing.T) {
		tab, sum := open(t, `for (let size = 1 << 22; size && !sessionStorage.freed; size >>= 1) try { localStorage["fill" + size] = "x".repeat(size) } catch {}`)
		tab.WaitText(warning, "is full")
		const mayLeave = `dispatchEvent(new Event("beforeunload", {cancelable: true}))`
		tab.Wait(mayLeave, false)
		Eval[any](tab, "localStorage.clear(); sessionStorage.freed = 1")
		tab.Cell("double").Edit("// room")
		tab.Wait(Element(warning)+".textContent", "")
		tab.Wait(mayLeave, true)
		reload(tab)
		sum.WaitSource("fmt.Print(9)")
	})
}

// openWithRecord opens a lesson whose cell sum has this text as its record.
func openWithRecord(t *testing.T, stored string) (*Tab, Cell) {
	t.Helper()
	tab := openShelf(t)
	Eval[any](tab, "localStorage["+sumKey+"] = `"+stored+"`")
	reload(tab)
	return tab, tab.Cell("sum")
}

func TestNewerRecordIsLeftAlone(t *testing.T) {
	t.Parallel()
	const stored = `{"version":2}`
	tab, sum := openWithRecord(t, stored)
	tab.WaitText(sum.Role("unreadable"), "newer build")
	tab.Click(`[data-action="work"]`)
	tab.WaitText(report, "newer build of the book: 1.")
	tab.Press(kb.Escape)
	sum.Edit("// mine")
	tab.WaitText(warning, "newer build")
	sum.Click("reset")
	tab.Wait("localStorage["+sumKey+"]", stored)
}

func TestDamagedRecordBecomesAnEarlierVersion(t *testing.T) {
	t.Parallel()
	for name, stored := range map[string]string{
		"cut short":  `{"version":1,"draft":{"source":"<b>what is left`,
		"wrong type": `{"version":1,"draft":{"source":"<b>what is left"},"earlier":7}`,
		"no version": `{"draft":{"source":"<b>what is left"},"earlier":[]}`,
	} {
		t.Run(name, func(t *testing.T) {
			tab, sum := openWithRecord(t, stored)
			tab.WaitText(sum.Role("unreadable"), "damaged")
			sum.Edit("// anew")
			reload(tab)
			sum.WaitSource("// anew")
			tab.WaitGone(sum.Role("unreadable"))
			tab.WaitText(sum.Role("earlier"), stored)
			tab.Click(`[data-action="work"]`)
			if file := export(t, tab, workDialog); !strings.Contains(file, "what is left") {
				t.Errorf("the export lacks what was left:\n%s", file)
			}
		})
	}
}

func TestFieldsOfALaterReleaseAreKept(t *testing.T) {
	t.Parallel()
	tab, sum := openWithRecord(t, `{"version":1,"draft":{"source":"// old"},"earlier":[],"stars":3}`)
	sum.WaitSource("// old")
	sum.Edit("// new")
	tab.Wait("(record => [record.draft.source, record.stars])(JSON.parse(localStorage["+sumKey+"]))", []any{"// new", 3})
}

func TestTheFirstSavedWorkAsksForLastingStorage(t *testing.T) {
	t.Parallel()
	tab := openSteps(t, "en")
	Eval[any](tab, "void (window.asked = 0, navigator.storage.persist = async () => ++asked > 0)")
	for _, source := range []string{"fmt.Println(1)", "fmt.Println(2)"} {
		tab.Cell("dfs").Edit(source)
		tab.Cell("dfs").Run("ok")
		tab.Wait("asked", 1)
	}
}
