// Package speed compares the engine with plain yaegi. It stands apart so that
// no other test has to link yaegi's copy of the standard library.
package speed

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/traefik/yaegi/interp"
	"github.com/traefik/yaegi/stdlib"

	"github.com/mazebook/mazebook/lessons/run/internal/check"
	"github.com/mazebook/mazebook/lessons/run/internal/interpret"
)

const content = "../../../../../content"

// BenchmarkSolutions gives the median of the engine's time over plain yaegi's,
// from runs that take turns.
func BenchmarkSolutions(b *testing.B) {
	for _, name := range []string{"maze/largest-all-open", "maze7/all-open", "knight/largest-corner-to-corner", "keys/largest-every-key-set-no-way-out"} {
		b.Run(name, func(b *testing.B) {
			problem, _, _ := strings.Cut(name, "/")
			source, path := solution(b, problem), filepath.Join(content, "problems", name)
			want := string(must(os.ReadFile(path + ".out")))
			timed := func(engine func(source, inputPath string) string) float64 {
				runtime.GC()
				start := time.Now()
				if got := engine(source, path+".in"); got != want {
					b.Fatalf("got %q, want %q", got, want)
				}
				return time.Since(start).Seconds()
			}
			var ratios []float64
			for b.Loop() {
				ratios = append(ratios, timed(rewritten)/timed(plain))
			}
			slices.Sort(ratios)
			b.ReportMetric(ratios[len(ratios)/2], "x-plain-yaegi")
			b.ReportMetric(0, "ns/op")
		})
	}
}

func solution(b *testing.B, problem string) string {
	cell := regexp.MustCompile("(?s)```go id=solution-" + problem + " [^\n]*\n(.*?)```")
	for _, lesson := range must(filepath.Glob(content + "/en/*/*.md")) {
		if match := cell.FindSubmatch(must(os.ReadFile(lesson))); match != nil {
			return string(match[1])
		}
	}
	b.Fatal("no lesson solves " + problem)
	return ""
}

func rewritten(source, inputPath string) string {
	p, _ := check.Check(source, nil)
	var out bytes.Buffer
	interpret.Run(
		interpret.Program{Fset: p.Fset, Files: p.Files, Package: p.Package, Info: p.Info},
		interpret.Env{Stdin: must(os.ReadFile(inputPath)), Stdout: &out, Stderr: io.Discard})
	return out.String()
}

// plain uses real files, since yaegi gives a program no others as os.Stdin and os.Stdout.
func plain(source, inputPath string) string {
	in, out := must(os.Open(inputPath)), must(os.CreateTemp("", "stdout"))
	defer os.Remove(out.Name())
	defer in.Close()
	defer out.Close()
	yaegi := interp.New(interp.Options{Stdin: in, Stdout: out})
	if err := yaegi.Use(stdlib.Symbols); err != nil {
		panic(err)
	}
	must(yaegi.Eval(source))
	return string(must(os.ReadFile(out.Name())))
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
