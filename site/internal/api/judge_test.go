package api

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site/internal/queue"
)

func TestJudge(t *testing.T) {
	const request = `{"problem": "maze7", "source": ""}`
	for _, tt := range []struct {
		name, body, accept string
		fullAfter, code    int
		first, last        string
	}{
		{"plain", request, "", 999, 200, `{"verdict":"wrong_answer","complete":true`, `"want":"12\n","got":"0\n"`},
		{"streamed", request, ndjson, 999, 200, `{"progress":{"stage":"cases","done":1`, `{"verdict":"wrong_answer"`},
		{"busy at once", request, ndjson, 0, 503, `{"error"`, "busy"},
		{"busy midway", request, ndjson, 1, 200, `{"progress"`, `in a moment","retryAfter":1}`},
		{"unknown problem", `{"problem": "mase", "source": ""}`, ndjson, 0, 400, `{"error"`, "maze7"},
		{"own cases", `{"cases": [{"stdin": "1", "want": "0"}], "source": ""}`, "", 9, 200, `{"verdict":"accepted"`, `"tried":1,`},
		{"no case", `{"cases": [], "source": ""}`, ndjson, 0, 400, `{"error"`, "no case to run"},
		{"bad shape", `{"cases": [{}], "shape": "N:1..9\nlist", "source": ""}`, "", 0, 400, `{"error"`, "shape: line 2"},
		{"no problem", `{"source": ""}`, "", 0, 400, `{"error"`, `\"problem\" is missing`},
		{"no source", `{"problem": "maze"}`, "", 0, 400, `{"error"`, `\"source\" is missing`},
	} {
		runs := 0
		printZero := func(context.Context, run.Request) (run.Result, error) {
			if runs++; runs > tt.fullAfter {
				return run.Result{}, queue.ErrFull
			}
			return run.Result{Status: run.OK, Stdout: "0\n"}, nil
		}
		w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/api/v1/judge", strings.NewReader(tt.body))
		r.Header.Set("Accept", tt.accept)
		Handler(queue.New(printZero, 4, 256), judge.Judge{}, run.DefaultLimits(), http.NotFoundHandler()).ServeHTTP(w, r)
		lines := strings.Split(strings.TrimSpace(w.Body.String()), "\n")
		if w.Code != tt.code || !strings.HasPrefix(lines[0], tt.first) || !strings.Contains(lines[len(lines)-1], tt.last) {
			t.Errorf("%s: got %d\n%s", tt.name, w.Code, w.Body)
		}
	}
}
