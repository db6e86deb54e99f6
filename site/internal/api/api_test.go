package api

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site/internal/queue"
)

// A fake stands in for the runner, and remembers what it was asked.
type fake struct {
	asked []run.Request
	err   error
}

func (f *fake) serve(r *http.Request) *httptest.ResponseRecorder {
	runProgram := func(_ context.Context, req run.Request) (run.Result, error) {
		f.asked = append(f.asked, req)
		return run.Result{Status: run.OK, Stdout: "15\n", Engine: run.Yaegi, Diagnostics: []run.Diagnostic{}}, f.err
	}
	w := httptest.NewRecorder()
	Handler(queue.New(runProgram, 4, 256), judge.Judge{}, run.DefaultLimits(), http.NotFoundHandler()).ServeHTTP(w, r)
	return w
}

func post(path, body string) *http.Request {
	return httptest.NewRequest(http.MethodPost, path, strings.NewReader(body))
}

func wantRefusal(t *testing.T, w *httptest.ResponseRecorder, code int, cause string) {
	t.Helper()
	var body map[string]string
	err := json.Unmarshal(w.Body.Bytes(), &body)
	if err != nil || w.Code != code || !strings.Contains(body["error"], cause) ||
		!strings.HasPrefix(w.Header().Get("Content-Type"), "application/json") {
		t.Errorf("got %d %s, want a JSON %d that says %q", w.Code, w.Body, code, cause)
	}
}

func TestRunPassesTheRequestOn(t *testing.T) {
	var f fake
	r := post("/api/v1/run", "\uFEFF"+`{"source":"f()","stdin":"미로","uses":[{"id":"a","source":"func f(){}"}],"engine":"yaegi","lang":"ko"}`)
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded") // as curl -d sends it
	w := f.serve(r)
	want := run.Request{Source: "f()", Stdin: "미로", Uses: []run.Cell{{ID: "a", Source: "func f(){}"}}, Engine: run.Yaegi, Lang: "ko"}
	if !reflect.DeepEqual(f.asked, []run.Request{want}) {
		t.Errorf("ran %+v, want %+v", f.asked, want)
	}
	const wantBody = `{"status":"ok","stdout":"15\n","stderr":"","exitCode":0,"engine":"yaegi","millis":0,"diagnostics":[]}` + "\n"
	if w.Code != http.StatusOK || w.Body.String() != wantBody {
		t.Errorf("got %d %s", w.Code, w.Body)
	}
}

func TestMalformedBodies(t *testing.T) {
	for body, cause := range map[string]string{
		``:                               "empty",
		`fmt.Println(1)`:                 "not valid JSON",
		`{"source": "a`:                  "ends too early",
		`{"source": "a"} {}`:             "goes on after",
		`[]`:                             "array where an object belongs",
		`null`:                           `"source" is missing`,
		`{"source": null}`:               `"source" is missing`,
		`{"source": 1}`:                  `"source" has a JSON number where a string belongs`,
		`{"source": "", "input": "1 2"}`: `unknown field "input"`,
		"{\"source\": \"\xb9\xcc\"}":     "not UTF-8",
	} {
		for _, path := range []string{"/api/v1/run", "/api/v1/format"} {
			var f fake
			wantRefusal(t, f.serve(post(path, body)), http.StatusBadRequest, cause)
			if f.asked != nil {
				t.Errorf("%s was run", body)
			}
		}
	}
}

func TestOversizedBodies(t *testing.T) {
	source := `{"source":"` + strings.Repeat(" ", 64<<10+1) + `"}`
	wantRefusal(t, new(fake).serve(post("/api/v1/format", source)), http.StatusRequestEntityTooLarge, "source is too large")
	for _, path := range []string{"/api/v1/run", "/api/v1/format"} {
		announced := httptest.NewRequest(http.MethodPost, path, iotest.ErrReader(errors.New("should not be read")))
		announced.ContentLength = 1 << 30
		wantRefusal(t, new(fake).serve(announced), http.StatusRequestEntityTooLarge, "too large")
	}
	chunked := httptest.NewRequest(http.MethodPost, "/api/v1/format", io.MultiReader(strings.NewReader(strings.Repeat(" ", 1<<20))))
	wantRefusal(t, new(fake).serve(chunked), http.StatusRequestEntityTooLarge, "too large")
}

func TestLargestStdinFitsHoweverItIsEscaped(t *testing.T) {
	var f fake
	const size = 4 << 20
	w := f.serve(post("/api/v1/run", `{"source":"","stdin":"`+strings.Repeat(`\u0001`, size)+`"}`))
	if w.Code != http.StatusOK || len(f.asked[0].Stdin) != size {
		t.Errorf("got %d %s", w.Code, w.Body)
	}
}

func TestWrongRouteOrMethod(t *testing.T) {
	wantRefusal(t, new(fake).serve(post("/api/v2/run", "{}")), http.StatusNotFound, "/api/v2/run")
	wantRefusal(t, new(fake).serve(post("/index.html", "{}")), http.StatusMethodNotAllowed, "use GET")
	w := new(fake).serve(httptest.NewRequest(http.MethodGet, "/api/v1/run", nil))
	wantRefusal(t, w, http.StatusMethodNotAllowed, "use POST")
	if allow := w.Header().Get("Allow"); allow != "POST" {
		t.Errorf("Allow = %q", allow)
	}
}

func TestRunnerErrors(t *testing.T) {
	w := (&fake{err: queue.ErrFull}).serve(post("/api/v1/run", `{"source":""}`))
	wantRefusal(t, w, http.StatusServiceUnavailable, "busy")
	if w.Header().Get("Retry-After") == "" {
		t.Error("no Retry-After")
	}
	w = (&fake{err: errors.New("no worker")}).serve(post("/api/v1/run", `{"source":""}`))
	wantRefusal(t, w, http.StatusInternalServerError, "no worker")
}

func TestFormat(t *testing.T) {
	w := new(fake).serve(post("/api/v1/format", `{"source":"x:=1\nfmt.Println( x )\n"}`))
	if want := `{"source":"x := 1\nfmt.Println(x)\n","diagnostics":[]}` + "\n"; w.Body.String() != want {
		t.Errorf("got %s, want %s", w.Body, want)
	}
	w = new(fake).serve(post("/api/v1/format", `{"source":"x:=1\ny := )"}`))
	if want := `{"source":"x:=1\ny := )","diagnostics":[{"line":2,"column":6,`; w.Code != http.StatusOK || !strings.HasPrefix(w.Body.String(), want) {
		t.Errorf("got %d %s, want %s...", w.Code, w.Body, want)
	}
	w = new(fake).serve(post("/api/v1/format", `{"source":"while true {\n}","lang":"ko"}`))
	if !strings.Contains(w.Body.String(), "while이 없습니다") {
		t.Errorf("got %s, want a hint in Korean", w.Body)
	}
	wantRefusal(t, new(fake).serve(post("/api/v1/format", `{"source":"","lang":"fr"}`)), http.StatusBadRequest, "unknown lang")
}
