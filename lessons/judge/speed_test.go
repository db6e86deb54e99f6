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
			file := filepath.Join(b.TempDir(), "main.go")
			edit := func() string {
				return edited(b, tt.problem, tt.edits...) + fmt.Sprintf("\nfunc init() { print(%d) }\n", time.Now().UnixNano())
			}
			var ratios []float64
			for b.Loop() {
				if err := os.WriteFile(file, []byte(edit()), 0o600); err != nil {
					b.Fatal(err)
				}
				goRun := exec.Command("go", "run", file)
				goRun.Stdin = strings.NewReader(tt.sample)
				start := time.Now()
				if out, err := goRun.CombinedOutput(); err != nil {
					b.Fatalf("%v\n%s", err, out)
				}
				unit := time.Since(start)
				if result := submit(b, j, judge.Request{Problem: tt.problem, Source: edit()}); result.Verdict != tt.want {
					b.Fatalf("got %+v", result)
				}
				ratios = append(ratios, float64(time.Since(start)-unit)/float64(unit))
			}
			slices.Sort(ratios)
			b.ReportMetric(ratios[len(ratios)/2], "go-runs")
		})
	}
}
