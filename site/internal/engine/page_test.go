package engine_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/chromedp/cdproto/page"

	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site/internal/browser"
)

const banner = `[data-role="engine-loading"]`

// saveData has the browser ask pages to load no more than they must.
func saveData(tab *browser.Tab) {
	browser.Call(tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: `Object.defineProperty(navigator, "connection", {value: {saveData: true}})`,
	})
}

func TestTheEngineLoadsWhileTheReaderReads(t *testing.T) {
	tab := browser.NewTab(t)
	tab.Open(buildBook(t, smallBook, patient).url + "/en/first.html")
	tab.Wait(`document.querySelector('script[src*="engine/"]') !== null && `+browser.Element(banner)+".hidden", true)

	sum := tab.Cell("sum")
	sum.Edit("total := 1\ntot")
	tab.Wait("typeof mazebookAssist", "function")
	tab.Insert("a")
	tab.WaitText(".cm-tooltip-autocomplete", "totalint")
	tab.WaitText(".cm-lintRange-error", "tota")
	sum.Edit("[][]int{{6 * 7}}")
	sum.Run("ok")
	tab.WaitText(sum.Role("value")+" tbody td", "42")
}

func TestStaticHostUnderAPrefix(t *testing.T) {
	files := http.StripPrefix("/class/3", http.FileServerFS(os.DirFS(buildBook(t, smallBook, patient).dir)))
	var asked atomic.Int64
	var offline atomic.Bool
	slowLine := make(chan struct{})
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "/assets/engine") {
			asked.Add(1)
		}
		if strings.HasSuffix(r.URL.Path, "-03.js") {
			select {
			case <-slowLine:
			case <-r.Context().Done():
			}
			if offline.Load() {
				w.WriteHeader(http.StatusBadGateway)
				return
			}
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(host.Close)
	tab := browser.NewTab(t)
	saveData(tab)
	tab.Open(host.URL + "/class/3/en/first.html")
	sum := tab.Cell("sum")
	tab.WaitFor(sum.Field())
	browser.Await[any](tab, "new Promise(later => setTimeout(later, 1500, null))") // after the page's own timer
	if n := asked.Load(); n > 0 {
		t.Errorf("%d files of the engine were asked for before a cell was touched", n)
	}

	sum.Edit("fmt.Println( 6*7 )")
	tab.WaitFor(banner)
	tab.Wait(browser.Element(banner+" progress")+".value > 0.5", true)
	sum.Run("running")
	offline.Store(true)
	close(slowLine)
	sum.WaitStatus("unavailable")
	tab.WaitText(sum.Role("notice"), "could not be loaded")

	offline.Store(false)
	sum.Run("ok")
	sum.WaitOutput("42\n")
	tab.WaitText(sum.Role("status"), "yaegi in this browser")
	tab.Wait(browser.Element(banner)+".hidden", true)

	host.CloseClientConnections()
	host.Close() // from here on it needs no network
	sum.Click("format")
	sum.WaitSource("fmt.Println(6 * 7)")

	sum.Edit("for {}")
	sum.Run("running")
	sum.Click("stop")
	sum.WaitStatus("stopped")

	sum.Edit("dist := make([]int, 3)\ndist[1] = 5\nfmt.Println(dist)")
	sum.Click("watch")
	sum.WaitOutput("[0 5 0]\n")
	tab.WaitText(sum.Role("steps"), "dist")
}

func TestAnEndlessLoopIsPointedAt(t *testing.T) {
	content := fstest.MapFS{"en/01-try.md": {Data: []byte("# Try\n\n```go id=try trace\nx := 0\nx++\n```\n")}}
	tab := browser.NewTab(t)
	tab.Open(buildBook(t, content, run.Limits{Time: 3 * time.Second}).url + "/en/try.html")
	cell := tab.Cell("try")
	cell.Edit("x := 0\nfor { x++ }")
	cell.Run("time_limit")
	tab.WaitText(cell.Role("steps"), "kept going round line 2 of cell try")
}

func TestSubmitFromAFile(t *testing.T) {
	const lesson = "# Try\n\n```go id=try problem=maze input=maze/classic-4x6\nfmt.Println(15)\n```\n"
	tab := browser.NewTab(t)
	tab.Open(buildBook(t, fstest.MapFS{"en/01-try.md": {Data: []byte(lesson)}}, patient).url + "/en/try.html")
	cell := tab.Cell("try")
	cell.Click("submit")
	tab.Wait(browser.Element(cell.Role("verdict"))+".dataset.verdict", "wrong_answer")
	tab.WaitFor(cell.Role("counterexample") + " canvas")
}

func TestPaintFromAFile(t *testing.T) {
	const lesson = "# Try\n\n```go id=try input=maze/classic-4x6 trace\nvar n int\nfmt.Scan(&n)\nfmt.Println(n)\n```\n"
	tab := browser.NewTab(t)
	saveData(tab)
	tab.Open(buildBook(t, fstest.MapFS{"en/01-try.md": {Data: []byte(lesson)}}, patient).url + "/en/try.html")
	cell := tab.Cell("try")
	tab.WaitFor(cell.Root + " .steps-invitation canvas")
	tab.Wait(`document.querySelector('script[src*="engine"]')`, nil)
	cell.Steps().Click("paint")
	tab.Replace(cell.Role("rows"), "9")
	cell.Steps().Click("random")
	cell.WaitOutput("9\n")
}

func TestServedPageSaysThatItUsedThePlayground(t *testing.T) {
	tab := browser.NewTab(t)
	tab.Open(browser.Serve(t, smallBook).URL + "/en/first.html")
	sum := tab.Cell("sum")
	sum.Run("ok")
	tab.WaitText(sum.Role("status"), "on the playground")
	tab.Wait(`document.querySelector('script[src*="engine"]')`, nil)
}
