package browser

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestLinkLeavesSavedWorkAlone(t *testing.T) {
	t.Parallel()
	url := Serve(t, shelf()).URL + "/en/first.html"
	link := url + formatSample(t, "link-1.txt")
	const shared = "fmt.Println(double(5)) // 공유"
	tab := NewTab(t)
	tab.Open(url)
	double, sum := tab.Cell("double"), tab.Cell("sum")
	sum.Edit("fmt.Println(1)")
	// A step view in use runs again when the input changes.
	sum.Click("watch")
	sum.WaitStatus("ok")

	Eval[any](tab, `location.href = "`+link+`"`)
	tab.WaitFor(sum.Role("visiting"))
	sum.WaitSource(shared)
	sum.waitInput("5\n")
	tab.Wait(`[...document.querySelectorAll('[data-status], [data-role="steps"]:not([hidden])')].length`, 0)
	sum.Run("ok")
	sum.WaitOutput("15\n")
	sum.Edit("// theirs, edited")
	tab.Click(sum.Root + " .cell-uses a")
	tab.Click(`[data-action="language"]`)
	tab.Wait("document.documentElement.lang", "ko")
	sum.WaitSource("// theirs, edited")
	reload(tab)
	sum.WaitSource("// theirs, edited")
	sum.Click("reset")
	sum.WaitSource(shared)

	tab.Open(url + "?again")
	sum.WaitSource("fmt.Println(1)")
	double.WaitSource(doubleSource + " // twice")
	tab.WaitText(sum.Role("earlier"), "// theirs, edited")

	tab.Open(link)
	sum.Click("leave-shared")
	sum.WaitSource("fmt.Println(1)")
	double.WaitSource(doubleSource + " // twice")

	tab.Open(url + "?again")
	tab.Open(link)
	sum.Click("keep-shared")
	reload(tab)
	sum.WaitSource(shared)
	double.WaitSource("func double(n int) int { return 3 * n }")
	tab.WaitText(sum.Role("earlier"), "fmt.Println(1)")
}

// linkTo returns the fragment of a link to a cell of the shelf.
func linkTo(page, cell, source string) string {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	w.Write([]byte(`{"book":"shelf","page":"` + page + `","cell":"` + cell + `","source":"` + source + `","stdin":"","uses":[]}`))
	w.Close()
	return "#share=1." + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

func TestAVisitEarnsNothing(t *testing.T) {
	t.Parallel()
	url := Serve(t, shelf()).URL + "/en/second.html"
	tab := NewTab(t)
	guess, task := tab.Cell("guess"), tab.Cell("task")
	tab.Open(url + "?guess" + linkTo("second", "guess", "fmt.Println(9)"))
	tab.WaitFor(guess.Role("visiting"))
	guess.Run("ok")
	tab.WaitFor(guess.Role("output"))
	tab.Wait("localStorage.length", 0)
	guess.Click("leave-shared")
	tab.waitHidden(guess.Role("output"))

	tab.Open(url + linkTo("second", "task", "fmt.Println(1)"))
	tab.WaitFor(task.Role("visiting"))
	task.submit("accepted")
	tab.WaitGone("[data-solved]")
	task.Click("keep-shared")
	tab.WaitFor("[data-solved]")
}

func TestLinkFromAFolderOpensInAnotherCopy(t *testing.T) {
	t.Parallel()
	_, folder := Build(t, shelf())
	sender := NewTab(t)
	sender.Open(folder + "/ko/first.html")
	sender.Cell("double").Edit("// <b>둘</b>")
	sender.Replace(sender.Cell("sum").Role("stdin"), "😀")
	sender.Cell("sum").Click("share")
	sender.WaitFor(`dialog input`)
	link := Eval[string](sender, Element("dialog input")+".value")

	tab := NewTab(t)
	tab.Open(Serve(t, shelf()).URL + "/en/index.html")
	tab.Click(`[data-action="work"]`)
	tab.Replace("dialog input[placeholder]", link)
	tab.Press(kb.Enter)
	tab.WaitFor(tab.Cell("sum").Role("visiting"))
	tab.Cell("double").WaitSource("// <b>둘</b>")
	tab.Cell("sum").waitInput("😀")
}

func TestBadLinksAreExplained(t *testing.T) {
	t.Parallel()
	url, good := Serve(t, shelf()).URL+"/en/first.html", formatSample(t, "link-1.txt")
	tab := NewTab(t)
	for _, test := range [][2]string{
		{good[:len(good)-8], "damaged"},
		{"#share=", "damaged"},
		{strings.Replace(good, "=1.", "=2.", 1), "newer build"},
		{linkTo("first", "sum", strings.Repeat("x", 9<<20)), "damaged"},
		{linkTo("first", "gone", "<i>still here</i>"), "<i>still here</i>"},
	} {
		tab.Open("about:blank")
		tab.Open(url + test[0])
		tab.WaitText("dialog", test[1])
		tab.Cell("sum").WaitSource(sumSource)
	}
}
