// Package speed_test times a run through the playground's HTTP API, beside
// go run and plain yaegi on the same edited program. The manual's figures.md
// has the command and the results.
package speed_test

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/traefik/yaegi/interp"
	"github.com/traefik/yaegi/stdlib"

	"github.com/mazebook/mazebook/cmd/internal/playgroundtest"
	"github.com/mazebook/mazebook/lessons/run"
)

// pause stands for the time that a reader takes between two runs.
const pause = 100 * time.Millisecond

type task struct{ source, stdin, want string }

//go:embed testdata/knight.go
var knight string

var (
	maze    = task{playgroundtest.Maze, "4 6\n101111\n101010\n101011\n111011\n", "15\n"}
	knights = task{knight, "3\n300\n0 0\n299 299\n300\n299 0\n0 299\n300\n299 299\n0 0\n", "200\n200\n200\n"}
)

// A way runs a program and returns its output.
type way func(b *testing.B, source, stdin string) string

// time runs the task after an edit that no cache has seen.
func (t task) time(b *testing.B, run way) time.Duration {
	edit := fmt.Sprint(time.Now().UnixNano())
	start := time.Now()
	got := run(b, playgroundtest.Edited(t.source, edit), t.stdin)
	elapsed := time.Since(start)
	if got != edit+"\n"+t.want {
		b.Fatalf("it printed %q", got)
	}
	return elapsed
}

// The goal is 20 times faster than go run.
func BenchmarkSample(b *testing.B) {
	playground := startPlayground(b)
	maze.time(b, goRun)
	var byGoRun, paused, backToBack []time.Duration
	for b.Loop() {
		byGoRun = append(byGoRun, maze.time(b, goRun))
		time.Sleep(pause)
		paused = append(paused, maze.time(b, playground))
		// The first runs of a burst still find spare workers, so they do not count.
		for i := range 30 {
			if elapsed := maze.time(b, playground); i >= 20 {
				backToBack = append(backToBack, elapsed)
			}
		}
		time.Sleep(pause)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(byGoRun), "ms-go-run")
	b.ReportMetric(median(byGoRun)/median(paused), "x-faster-after-a-pause")
	b.ReportMetric(median(byGoRun)/median(backToBack), "x-faster-back-to-back")
}

// The goals are at most 1.5 times go run, and 3 times faster than plain yaegi.
func BenchmarkKnights(b *testing.B) {
	playground := startPlayground(b)
	knights.time(b, goRun)
	knights.time(b, playground)
	var byGoRun, byYaegi, paused, backToBack []time.Duration
	for b.Loop() {
		byYaegi = append(byYaegi, knights.time(b, plainYaegi))
		byGoRun = append(byGoRun, knights.time(b, goRun))
		time.Sleep(pause)
		paused = append(paused, knights.time(b, playground))
		backToBack = append(backToBack, knights.time(b, playground))
		time.Sleep(pause)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(byGoRun), "ms-go-run")
	b.ReportMetric(median(paused)/median(byGoRun), "x-go-run-after-a-pause")
	b.ReportMetric(median(backToBack)/median(byGoRun), "x-go-run-back-to-back")
	b.ReportMetric(median(byYaegi)/median(paused), "x-faster-than-yaegi")
}

// median is in milliseconds.
func median(times []time.Duration) float64 {
	return slices.Sorted(slices.Values(times))[len(times)/2].Seconds() * 1000
}

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func goRun(b *testing.B, source, stdin string) string {
	cmd := exec.Command("go", "run", "main.go")
	cmd.Dir, cmd.Stdin = b.TempDir(), strings.NewReader(stdin)
	check(b, os.WriteFile(filepath.Join(cmd.Dir, "main.go"), []byte(source), 0o600))
	out, err := cmd.Output()
	check(b, err)
	return string(out)
}

// plainYaegi runs in this process, so it pays for no start.
func plainYaegi(b *testing.B, source, stdin string) string {
	reader, writer, err := os.Pipe() // yaegi takes only a file for os.Stdin
	check(b, err)
	defer reader.Close()
	writer.WriteString(stdin)
	writer.Close()
	var out strings.Builder
	yaegi := interp.New(interp.Options{Stdin: reader, Stdout: &out})
	check(b, yaegi.Use(stdlib.Symbols))
	_, err = yaegi.Eval(source)
	check(b, err)
	return out.String()
}

func startPlayground(b *testing.B) way {
	bin := b.TempDir()
	check(b, playgroundtest.Build(bin, "playground"))
	server, err := playgroundtest.Start(b, exec.Command(filepath.Join(bin, "playground")))
	check(b, err)
	return func(b *testing.B, source, stdin string) string {
		body, err := json.Marshal(run.Request{Source: source, Stdin: stdin, Engine: run.Auto})
		check(b, err)
		response, err := http.Post(server.URL+"api/v1/run", "application/json", bytes.NewReader(body))
		check(b, err)
		defer response.Body.Close()
		var result run.Result
		check(b, json.NewDecoder(response.Body).Decode(&result))
		return result.Stdout
	}
}
