package browser

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func openFixture(t *testing.T, path string) *Tab {
	t.Helper()
	tab := NewTab(t)
	tab.Open(Serve(t, fixture).URL + path)
	return tab
}

func TestUsedCellRunsAsEdited(t *testing.T) {
	t.Parallel()
	tab := openFixture(t, "/en/first.html")
	double, sum := tab.Cell("double"), tab.Cell("sum")
	tab.WaitFor(sum.Root + ` a[href="#cell-double"]`)
	sum.WaitOutput("42\n")

	double.Edit("func double(n int) int { return 3 * n }")
	sum.WaitStale(true)
	tab.Cell("broken").WaitStale(false)
	sum.Run("ok")
	sum.WaitOutput("63\n")
	sum.WaitStale(false)

	double.Click("reset")
	sum.WaitOutput("42\n")
	sum.WaitStale(false)
}

func TestSamplesKeepTheReadersInput(t *testing.T) {
	t.Parallel()
	tab := openFixture(t, "/en/first.html")
	sum := tab.Cell("sum")
	tab.Replace(sum.Role("stdin"), "50")
	sum.WaitStale(true)
	sum.Run("ok")
	sum.WaitOutput("100\n")

	Eval[any](tab, Element(sum.Role("sample"))+".focus()")
	tab.Press("n")
	sum.WaitOutput("14\n")
	sum.WaitStale(false)
	tab.Press(kb.End)
	tab.Wait(Element(sum.Role("stdin"))+".value", "50")
	sum.WaitStale(true)

	sum.Click("reset")
	tab.Wait(Element(sum.Role("stdin"))+".value", "21\n")
	sum.WaitOutput("42\n")
}

func TestCellWithoutInputCanBeGivenOne(t *testing.T) {
	t.Parallel()
	tab := openFixture(t, "/en/first.html")
	cell := tab.Cell("markup")
	cell.Edit("var s string\nfmt.Scan(&s)\nfmt.Print(s)")
	cell.Click("input")
	tab.Insert("<b>text</b>")
	cell.Run("ok")
	cell.WaitOutput("<b>text</b>")
}

func TestStopEndsAnEndlessLoop(t *testing.T) {
	t.Parallel()
	tab := openFixture(t, "/ko/first.html")
	sum := tab.Cell("sum")
	sum.Edit("for {\n}")
	sum.Run("running")
	sum.Click("stop")
	sum.WaitStatus("stopped")
	tab.WaitText(sum.Role("status"), "중지됨")
	sum.WaitOutput("")
	sum.Edit("fmt.Println(1)")
	sum.Run("ok")
	sum.WaitOutput("1\n")
}

func TestCellMeantToFailSaysSo(t *testing.T) {
	t.Parallel()
	tab := openFixture(t, "/ko/first.html")
	broken := tab.Cell("broken")
	tab.WaitText(broken.Root+" .cell-expect", "일부러 실패")
	broken.Run("runtime_error")
	tab.WaitText(broken.Role("status"), "런타임 에러 (의도한 결과)")
	tab.WaitText(broken.Role("output"), "index out of range")
	tab.Wait(Element(broken.Role("output"))+`.textContent.match(/panic:/g).length`, 1)
}

func TestHintsComeInThePagesLanguage(t *testing.T) {
	t.Parallel()
	tab := openFixture(t, "/ko/first.html")
	sum := tab.Cell("sum")
	for action, source := range map[string]string{"run": "package main\n\nfunc main() { unused := 1 }", "format": "while true {\n}"} {
		sum.Edit(source)
		sum.Click(action)
		sum.WaitStale(false)
		tab.Wait("/[가-힣]/.test("+Element(sum.Root+" .diagnostic-hint")+".textContent)", true)
	}
}

func TestLostServerKeepsTheEdit(t *testing.T) {
	t.Parallel()
	server := Serve(t, fixture)
	tab := NewTab(t)
	tab.Open(server.URL + "/en/first.html")
	sum := tab.Cell("sum")
	sum.Edit("fmt.Println(1)")
	server.Close()
	sum.Run("unavailable")
	tab.WaitText(sum.Role("notice"), "does not answer")
	sum.WaitSource("fmt.Println(1)")
}

func TestAFrozenServerIsNoticed(t *testing.T) {
	t.Parallel()
	var frozen atomic.Bool
	pages := Serve(t, fixture).Config.Handler
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if frozen.Load() {
			_, _ = io.Copy(io.Discard, r.Body) // or the server would not see the browser hang up
			<-r.Context().Done()
			return
		}
		pages.ServeHTTP(w, r)
	}))
	t.Cleanup(func() { server.CloseClientConnections(); server.Close() })
	tab := NewTab(t)
	tab.Open(server.URL + "/en/first.html")
	sum := tab.Cell("sum")
	sum.Edit("fmt.Println(1)")
	frozen.Store(true)
	sum.Run("unavailable")
	tab.WaitText(sum.Role("notice"), "does not answer")
	frozen.Store(false)
	sum.Run("ok")
}

func TestRefusedRequestShowsItsReason(t *testing.T) {
	t.Parallel()
	tab := openFixture(t, "/ko/first.html")
	sum := tab.Cell("sum")
	sum.Edit("// " + strings.Repeat("x", 70_000))
	sum.Run("unavailable")
	tab.WaitText(sum.Role("notice"), "너무 큽니다")
	tab.WaitText(sum.Role("notice"), "source")
}
