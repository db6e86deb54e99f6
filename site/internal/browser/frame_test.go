package browser

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

func TestLanguageSwitchKeepsThePlace(t *testing.T) {
	t.Parallel()
	server := Serve(t, fixture)
	tab := NewTab(t)
	tab.Resize(1280, 500)
	for from, to := range map[string]string{"": "", "#the-end": "#맺음말", "#cell-broken": "#cell-broken"} {
		tab.Open(server.URL + "/en/first.html" + from)
		tab.Click(`[data-action="language"]`)
		tab.Wait("decodeURIComponent(location.pathname + location.hash)", "/ko/first.html"+to)
		if to != "" {
			tab.Wait("Math.abs("+Element(to)+".getBoundingClientRect().top - 80) < 30", true)
		}
	}
}

func TestLanguageSwitchKeepsTheParagraphBesideALongCell(t *testing.T) {
	t.Parallel()
	lesson := func(words string) *fstest.MapFile {
		paragraphs := strings.Repeat(words+"\n\n", 4)
		return &fstest.MapFile{Data: []byte("# T\n\n" + paragraphs + "*above*\n\n```go id=long\n" + strings.Repeat("// line\n", 80) + "```\n\n" +
			paragraphs + "**below**\n\n" + strings.Repeat(paragraphs, 10))}
	}
	server := Serve(t, fstest.MapFS{"en/a.md": lesson(strings.Repeat("Many words. ", 40)), "ko/a.md": lesson("짧은 글")})
	tab := NewTab(t)
	tab.Resize(375, 600)
	for _, selector := range []string{"article p > em", "article p > strong"} {
		top := Element(selector) + ".getBoundingClientRect().top"
		tab.Open(server.URL + "/en/a.html")
		Eval[bool](tab, "scrollBy(0, "+top+" - 95), true")
		tab.Click(`[data-action="language"]`)
		tab.Wait(`document.documentElement.lang == "ko" && Math.abs(`+top+" - 95) < 15", true)
	}
}

func TestThemeFollowsTheSystemUntilChosen(t *testing.T) {
	t.Parallel()
	const scheme = `getComputedStyle(document.body).colorScheme + " " + getComputedStyle(document.body).backgroundColor`
	const light, dark = "light rgb(250, 247, 240)", "dark rgb(21, 26, 28)"
	tab := openFixture(t, "/en/first.html")
	tab.SystemTheme("dark")
	tab.Wait(scheme, dark)
	tab.Click(`[data-action="theme"]`)
	tab.Wait(scheme, light)
	tab.Click(`a[rel="next"]`)
	tab.WaitText("h1", "Second")
	tab.Wait(scheme, light)
}

func TestSettingsOfALaterVersionAreLeftAlone(t *testing.T) {
	t.Parallel()
	const stored, later = `localStorage["mazebook:settings"]`, `{"version":2,"theme":"sepia"}`
	tab := openFixture(t, "/en/first.html")
	tab.SystemTheme("light")
	Eval[any](tab, stored+" = `"+later+"`")
	tab.Click(`[data-action="theme"]`)
	tab.Wait("document.documentElement.dataset.theme", "dark")
	tab.Wait(stored, later)
}

func TestPlaygroundWorksUnderAPrefix(t *testing.T) {
	t.Parallel()
	proxy := httptest.NewServer(http.StripPrefix("/some/where", Serve(t, fixture).Config.Handler))
	t.Cleanup(proxy.Close)
	tab := NewTab(t)
	tab.Open(proxy.URL + "/some/where/en/first.html")
	tab.Cell("sum").Run("ok")
}

func TestStaticBook(t *testing.T) {
	t.Parallel()
	dir, url := Build(t, fixture)
	const markup = "\n</pre><script>alert(1)</script> is a line that is much wider than the screen of any phone\n"

	t.Run("runs an edit", func(t *testing.T) {
		tab := NewTab(t)
		tab.Open(url + "/index.html")
		tab.Click(`[lang="en"] > p > .start`)
		sum := tab.Cell("sum")
		sum.Edit("fmt.Println(1)")
		sum.Run("ok")
		sum.WaitOutput("1\n")
		tab.WaitText(sum.Role("status"), "yaegi in this browser")
		tab.Cell("markup").WaitOutput(markup)
	})

	t.Run("reads with scripts off", func(t *testing.T) {
		tab := NewTab(t)
		Call(tab, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
		tab.Open(url + "/ko/first.html")
		sum := tab.Cell("sum")
		tab.WaitFor(sum.Role("editor") + " pre .tok-keyword")
		tab.Wait(Element(sum.Role("stdin"))+".value", "21\n")
		sum.WaitOutput("42\n")
		tab.Cell("markup").WaitOutput(markup)
		tab.Wait(Element(tab.Cell("broken").Role("output"))+`.textContent.match(/panic:/g).length`, 1)
		tab.Wait(`[...document.querySelectorAll("button, select")].some(control => control.checkVisibility())`, false)
	})

	t.Run("prints the edited code", func(t *testing.T) {
		tab := NewTab(t)
		tab.Open(url + "/en/first.html")
		sum := tab.Cell("sum")
		sum.Edit("fmt.Println(9)")
		Eval[any](tab, `addEventListener("beforeprint", () => { window.printed = `+Element(sum.Root+" .cell-printed")+`.textContent })`)
		Run(tab, chromedp.PrintToPDF())
		tab.Wait("window.printed", "fmt.Println(9)\n")
	})

	t.Run("edits without CodeMirror", func(t *testing.T) {
		if err := os.WriteFile(filepath.Join(dir, "assets", "editor.js"), nil, 0o644); err != nil {
			t.Fatal(err)
		}
		tab := NewTab(t)
		tab.Open(url + "/en/first.html")
		tab.WaitFor(".plain-text")
		tab.Cell("sum").Edit("fmt.Println(1)")
		tab.Cell("sum").WaitStale(true)
	})
}

func TestOnlyTheBackdropClosesADialog(t *testing.T) {
	t.Parallel()
	tab := openFixture(t, "/en/second.html")
	tab.Click(`[data-action="work"]`)
	// Like a scroll bar, the border is the dialog's own and not its body's.
	edge := Eval[[2]float64](tab, `(box => [box.right - 0.9, box.top + 50])(`+Element("dialog")+".getBoundingClientRect())")
	Run(tab, chromedp.MouseClickXY(edge[0], edge[1]))
	tab.WaitFor("dialog[open]")
	Run(tab, chromedp.MouseClickXY(edge[0]+5, edge[1]))
	tab.WaitGone("dialog")
}
