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

func TestEngineIsAtMost4500KB(t *testing.T) {
	size := engineBytes(os.DirFS(buildBook(t, smallBook, patient).dir))
	if t.Logf("%d bytes gzipped", size); size < 1e6 || size > 4.5e6 {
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
	names, _ := fs.Glob(files, "*/*.html")
	for _, name := range names {
		if page, _ := fs.ReadFile(files, name); !bytes.Contains(page, []byte("data-cell=")) {
			continue
		}
		asked.Clear()
		tab.Open(host.URL + "/" + name)
		tab.WaitFor(".cm-editor")
		size := 0
		for name := range asked.Range {
			size += gzipped(files, name.(string))
		}
		most = max(most, size)
	}
	return most
}

// The goals are 250 KB, 4.5 MB, and at most half the time of go run.
func BenchmarkBrowser(b *testing.B) {
	built := buildBook(b, content.FS, patient)
	files := os.DirFS(built.dir)
	pageBytes := heaviestLesson(b, files)

	const stdin = "4 6\n101111\n101010\n101011\n111011\n"
	program, err := os.ReadFile("../../../cmd/internal/playgroundtest/testdata/maze.go")
	check(b, err)
	tab := built.openHarness(b)
	inBrowser := func(source string) (string, float64) {
		got := await[struct {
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
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(pageBytes)/1e3, "KB-heaviest-lesson")
	b.ReportMetric(float64(engineBytes(files))/1e6, "MB-engine")
	b.ReportMetric(median(goTimes), "ms-go-run")
	b.ReportMetric(median(browserTimes)/median(goTimes), "x-go-run")
	b.ReportMetric(first/median(goTimes), "x-go-run-with-loading")
}
