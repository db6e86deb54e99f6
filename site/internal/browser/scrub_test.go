package browser

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/performance"
)

var scrub = flag.Bool("scrub", false, "measure how long the step view takes to go to a step")

// busySeconds is the CPU time of the page's main thread, which other programs
// on the machine hardly change.
func busySeconds(tab *Tab) float64 {
	tab.t.Helper()
	for _, metric := range Call(tab, performance.GetMetrics, struct{}{}).Metrics {
		if metric.Name == "ThreadTime" {
			return metric.Value
		}
	}
	tab.t.Fatal("Chromium reports no ThreadTime")
	return 0
}

func TestScrubbing(t *testing.T) {
	if !*scrub {
		t.Skip("to measure: go test ./site/internal/browser -run Scrubbing -scrub -v")
	}
	const frames, frameSeconds = 60, 1.0 / 60
	tab := openSteps(t, "en")
	cell := tab.Cell("bfs")
	tab.Replace(cell.Role("stdin"), "100 100\n"+strings.Repeat(strings.Repeat("1", 100)+"\n", 100))
	cell.Run("ok")
	cell.Steps().WaitWords("distance 199")
	Call(tab, performance.Enable, performance.EnableParams{})
	for _, move := range []struct{ name, step string }{
		{"one step forward", "last / 2 + i"},
		{"one step back", "last / 2 - i"},
		{"from end to end", "i % 2 * last"},
		{"to anywhere", "i * 6173 % last"},
	} {
		before := busySeconds(tab)
		Eval[any](tab, fmt.Sprintf(`(async scrubber => {
			const last = Number(scrubber.max);
			for (let i = 0; i < %d; i++) {
				scrubber.value = %s;
				scrubber.dispatchEvent(new Event("input"));
				await new Promise(requestAnimationFrame);
			}
		})(%s)`, frames, move.step, Element(cell.Steps().Root+" [type=range]")))
		t.Logf("%-16s %.2f of a frame at 60 Hz", move.name, (busySeconds(tab)-before)/frames/frameSeconds)
	}
}
