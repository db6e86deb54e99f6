package judge_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/run"
)

// BenchmarkSubmit reports a submission's median time in units of one go run of
// the same program on a sample. The program is edited before each of either.
func BenchmarkSubmit(b *testing.B) {
	j := newJudge(b, run.Limits{Time: patience})
	for _, tt := range []struct {
		name, problem, sample string
		edits                 []string
		want                  judge.Verdict
	}{
		{"correct-keys", "keys", "1 4\na0A1\n", nil, judge.Accepted},
		{"maze-with-a-stack", "maze", "2 2\n11\n11\n", []string{popFront, popBack}, judge.WrongAnswer},
		{"maze-right-and-down", "maze", "2 2\n11\n11\n", []string{"d < 4", "d < 2"}, judge.WrongAnswer},
	} {
		b.Run(tt.name, func(b *testing.B) {
			againstGoRun(b, j, judge.Request{Problem: tt.problem, Source: edited(b, tt.problem, tt.edits...)}, tt.sample, tt.want)
		})
	}
}

// BenchmarkOwnProblem is for mistakes that pass the sample, so that inputs are made and shrunk.
func BenchmarkOwnProblem(b *testing.B) {
	j := newJudge(b, run.Limits{Time: patience})
	for _, tt := range []struct{ id, want, old, new string }{
		{"square", "4", ", side[r-1][c-1])", ")"},
		{"cables", "6", "used < n-1", "m < n-1"},
		{"rising", "4", "tails[mid] < x", "tails[mid] <= x"},
		{"teams", "YES\nNO", "start <= n", "start <= 1"},
		{"window", "2", "\tsum = 0\n", ""},
	} {
		b.Run(tt.id, func(b *testing.B) {
			req := judge.Request{
				Source: strings.Replace(outside(b, tt.id, "solution"), tt.old, tt.new, 1),
				Cases:  []judge.Pair{{Stdin: outside(b, tt.id, "sample"), Want: tt.want}},
				Rules:  judge.Rules{Shape: outside(b, tt.id, "shape"), Reference: outside(b, tt.id, "reference")},
			}
			againstGoRun(b, j, req, req.Cases[0].Stdin, judge.WrongAnswer, "runtime_error")
		})
	}
}

// againstGoRun edits any reference too, so that it is compiled each time.
func againstGoRun(b *testing.B, j judge.Judge, req judge.Request, sample string, want ...judge.Verdict) {
	file := filepath.Join(b.TempDir(), "main.go")
	edit := func(source string) string {
		if source == "" {
			return ""
		}
		return source + fmt.Sprintf("\nfunc init() { print(%d) }\n", time.Now().UnixNano())
	}
	var ratios []float64
	for b.Loop() {
		if err := os.WriteFile(file, []byte(edit(req.Source)), 0o600); err != nil {
			b.Fatal(err)
		}
		goRun := exec.Command("go", "run", file)
		goRun.Stdin = strings.NewReader(sample)
		start := time.Now()
		if out, err := goRun.CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, out)
		}
		unit, fresh := time.Since(start), req
		fresh.Source, fresh.Reference = edit(req.Source), edit(req.Reference)
		result := submit(b, j, fresh)
		if !slices.Contains(want, result.Verdict) || req.Problem == "" && result.Made == nil {
			b.Fatalf("got %+v", result)
		}
		ratios = append(ratios, float64(time.Since(start)-unit)/float64(unit))
		b.ReportMetric(float64(result.Tried), "inputs")
	}
	slices.Sort(ratios)
	b.ReportMetric(ratios[len(ratios)/2], "go-runs")
}
