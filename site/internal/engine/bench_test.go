package engine_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/mazebook/mazebook/content"
	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site/internal/browser"
)

// gzipped is a file's size from a host that compresses at the usual level.
func gzipped(files fs.FS, name string) int {
	data, _ := fs.ReadFile(files, name) // a missing file costs next to nothing
	var out bytes.Buffer
	zipper := gzip.NewWriter(&out)
	zipper.Write(data)
	zipper.Close()
	return out.Len()
}

func engineBytes(files fs.FS) int {
	parts, _ := fs.Glob(files, "assets/engine/*.js")
	size := gzipped(files, "assets/engine.js")
	for _, name := range parts {
		size += gzipped(files, name)
	}
	return size
}

func TestEngineIsUnder5MB(t *testing.T) {
	size := engineBytes(os.DirFS(buildBook(t, smallBook, patient).dir))
	if t.Logf("%d bytes gzipped", size); size < 1e6 || size > 5e6 {
		t.Error("the engine is missing or too large")
	}
}

// heaviestLesson returns the most that Chromium asks for on opening one lesson.
func heaviestLesson(b *testing.B, files fs.FS) (most int) {
	var asked sync.Map
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked.Store(r.URL.Path[1:], true)
		w.Header().Set("Cache-Control", "no-store")
		http.FileServerFS(files).ServeHTTP(w, r)
	}))
	defer host.Close()
	tab := browser.NewTab(b)
	saveData(tab)
	names, _ := fs.Glob(files, "*/*.html")
	for _, name := range names {
		if page, _ := fs.ReadFile(files, name); !bytes.Contains(page, []byte("data-cell=")) {
			continue
		}
		asked.Clear()
		tab.Open(host.URL + "/" + name)
		tab.Wait(browser.Element(".cm-editor")+" !== null", true) // the problems page hides its cells until one is chosen
		size := 0
		for name := range asked.Range {
			size += gzipped(files, name.(string))
		}
		most = max(most, size)
	}
	return most
}

// The goals are 250 KB and 5 MB; and of the time of go run, a half for a run,
// one for the first on a page that has been read, and a quarter for a completion.
func BenchmarkBrowser(b *testing.B) {
	built := buildBook(b, content.FS, patient)
	files := os.DirFS(built.dir)
	pageBytes := heaviestLesson(b, files)

	const stdin = "4 6\n101111\n101010\n101011\n111011\n"
	program, err := os.ReadFile("../../../cmd/internal/playgroundtest/testdata/maze.go")
	check(b, err)
	tab := built.openHarness(b)
	inBrowser := func(source string) (string, float64) {
		got := browser.Await[struct {
			Stdout string
			Millis float64
		}](tab, "(start => runAll([%s], 1).then(([{stdout}]) => ({stdout, millis: performance.now() - start})))(performance.now())",
			asJSON(run.Request{Source: source, Stdin: stdin}))
		return got.Stdout, got.Millis
	}
	byGoRun := func(source string) (string, float64) {
		cmd := exec.Command("go", "run", "main.go")
		cmd.Dir, cmd.Stdin = b.TempDir(), strings.NewReader(stdin)
		check(b, os.WriteFile(filepath.Join(cmd.Dir, "main.go"), []byte(source), 0o644))
		start := time.Now()
		stdout, err := cmd.Output()
		check(b, err)
		return string(stdout), time.Since(start).Seconds() * 1000
	}
	afterAnEdit := func(way func(string) (string, float64)) float64 {
		edit := fmt.Sprint(time.Now().UnixNano())
		stdout, millis := way(fmt.Sprintf("%s\nfunc init() { fmt.Println(%q) }\n", program, edit))
		if stdout != edit+"\n15\n" {
			b.Fatalf("it printed %q", stdout)
		}
		time.Sleep(time.Second) // as a reader would, and the next instance starts meanwhile
		return millis
	}

	afterAnEdit(byGoRun)
	first := afterAnEdit(inBrowser)
	var browserTimes, goTimes []float64
	for b.Loop() {
		goTimes = append(goTimes, afterAnEdit(byGoRun))
		browserTimes = append(browserTimes, afterAnEdit(inBrowser))
	}
	median := func(times []float64) float64 { return slices.Sorted(slices.Values(times))[len(times)/2] }
	lesson := fstest.MapFS{"en/01-maze.md": {Data: fmt.Appendf(nil, "# Maze\n\n```go id=maze\n%s```\n\n```input\n%s```\n", program, stdin)}}
	offline := buildBook(b, lesson, patient).url + "/en/maze.html"
	var firstRuns []float64
	for range 5 {
		tab.Open("about:blank")
		tab = browser.NewTab(b)
		tab.Open(offline)
		time.Sleep(5 * time.Second)
		firstRuns = append(firstRuns, browser.Await[float64](tab, timeFirstRun)/afterAnEdit(byGoRun))
	}
	draft := run.Draft{Source: string(program) + "func f() { fmt.P }", Line: bytes.Count(program, []byte("\n")) + 1, Column: 17}
	completion := func() float64 {
		goTimes := []float64{afterAnEdit(byGoRun), afterAnEdit(byGoRun), afterAnEdit(byGoRun)}
		return median(browser.Await[[]float64](tab, timeCompletions, asJSON(draft))) / median(goTimes)
	}
	b.ReportMetric(completion(), "x-go-run-completion")
	tab.Open(browser.Serve(b, lesson).URL + "/en/maze.html")
	b.ReportMetric(completion(), "x-go-run-served-completion")
	b.ReportMetric(median(firstRuns), "x-go-run-after-reading")
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(pageBytes)/1e3, "KB-heaviest-lesson")
	b.ReportMetric(float64(engineBytes(files))/1e6, "MB-engine")
	b.ReportMetric(median(goTimes), "ms-go-run")
	b.ReportMetric(median(browserTimes)/median(goTimes), "x-go-run")
	b.ReportMetric(first/median(goTimes), "x-go-run-with-loading")
}

const (
	timeFirstRun = `new Promise(done => {
		const cell = document.querySelector("[data-cell]"), start = performance.now()
		new MutationObserver(() => cell.dataset.status === "ok" && done(performance.now() - start)).observe(cell, {attributes: true})
		cell.querySelector('[data-action="run"]').click()
	})`
	timeCompletions = `(async (draft, times) => {
		while (times.length < 15) {
			await new Promise(later => setTimeout(later, 300))
			const start = performance.now(), {items} = await mazebookCore.chooseEngine().complete(draft, new AbortController().signal)
			if (items.length !== 3) throw new Error(JSON.stringify(items))
			times.push(performance.now() - start)
		}
		return times
	})(%s, [])`
)
