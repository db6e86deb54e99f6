package browser

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

func TestABusyPlaygroundIsExplainedAndTriedAgain(t *testing.T) {
	t.Parallel()
	const banner = `[data-role="engine-busy"]`
	playground, fixtures := Serve(t, practice).Config.Handler, Serve(t, fixture).Config.Handler
	var refusal atomic.Int64 // 200 breaks a submission off after its first line
	var ids sync.Map
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		code := int(refusal.Load())
		if r.Method == http.MethodPost {
			ids.Store(r.Header.Get("Mazebook-Client"), true)
		}
		switch {
		case code != 0 && (strings.HasSuffix(r.URL.Path, "/run") || strings.HasSuffix(r.URL.Path, "/judge")):
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(code)
			fmt.Fprintln(w, `{"error": "busy", "retryAfter": 1}`)
		case strings.HasPrefix(r.URL.Path, "/fixture/"):
			http.StripPrefix("/fixture", fixtures).ServeHTTP(w, r)
		default:
			playground.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	tab := NewTab(t)

	tab.Open(server.URL + "/fixture/ko/first.html")
	sum := tab.Cell("sum")
	sum.Edit("fmt.Println(7)")
	refusal.Store(http.StatusServiceUnavailable)
	sum.Run("running")
	tab.WaitText(banner, "붐빕니다")
	sum.Click("stop")
	tab.WaitGone(banner)
	sum.Run("running")
	tab.WaitFor(banner)
	refusal.Store(0)
	sum.WaitOutput("7\n")
	tab.WaitGone(banner)

	tab.Open(server.URL + "/en/problems.html#sum")
	problem := tab.Cell("problem-sum")
	problem.Edit("var a, b int\nfmt.Scan(&a, &b)\nfmt.Println(a + b)")
	refusal.Store(http.StatusTooManyRequests)
	problem.submit("judging")
	tab.WaitText(banner, "Several of your runs")
	refusal.Store(http.StatusOK)
	tab.WaitText(banner, "The playground is busy")
	refusal.Store(0)
	tab.Wait(Element(problem.Role("verdict"))+".dataset.verdict", "accepted")
	tab.WaitGone(banner)

	var seen []any
	for id := range ids.Range {
		seen = append(seen, id)
	}
	if _, anonymous := ids.Load(""); anonymous || len(seen) != 2 {
		t.Errorf("two pages named themselves %q", seen)
	}
}
