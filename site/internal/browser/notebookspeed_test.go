package browser

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
)

// BenchmarkTypingInALongNotebook reports what a keystroke in the first of 200 cells costs, as a share
// of a frame at 60 Hz: the time that the page's thread works until it is drawn. All cells have run.
func BenchmarkTypingInALongNotebook(b *testing.B) {
	tab := NewTab(b)
	tab.Open(Serve(b, shelf()).URL + "/en/notebook.html")
	var lesson strings.Builder
	for i := range 200 {
		fmt.Fprintf(&lesson, "```go\nsum%d := 0\nfor i := range %[1]d {\n\tsum%[1]d += i\n}\n%sfmt.Println(sum%[1]d)\n```\n\n", i, strings.Repeat("// a line of the usual length, or so\n", 8))
	}
	tab.WaitFor("[data-entry]")
	tab.openNotebookFile("long.md", lesson.String())
	tab.WaitFor(tab.Cell("c200").Root)
	tab.Click(action("run-all"))
	for i := 20; i <= 200; i += 20 {
		tab.Cell(fmt.Sprint("c", i)).WaitStatus("ok")
	}
	tab.Click(tab.Cell("c1").Field())
	Call(tab, performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"})
	busy := func() float64 {
		metrics := Call(tab, performance.GetMetrics, cdp.Empty{}).Metrics
		return 1000 * metrics[slices.IndexFunc(metrics, func(m *performance.Metric) bool { return m.Name == "TaskDuration" })].Value
	}
	var millis []float64
	for b.Loop() {
		time.Sleep(300 * time.Millisecond)
		before := busy()
		tab.Insert("x")
		Eval[any](tab, "new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn)))")
		millis = append(millis, busy()-before)
	}
	tab.Wait(`JSON.stringify(localStorage).includes("`+strings.Repeat("x", len(millis))+`")`, true)
	slices.Sort(millis)
	b.ReportMetric(millis[len(millis)/2]*60/1000, "frames/key")
	b.ReportMetric(0, "ns/op")
}
