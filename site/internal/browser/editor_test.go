package browser

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestErrorsAreMarkedAtTheirLine(t *testing.T) {
	t.Parallel()
	withEachEditor(t, "/en/first.html", func(t *testing.T, tab *Tab) {
		double, sum := tab.Cell("double"), tab.Cell("sum")
		sum.Edit("n := 1\nfmt.Println(n, double(n))\nfmt.Println(missing)")
		sum.Run("compile_error")
		sum.WaitMarked("error", 3)
		tab.WaitText(sum.Role("output"), "undefined: missing")

		sum.Click("reset")
		sum.WaitMarked("error")
		double.Edit("func double(n int) int {\n\treturn /* 🙂 */ m\n}")
		sum.Run("compile_error")
		double.WaitMarked("error", 2)
		sum.WaitMarked("error")

		// The error's link puts the cursor at its column, counted in code points.
		tab.Click(sum.Root + " .diagnostic-place")
		tab.Insert("n+")
		double.WaitSource("func double(n int) int {\n\treturn /* 🙂 */ n+m\n}")
		double.WaitMarked("error")
	})
}

func TestFormatAndResetCanBeUndone(t *testing.T) {
	t.Parallel()
	withEachEditor(t, "/en/first.html", func(t *testing.T, tab *Tab) {
		sum := tab.Cell("sum")
		sum.Edit("x:=1\nfmt.Println( x )")
		sum.Click("format")
		sum.WaitSource("x := 1\nfmt.Println(x)")
		sum.Click("reset")
		sum.WaitSource("var n int\nfmt.Scan(&n)\nfmt.Println(double(n))")
		tab.Click(sum.Field())
		tab.Shortcut("z", "undo")
		sum.WaitSource("x := 1\nfmt.Println(x)")

		sum.Edit("x := 1\ny := := 2")
		sum.Click("format")
		sum.WaitMarked("error", 2)
		sum.WaitSource("x := 1\ny := := 2")
	})
}

func TestKeyboard(t *testing.T) {
	t.Parallel()
	withEachEditor(t, "/en/first.html", func(t *testing.T, tab *Tab) {
		sum := tab.Cell("sum")
		sum.Edit("fmt.Println(5)")
		tab.Press(kb.Enter, chromedp.ModifierCtrl)
		sum.WaitStatus("ok")
		sum.WaitOutput("5\n")
		tab.Press(kb.Tab)
		sum.WaitSource("fmt.Println(5)\t")
		tab.Press(kb.Escape + kb.Tab)
		tab.Wait("document.activeElement.dataset.action", "run")
	})
}

func TestKoreanIME(t *testing.T) {
	t.Parallel()
	withEachEditor(t, "/ko/first.html", func(t *testing.T, tab *Tab) {
		sum := tab.Cell("sum")
		sum.Edit(`fmt.Println("")`)
		tab.Press(kb.ArrowLeft + kb.ArrowLeft)
		// The keys of 미로: the ㄹ joins the first syllable, then moves to the second.
		typed := ""
		for _, syllable := range [][]string{{"ㅁ", "미", "밀", "미"}, {"로"}} {
			for _, text := range syllable {
				Call(tab, input.ImeSetComposition, input.ImeSetCompositionParams{Text: text, SelectionStart: 1, SelectionEnd: 1})
				sum.WaitSource(`fmt.Println("` + typed + text + `")`)
			}
			tab.Insert(syllable[len(syllable)-1])
			typed += syllable[len(syllable)-1]
		}
		sum.Run("ok")
		sum.WaitOutput("미로\n")
	})
}

func TestChangingEditorKeepsTheEdit(t *testing.T) {
	t.Parallel()
	needCodeMirror(t)
	tab := openFixture(t, "/en/first.html")
	sum := tab.Cell("sum")
	tab.WaitFor(sum.Root + " .cm-content")
	sum.Edit("fmt.Println(8)")
	tab.Click(`[data-setting="plain-editor"]`)
	tab.WaitFor(sum.Root + " .plain-text")
	sum.WaitSource("fmt.Println(8)")
}

func TestLateCodeMirrorWaitsForTheReader(t *testing.T) {
	t.Parallel()
	needCodeMirror(t)
	playground := Serve(t, fixture).Config.Handler
	arrive := make(chan struct{})
	slow := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/assets/editor.js" {
			select {
			case <-arrive:
			case <-t.Context().Done():
			}
		}
		playground.ServeHTTP(w, r)
	}))
	t.Cleanup(slow.Close)

	tab := NewTab(t)
	// Open would wait for the script that is being held back.
	Call(tab, page.Navigate, page.NavigateParams{URL: slow.URL + "/en/first.html"})
	sum := tab.Cell("sum")
	sum.Edit("fmt.Println(")
	close(arrive)
	tab.WaitFor(tab.Cell("double").Root + " .cm-content")
	tab.Insert("3)")
	sum.Run("ok")
	tab.WaitFor(sum.Root + " .cm-content")
	sum.WaitSource("fmt.Println(3)")
}

func TestLineNumbersKeepInStep(t *testing.T) {
	t.Parallel()
	needCodeMirror(t)
	cell := func(id string, lines int) string {
		return "```go id=" + id + "\n" + strings.Repeat("fmt.Println() // 한글 주석 🙂 "+strings.Repeat("wide ", 30)+"\n", lines) + "```\n\n"
	}
	lesson := "# A\n\n" + cell("near", 5) + strings.Repeat("Words.\n\n", 60) + cell("far", 20) + cell("long", 300)
	tab := NewTab(t)
	tab.Open(Serve(t, fstest.MapFS{"ko/01-a.md": {Data: []byte(lesson)}}).URL + "/ko/a.html")
	waitInStep := func(ids ...string) {
		t.Helper()
		for _, id := range ids {
			tab.Wait(`(editor => {
				const tops = selector => [...editor.querySelectorAll(selector)].map(each => each.getBoundingClientRect().top).reverse();
				const lines = tops(".cm-line");
				return Math.round(Math.max(...tops(".cm-gutterElement:not(:first-child)").map((top, i) => Math.abs(top - lines[i]))));
			})(`+Element(tab.Cell(id).Root+" .cm-editor")+")", 0)
		}
	}
	waitInStep("near", "far", "long")
	tab.Resize(360, 740)
	waitInStep("near", "far", "long")

	Eval[any](tab, Element(tab.Cell("long").Root+" .cell-bar")+`.scrollIntoView({block: "center"})`)
	tab.WaitText(tab.Cell("long").Root+" .cm-gutterElement:last-child", "300")
	waitInStep("near", "far", "long")
}

func TestSavedWorkLeavesTheFocusAlone(t *testing.T) {
	t.Parallel()
	url := Serve(t, fixture).URL + "/en/first.html"
	one := NewTab(t)
	one.Open(url)
	one.Click(`[data-setting="plain-editor"]`)
	one.Cell("sum").Edit("// mine")

	two := one.Beside()
	Call(two, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: `window.focused = 0; addEventListener("focusin", () => focused++)`,
	})
	two.Open(url)
	two.Cell("sum").WaitSource("// mine")
	one.Insert(", and more")
	two.Cell("sum").WaitSource("// mine, and more")
	two.Wait("focused", 0)
}
