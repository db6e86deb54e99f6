package browser

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	sumKey       = `'mazebook:cell:["shelf","first","sum"]'`
	sumSource    = "fmt.Println(double(21))"
	doubleSource = "func double(n int) int { return 2 * n }"
)

// shelf is the book that the samples in testdata/formats belong to. The pairs of
// old and new text make another build of it.
func shelf(changes ...string) fstest.MapFS {
	files := map[string]string{"samples/numbers/seven.in": "7\n"}
	for lang, comment := range map[string]string{"ko": "두 배", "en": "twice"} {
		files[lang+"/index.md"] = "---\nbook: shelf\n---\n# Shelf\n"
		files[lang+"/01-first.md"] = "# First\n\n'''go id=double\n" + doubleSource + " // " + comment + "\n'''\n\n" +
			"'''go id=sum uses=double input=numbers/seven\n" + sumSource + "\n'''\n\n'''input\n21\n'''\n\n" +
			"## Middle " + lang + "\n\n" + strings.Repeat("Words.\n\n", 60)
		files[lang+"/02-second.md"] = "# Second\n\n> **Predict.** What?\n\n'''go id=guess\nfmt.Println(1 << 3)\n'''\n\n## Task\n\n" +
			"'''go id=task\nfmt.Println(0)\n'''\n\n'''output\n1\n'''\n\n'''go solution\nfmt.Println(1)\n'''\n"
	}
	book := fstest.MapFS{}
	for name, text := range files {
		book[name] = &fstest.MapFile{Data: []byte(strings.NewReplacer(append(changes, "'''", "```")...).Replace(text))}
	}
	return book
}

func openShelf(t *testing.T) *Tab {
	t.Helper()
	tab := NewTab(t)
	tab.Open(Serve(t, shelf()).URL + "/en/first.html")
	return tab
}

func reload(tab *Tab) {
	tab.t.Helper()
	Run(tab, chromedp.Reload())
}

func (c Cell) waitInput(text string) {
	c.tab.t.Helper()
	c.tab.Wait(Element(c.Role("stdin"))+".value", text)
}

// restoreLatest brings back the newest of the cell's earlier versions.
func (c Cell) restoreLatest() {
	c.tab.t.Helper()
	c.tab.Click(c.Role("earlier") + " summary")
	c.Click("restore")
}

func TestWorkSurvives(t *testing.T) {
	t.Parallel()
	base := Serve(t, shelf()).URL
	tab := NewTab(t)
	tab.Open(base + "/en/first.html")
	double, sum := tab.Cell("double"), tab.Cell("sum")
	double.Edit("// mine")
	tab.Replace(sum.Role("stdin"), "5")
	for _, lang := range []string{"en", "ko"} {
		tab.Open(base + "/" + lang + "/first.html")
		double.WaitSource("// mine")
		sum.waitInput("5")
		sum.WaitStale(true)
		tab.WaitGone(double.Role("changed"))
	}

	double.Click("reset")
	reload(tab)
	double.WaitSource(doubleSource + " // 두 배")
	double.Click("undo-reset")
	reload(tab)
	double.WaitSource("// mine")
	tab.WaitGone(double.Role("earlier"))

	tab.Open(base + "/en/second.html")
	tab.Click(`[data-predict] [data-action="skip"]`)
	tab.Cell("task").Edit("fmt.Println(1)")
	tab.Click(`[data-exercise] [data-action="submit"]`)
	tab.WaitFor("[data-solved]")
	tab.Open(base + "/ko/second.html")
	tab.WaitFor("[data-solved]")
	tab.WaitFor("[data-answered]")
}

// Each build is in a folder of its own, as if the reader had moved it.
func TestWorkMeetsANewBuild(t *testing.T) {
	t.Parallel()
	tab := NewTab(t)
	open := func(changes ...string) string {
		_, url := Build(t, shelf(changes...))
		tab.Open(url + "/en/first.html")
		return url
	}
	double, sum := tab.Cell("double"), tab.Cell("sum")
	first := open()
	double.Edit("// my double")
	sum.Edit("// my sum")

	open("book: shelf", "book: another")
	sum.WaitSource(sumSource)

	changed := open("2 * n", "n + n", "id=sum", "id=total")
	double.WaitSource("// my double")
	tab.WaitText(double.Role("changed"), "n + n")
	tab.WaitText(`[data-role="orphans"]`, "// my sum")
	double.Click("take-original")
	double.WaitSource("func double(n int) int { return n + n } // twice")
	double.restoreLatest()
	double.WaitSource("// my double")
	double.Click("keep-mine")
	reload(tab)
	double.WaitSource("// my double")
	tab.WaitGone(double.Role("changed"))

	tab.Open(changed + "/ko/index.html")
	tab.WaitText(`[data-role="orphans"]`, "// my sum")
	tab.Open(first + "/en/first.html")
	sum.WaitSource("// my sum")
}

func TestDeletingTakesTwoSeparatePresses(t *testing.T) {
	t.Parallel()
	tab := openShelf(t)
	sum := tab.Cell("sum")
	sum.Edit("// mine")
	sum.Click("reset")
	tab.Click(sum.Role("earlier") + " summary")
	sum.Click("discard")
	Eval[any](tab, `document.activeElement.dispatchEvent(new MouseEvent("click", {detail: 2}))`)
	tab.WaitText(sum.Role("earlier"), "Delete for good?")
	tab.Press(kb.Enter)
	tab.WaitGone(sum.Role("earlier"))
	tab.Wait("document.activeElement.dataset.action", "run")
	tab.Wait(sumKey+" in localStorage", false)
}

func TestUndoStopsAtOtherWork(t *testing.T) {
	t.Parallel()
	withEachEditor(t, "/en/first.html", func(t *testing.T, tab *Tab) {
		sum := tab.Cell("sum")
		undoLeaves := func(source string) {
			t.Helper()
			sum.WaitSource(source)
			tab.Click(sum.Role("editor"))
			tab.Shortcut("z", "undo")
			sum.WaitSource(source)
		}
		sum.Edit("// mine")
		sum.Click("reset")
		sum.Click("undo-reset")
		undoLeaves("// mine")
		other := tab.Beside()
		other.Open(Eval[string](tab, "location.href"))
		other.Cell("sum").Edit("// from the other tab")
		undoLeaves("// from the other tab")

		tab.Replace(sum.Role("stdin"), "1")
		other.Cell("sum").waitInput("1")
		other.Replace(sum.Role("stdin"), "23")
		sum.waitInput("23")
		tab.Insert("4")
		for range 2 {
			tab.Shortcut("z", "undo")
			sum.waitInput("23")
		}
	})
}

func TestGoingToYourWorkIsNotReading(t *testing.T) {
	t.Parallel()
	tab := openShelf(t)
	tab.Click(`[data-action="work"]`)
	tab.WaitFor(workDialog)
	tab.Wait(`JSON.parse(localStorage['mazebook:page:["shelf","first"]']).finished`, false)
}

func TestContentsShowWhereToContinue(t *testing.T) {
	t.Parallel()
	base := Serve(t, shelf()).URL
	tab := NewTab(t)
	const record = `JSON.parse(localStorage['mazebook:page:["shelf","first"]'])`
	tab.Open(base + "/en/first.html#middle-en")
	tab.Wait(record+".heading", 1)
	tab.Open(base + "/ko/index.html")
	tab.WaitText(`[data-lesson="first"]`, "읽는 중")
	tab.WaitText(".start", "이어서 읽기: First")
	tab.Click(".start")
	tab.Wait("location.hash", "#middle-ko")
	tab.Wait("Math.abs("+Element("#middle-ko")+".getBoundingClientRect().top - 80) < 30", true)

	Eval[any](tab, "scrollTo(0, 1e6)")
	tab.Wait(record+".finished", true)
	tab.Open(base + "/index.html")
	tab.WaitText(`section[lang="en"] [data-lesson="first"]`, "✓ Read")
	tab.WaitText(`section[lang="en"] .start`, "Continue: Second")
}
