package site_test

import (
	"bytes"
	"encoding/json"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/mazebook/mazebook/content"
	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site"
)

var smallBook = fstest.MapFS{
	"en/01-sum.md":    {Data: []byte("# Sum\n\n```go\nfmt.Println(100 * 101 / 2)\n```\n")},
	"en/02-faulty.md": {Data: []byte("# Faulty\n\n[link](nowhere.html)\n\n```go\npanic(\"<b>\")\n```\n")},
	"en/03-slow.md":   {Data: []byte("# Slow\n\n```go expect=time_limit\nfor {\n}\n```\n")},
}

func serve(t *testing.T, book *lessons.Book, limits run.Limits) string {
	t.Helper()
	handler, err := site.NewHandler(book, newRunner(t, limits), site.HandlerOptions{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(handler.Close)
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func post(t *testing.T, base string, req run.Request, into any) int {
	t.Helper()
	body, _ := json.Marshal(req)
	resp, err := http.Post(base+"/api/v1/run", "application/json", bytes.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	if err := json.NewDecoder(resp.Body).Decode(into); err != nil {
		t.Fatal(err)
	}
	return resp.StatusCode
}

func TestPagesRunOnlyTheirOwnCells(t *testing.T) {
	// The test would hang if anything waited for the slow lesson.
	base := serve(t, load(t, smallBook), run.Limits{Time: time.Hour})
	for _, c := range []struct {
		path        string
		code        int
		contentType string
		text        string
	}{
		{"/", 200, "text/html", "en/"},
		{"/en", 200, "text/html", "sum.html"},
		{"/en/sum.html", 200, "text/html", "5050"},
		{"/en/faulty.html", 500, "text/plain", "en/02-faulty.md:3: "},
		{"/en/faulty.html", 500, "text/plain", "<b>"},
		{"/en/01-sum.md", 404, "text/plain", "no such page"},
		{"/healthz", 200, "application/json", "ok"},
	} {
		resp, body := get(t, base+c.path)
		if resp.StatusCode != c.code || !strings.HasPrefix(resp.Header.Get("Content-Type"), c.contentType) || !strings.Contains(body, c.text) {
			t.Errorf("%s: got %s, %s:\n%s\nwant %+v", c.path, resp.Status, resp.Header.Get("Content-Type"), body, c)
		}
		if !strings.Contains(resp.Header.Get("Content-Security-Policy"), "default-src 'self'") || resp.Header.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("%s lacks security headers: %v", c.path, resp.Header)
		}
	}
}

func TestEveryBuiltFileIsServed(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	book, dir := load(t, fstest.MapFS{"en/01-sum.md": smallBook["en/01-sum.md"]}), t.TempDir()
	if err := site.Build(t.Context(), book, newRunner(t, patient), dir, site.BuildOptions{}); err != nil {
		t.Fatal(err)
	}
	base := serve(t, book, patient)
	for name, built := range readTree(t, dir) {
		if strings.HasPrefix(name, ".") || strings.HasPrefix(name, "assets/engine") || strings.HasPrefix(name, "assets/notes/") {
			continue // the playground needs no engine in the browser
		}
		// A served page differs in what it says of running code.
		resp, served := get(t, base+"/"+name)
		if resp.StatusCode != http.StatusOK || served != built && !strings.HasSuffix(name, ".html") {
			t.Errorf("%s: %s with %d bytes, but built with %d", name, resp.Status, len(served), len(built))
		}
	}
}

func TestRequestsThatTheRunnerRefuses(t *testing.T) {
	base := serve(t, load(t, smallBook), patient)
	for _, c := range []struct {
		req   run.Request
		code  int
		cause string
	}{
		{run.Request{Source: strings.Repeat(" ", 64<<10+1)}, 413, "source"},
		{run.Request{Stdin: strings.Repeat("1", 4<<20+1)}, 413, "stdin"},
		{run.Request{Engine: "gcc"}, 400, "gcc"},
		{run.Request{Lang: "fr"}, 400, "fr"},
	} {
		var refusal struct{ Error string }
		if code := post(t, base, c.req, &refusal); code != c.code || !strings.Contains(refusal.Error, c.cause) {
			t.Errorf("got %d %q, want %d about %s", code, refusal.Error, c.code, c.cause)
		}
	}
}

func TestRunawaysLeaveTheServerServing(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	book := load(t, smallBook)
	patientBase, hastyBase := serve(t, book, patient), serve(t, book, run.Limits{Time: 2 * time.Second})
	for _, c := range []struct {
		name, base, source string
		want               run.Status
	}{
		{"loop", hastyBase, "for {}", run.TimeLimit},
		{"deadlock", patientBase, "<-make(chan int)", run.RuntimeError},
		{"recursion", patientBase, "func f(n int) int { return f(n+1) + 1 }\nf(0)", run.MemoryLimit},
		{"allocation", patientBase, "fmt.Println(len(make([]int, 1<<32)))", run.MemoryLimit},
		{"flood", patientBase, `for { fmt.Println(strings.Repeat("x", 999)) }`, run.OutputLimit},
		{"exit", patientBase, "os.Exit(3)", run.RuntimeError},
		{"goroutine", patientBase, "go func() { panic(1) }()\ntime.Sleep(time.Hour)", run.RuntimeError},
	} {
		t.Run(c.name, func(t *testing.T) {
			var res run.Result
			post(t, c.base, run.Request{Source: "fmt.Println(\"so far\")\n" + c.source}, &res)
			if res.Status != c.want || !strings.HasPrefix(res.Stdout, "so far\n") {
				t.Errorf("got %s with stdout %.20q, want %s", res.Status, res.Stdout, c.want)
			}
			post(t, c.base, run.Request{Source: "fmt.Print(6 * 7)"}, &res)
			if res.Status != run.OK || res.Stdout != "42" {
				t.Errorf("the next run gave %+v", res)
			}
		})
	}
}

func TestServedBook(t *testing.T) {
	book := load(t, content.FS)
	base := serve(t, book, patient)

	cells := map[string]*lessons.Cell{}
	for _, page := range book.Lessons["en"] {
		for _, cell := range page.Cells {
			cells[cell.ID] = cell
		}
	}
	for _, sample := range []string{"maze/classic-4x6", "maze7/random-detour", "knight/reset-between-cases", "keys/all-six-keys"} {
		t.Run("solves "+sample, func(t *testing.T) {
			problem, _, _ := strings.Cut(sample, "/")
			cell := cells["solution-"+problem]
			stdin, _ := fs.ReadFile(content.FS, "problems/"+sample+".in")
			want, err := fs.ReadFile(content.FS, "problems/"+sample+".out")
			if cell == nil || err != nil {
				t.Fatalf("cell %v, answer %v", cell, err)
			}
			var res run.Result
			post(t, base, cell.Request(string(stdin)), &res)
			if res.Status != run.OK || res.Stdout != string(want) {
				t.Errorf("got %+v, want %q", res, want)
			}
		})
	}
}

func get(t *testing.T, address string) (*http.Response, string) {
	t.Helper()
	resp, err := http.Get(address)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if err != nil {
		t.Fatal(err)
	}
	return resp, string(body)
}
