package api

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/mazebook/mazebook/lessons/run"
)

func TestAssistNeedsNoPlaceAmongTheRuns(t *testing.T) {
	runner, err := run.NewRunner(run.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer runner.Close()
	full := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) })
	handler := Assist(runner, runner.Limits(), full)
	const cells = `[{"id": "a", "source": "total := 1"}]`
	for _, c := range []struct {
		route, body string
		code        int
		want        string
	}{
		{"run", `{"source": ""}`, 503, ""},
		{"check", `{"source": "total++; for {}", "above": ` + cells + `}`, 200, `{"diagnostics":[]}`},
		{"check", `{"source": "while true {}", "lang": "ko"}`, 200, "대신 for를"},
		{"complete", `{"source": "tot", "line": 1, "column": 4, "above": ` + cells + `}`, 200, `[{"label":"total","kind":"variable","detail":"int"}]`},
		{"complete", `{"source": "tot", "line": 9, "column": 1}`, 200, `{"items":[]}`},
		{"complete", `{"source": "tot"}`, 400, "count from 1"},
		{"check", `{}`, 400, "is missing"},
		{"check", `{"source": "", "uses": ` + cells + `, "above": ` + cells + `}`, 400, "not both"},
		{"check", `{"source": "", "call": "f(1)"}`, 400, "not the name of a function"},
		{"check", `{"source": "", "above": [{"id": "a", "source": "` + strings.Repeat(" ", 300<<10) + `"}]}`, 413, "above is too large"},
	} {
		w := httptest.NewRecorder()
		handler.ServeHTTP(w, httptest.NewRequest(http.MethodPost, "/api/v1/"+c.route, strings.NewReader(c.body)))
		if w.Code != c.code || !strings.Contains(w.Body.String(), c.want) {
			t.Errorf("%s %.100s: got %d %s", c.route, c.body, w.Code, w.Body)
		}
	}
}
