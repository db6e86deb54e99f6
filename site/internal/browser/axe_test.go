package browser

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/mazebook/mazebook/content"
	"github.com/mazebook/mazebook/site/internal/pages"
)

// An auditor runs axe-core in a tab.
type auditor struct {
	*Tab
	scripts string
}

func newAuditor(t *testing.T) auditor {
	t.Helper()
	axe, err := os.ReadFile("../../web/node_modules/axe-core/axe.min.js")
	Need(t, err == nil, "axe-core is missing: npm --prefix site/web ci --ignore-scripts")
	ours, err := os.ReadFile("testdata/audit.js")
	if err != nil {
		t.Fatal(err)
	}
	return auditor{NewTab(t), string(axe) + ";" + string(ours)}
}

// check calls a function of testdata/audit.js, and reports the violations.
func (a auditor) check(function, within string) {
	a.t.Helper()
	if !Eval[bool](a.Tab, `"axe" in window`) {
		Eval[any](a.Tab, a.scripts)
	}
	for _, violation := range Eval[[]string](a.Tab, function+"("+Element(within)+")") {
		a.t.Error(violation)
	}
}

// audit checks an element. A theme changes only colours, so the other rules run once.
func (a auditor) audit(within string) {
	a.t.Helper()
	for _, theme := range []string{"dark", "light"} {
		a.SystemTheme(theme)
		a.check("auditColours", within)
	}
	a.check("auditStructure", within)
}

func TestAuditFindsViolations(t *testing.T) {
	a := newAuditor(t)
	a.Open(Serve(t, shelf()).URL + "/en/index.html")
	a.audit("html")
	Eval[any](a.Tab, `document.querySelector("main").insertAdjacentHTML("beforeend", '<p style="color: #ccc">Pale</p><button></button>')`)
	for function, rule := range map[string]string{"auditColours": "color-contrast", "auditStructure": "button-name"} {
		if found := Eval[[]string](a.Tab, function+"(document.documentElement)"); len(found) != 1 || !strings.Contains(found[0], rule) {
			t.Errorf("%s found %q, want %s", function, found, rule)
		}
	}
}

func TestEveryPageIsAccessible(t *testing.T) {
	book, _ := load(t, content.FS)
	base := Serve(t, content.FS).URL
	all := pages.List(book)
	// One tab keeps only one core busy.
	for half, some := range [][]pages.Page{all[:len(all)/2], all[len(all)/2:]} {
		t.Run(fmt.Sprint("half ", half+1), func(t *testing.T) {
			t.Parallel()
			newAuditor(t).auditPages(base, some)
		})
	}
}

func (a auditor) auditPages(base string, list []pages.Page) {
	for _, page := range list {
		a.Open(base + "/" + page.Path)
		a.Wait(Element(`meta[http-equiv="Content-Security-Policy"]`)+".content", pages.Policy)
		a.WaitGone(`[data-cell] [data-role="editor"] > pre`)
		// What a prediction veils is inert, and axe passes over that.
		Eval[any](a.Tab, `for (const veiled of document.querySelectorAll(".predict-veiled")) veiled.inert = veiled.classList.toggle("predict-veiled")
			for (const folded of document.querySelectorAll("details")) folded.open = true`)
		a.audit("html")
	}
}

func TestWhatOpensIsAccessible(t *testing.T) {
	base := Serve(t, content.FS).URL
	a := newAuditor(t)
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
