package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// Each fault follows a sound block that differs from it only in the fault.
func TestAuditFindsAFaultAmongRepeats(t *testing.T) {
	t.Parallel()
	faults := map[string][2]string{
		"color-contrast":              {`<p style="color: gray; font-size: 2em">Pale</p>`, `<p style="color: #ccc; font-size: 2em">Pale</p>`},
		"button-name":                 {`<p><button class="plain-button">Run</button></p>`, `<p><button class="plain-button"></button></p>`},
		"label":                       {`<input aria-labelledby="page:contents">`, `<input aria-labelledby="nothing">`},
		"aria-valid-attr-value":       {`<button class="plain-button" aria-pressed="true">On</button>`, `<button class="plain-button" aria-pressed="yes">On</button>`},
		"list":                        {`<ul><li>One</li></ul>`, `<ul><li>One</li>Two</ul>`},
		"heading-order":               {`<h3>A</h3><h4>B</h4><h2>C</h2>`, `<h4>B</h4>`},
		"scrollable-region-focusable": {`<pre>short</pre>`, "<pre>" + strings.Repeat("long", 99) + "</pre>"},
	}
	a := NewAuditor(t)
	a.Open(Serve(t, shelf()).URL + "/en/index.html")
	add := func(which int) []string {
		for _, blocks := range faults {
			Eval[any](a.Tab, fmt.Sprintf(`document.querySelector("article").insertAdjacentHTML("beforeend", %q)`, blocks[which]))
		}
		a.call("dropRepeats", "html")
		return a.violations("html")
	}
	if found := add(0); len(found) > 0 {
		t.Fatalf("the sound blocks have %q", found)
	}
	reload(a.Tab)
	found := strings.Join(add(1), "\n")
	for rule := range faults {
		if !strings.Contains(found, ": "+rule+" at ") {
			t.Errorf("%s is not among:\n%s", rule, found)
		}
	}
}

func TestWhatOpensIsAccessible(t *testing.T) {
	t.Parallel()
	base := ServeBook(t)
	a := NewAuditor(t)
	dialog := func(opener, ready string) {
		a.Click(opener)
		a.Insert("bfs")
		a.WaitFor("dialog " + ready)
		a.audit("dialog")
		a.Press(kb.Escape)
		a.WaitGone("dialog")
		a.Wait("document.activeElement === "+Element(opener), true)
	}

	a.Open(base + "/ko/bfs.html")
	cell := a.Cell("rings")
	cell.Edit("// set aside")
	cell.Click("reset")
	a.Click(cell.Role("earlier") + " summary")
	cell.Click("watch")
	cell.WaitStatus("ok")
	a.WaitFor(cell.Role("steps") + ` [type="range"]`)
	a.audit(cell.Root)
	dialog(`[data-action="search"]`, "mark")
	dialog(`[data-action="work"]`, "input[placeholder]")
	dialog(cell.Root+` [data-action="share"]`, "input")

	a.Open(base + "/en/problems.html")
	a.audit("main")
	a.Click(`[data-for="maze"]`)
	const exercise = `[data-exercise="problem-maze"]`
	a.Cell("problem-maze").Edit("fmt.Println(15)")
	a.Click(exercise + ` [data-action="submit"]`)
	a.WaitFor(exercise + " canvas")
	a.audit(exercise)

	a.Open(base + "/en/index.html")
	a.WaitText(".start", "Continue")
	a.audit("main")
}

func TestTabReachesEveryControl(t *testing.T) {
	t.Parallel()
	tab := NewTab(t)
	base := Serve(t, shelf()).URL
	for _, path := range []string{"/en/index.html", "/en/second.html"} {
		tab.Open(base + path)
		tab.WaitGone(`[data-cell] [data-role="editor"] > pre`)
		controls := Eval[int](tab, `addEventListener("focusin", ({target}) => missed.delete(target));
			(window.missed = new Set([...document.querySelectorAll("a, button, input, select, textarea, summary, [contenteditable]")]
				.filter(control => control.checkVisibility() && !control.matches(":disabled, [inert] *")))).size`)
		for range 2 * controls {
			tab.Press(kb.Escape + kb.Tab)
		}
		if missed := Eval[[]string](tab, "[...missed].map(control => control.outerHTML)"); controls == 0 || len(missed) > 0 {
			t.Errorf("%s: of %d controls, Tab missed %q", path, controls, missed)
		}
	}
}
