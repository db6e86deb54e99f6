package site_test

import (
	"fmt"
	"io/fs"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/mazebook/mazebook/content"
	"github.com/mazebook/mazebook/site"
)

// countingCell is another program for each seed, so that no run answers for another.
func countingCell(seed int) string {
	return fmt.Sprintf("\n```go\nsum := %d\nfor i := range 20000 {\n\tsum += i %% 7\n}\nfmt.Println(\"total\", sum)\n```\n", seed)
}

// generatedBook has eight cells in each lesson, in both languages.
func generatedBook(size int) fs.FS {
	book := fstest.MapFS{}
	for n := range size {
		text := fmt.Sprintf("# Lesson %d\n", n)
		for part := range 8 {
			text += fmt.Sprintf("\n## Part %d\n\n%s\n%s", part, strings.Repeat("Some **prose** with `code`. ", 20), countingCell(n*8+part))
		}
		for _, lang := range []string{"ko", "en"} {
			book[fmt.Sprintf("%s/%d-lesson%d.md", lang, n, n)] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	return book
}

// timeBuild starts from nothing but what the machine has cached: the engine and the editor.
func timeBuild(b *testing.B, folder fs.FS) time.Duration {
	runner, dir, start := newRunner(b, patient), b.TempDir(), time.Now()
	if err := site.Build(b.Context(), load(b, folder), runner, dir, site.BuildOptions{}); err != nil {
		b.Fatal(err)
	}
	return time.Since(start)
}

func reportRatio(b *testing.B, ratios []float64, unit string) {
	slices.Sort(ratios)
	b.ReportMetric(ratios[len(ratios)/2], unit)
	b.ReportMetric(0, "ns/op")
}

func BenchmarkTenTimesTheBook(b *testing.B) {
	timeBuild(b, generatedBook(1)) // fills the caches
	var ratios []float64
	for b.Loop() {
		small, large := timeBuild(b, generatedBook(10)), timeBuild(b, generatedBook(100))
		b.Logf("10 lessons %v, 100 lessons %v", small, large)
		ratios = append(ratios, large.Seconds()/small.Seconds())
	}
	reportRatio(b, ratios, "large/small")
}

func BenchmarkWatchedChange(b *testing.B) {
	timeBuild(b, generatedBook(1))
	b.Run("Mazebook", func(b *testing.B) { benchmarkChange(b, content.FS, "en/1-mazes/02-bfs.md", "/en/bfs.html") })
	b.Run("10 lessons", func(b *testing.B) { benchmarkChange(b, generatedBook(10), "en/2-lesson2.md", "/en/lesson2.html") })
}

// benchmarkChange times a save that adds a cell, until the page is served with its output.
func benchmarkChange(b *testing.B, folder fs.FS, file, page string) {
	dir := b.TempDir()
	if err := os.CopyFS(dir, folder); err != nil {
		b.Fatal(err)
	}
	handler, err := site.NewHandler(load(b, folder), newRunner(b, patient), site.HandlerOptions{Watch: dir, AnyHost: true})
	if err != nil {
		b.Fatal(err)
	}
	defer handler.Close()
	get := func(path string) string {
		w := httptest.NewRecorder()
		handler.ServeHTTP(w, httptest.NewRequest("GET", path, nil))
		return w.Body.String()
	}
	text, _ := fs.ReadFile(folder, file)
	saves := 0
	change := func() time.Duration {
		saves++
		status, start := get("/assets/watch.json"), time.Now()
		if err := os.WriteFile(filepath.Join(dir, file), append(slices.Clip(text), countingCell(saves*1e6)...), 0o666); err != nil {
			b.Fatal(err)
		}
		for get("/assets/watch.json") == status {
			time.Sleep(5 * time.Millisecond)
		}
		if want := fmt.Sprint("total ", saves*1e6+59997); !strings.Contains(get(page), want) {
			b.Fatalf("the page lacks %q: %s", want, get("/assets/watch.json"))
		}
		return time.Since(start)
	}
	change()             // waits for the first run of every cell
	timeBuild(b, folder) // and, near enough, for the first judging
	var ratios []float64
	for b.Loop() {
		build, save := timeBuild(b, folder), change()
		b.Logf("build %v, change %v", build, save)
		ratios = append(ratios, save.Seconds()/build.Seconds())
	}
	reportRatio(b, ratios, "change/build")
}
