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

// BenchmarkTypingInALongNotebook reports what a keystroke in the first cell costs, as a share of a
// frame at 60 Hz: the time that the page's thread works until it is drawn. All cells have run.
func BenchmarkTypingInALongNotebook(b *testing.B) {
	url := Serve(b, shelf()).URL + "/en/notebook.html"
	short, long := typist(b, url, 1), typist(b, url, 200)
	var shorts, longs []float64
	for b.Loop() {
		shorts, longs = append(shorts, short()), append(longs, long())
	}
	frames := func(seconds []float64) float64 { return 60 * slices.Sorted(slices.Values(seconds))[len(seconds)/2] }
	b.ReportMetric(frames(shorts), "frames-1-cell")
	b.ReportMetric(frames(longs), "frames-200-cells")
	b.ReportMetric(0, "ns/op")
}

// typist opens a notebook, and returns the function that types a key in it and gives the seconds that took.
func typist(b *testing.B, url string, cells int) func() float64 {
	tab := NewTab(b)
	tab.Open(url)
	var lesson strings.Builder
	for i := range cells {
		fmt.Fprintf(&lesson, "```go\nsum%d := 0\nfor i := range %[1]d {\n\tsum%[1]d += i\n}\n%sfmt.Println(sum%[1]d)\n```\n\n", i, strings.Repeat("// a line of the usual length, or so\n", 8))
	}
	tab.WaitFor(".cm-content")
	tab.openNotebookFile("long.md", lesson.String())
	tab.WaitText(`[data-role="toast"]`, "long.md")
	tab.Click(action("run-all"))
	for i := range cells {
		tab.Cell(fmt.Sprint("c", i+1)).WaitStatus("ok")
	}
	tab.Click(tab.Cell("c1").Field())
	Call(tab, performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"})
	busy := func() float64 {
		metrics := Call(tab, performance.GetMetrics, cdp.Empty{}).Metrics
		return metrics[slices.IndexFunc(metrics, func(m *performance.Metric) bool { return m.Name == "TaskDuration" })].Value
	}
	typed := ""
	return func() float64 {
		time.Sleep(300 * time.Millisecond)
		before := busy()
		tab.Insert("x")
		Eval[any](tab, "new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn)))")
		seconds := busy() - before
		typed += "x"
		tab.Wait(`Object.values(localStorage).some(record => record.includes("`+typed+`"))`, true)
		return seconds
	}
}
