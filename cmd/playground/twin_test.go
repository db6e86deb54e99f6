package main

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/mazebook/mazebook/content"
	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/run"
)

var everyInput = flag.Bool("every-input", false, "judge the twins on all the inputs that the judge makes, which takes minutes")

var twinTools = map[string]struct{ file, tool string }{
	"python": {"main.py", "python3"}, "java": {"Main.java", "javac"}, "cpp": {"main.cpp", "g++"},
}

// twinsOf returns each problem's twins in one language of the book: those of its
// complete solution, or of its exercise from an empty cell.
func twinsOf(t *testing.T, book *lessons.Book, lang string) map[string][]lessons.Listing {
	twins := map[string][]lessons.Listing{}
	for _, page := range book.Lessons[lang] {
		for _, cell := range page.Programs() {
			kind, problem, _ := strings.Cut(cell.ID, "-")
			for _, twin := range cell.Twins {
				if kind != "solution" && kind != "own" || len(twin.Trap) == 0 {
					t.Errorf("%s: the %s twin of %s solves no problem or names no trap", page.File, twin.Lang, cell.ID)
				}
				twins[problem] = append(twins[problem], twin.Listing)
			}
		}
	}
	return twins
}

func TestTwinsAreAccepted(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	book, err := lessons.Load(content.FS)
	if err != nil {
		t.Fatal(err)
	}
	runner, err := run.NewRunner(run.Config{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(runner.Close)
	twins := twinsOf(t, book, "ko")
	if !maps.EqualFunc(twins, twinsOf(t, book, "en"), slices.Equal) {
		t.Error("the Korean and English twins differ, and only the Korean ones are judged")
	}
	builtIn := judge.Judge{}.Problems()
	for _, problem := range book.Problems["ko"] {
		t.Run(problem.ID, func(t *testing.T) {
			t.Parallel()
			if got := len(twins[problem.ID]); got != len(twinTools) {
				t.Fatalf("it has %d twins, want %d", got, len(twinTools))
			}
			operand := problem.ID
			if *everyInput && !slices.Contains(builtIn, operand) {
				operand = filepath.Join("../../content/problems", problem.ID)
			} else if !slices.Contains(builtIn, operand) {
				operand = samplePairs(t, runner, problem)
			}
			for _, twin := range twins[problem.ID] {
				t.Run(twin.Lang, func(t *testing.T) {
					needTool(t, twinTools[twin.Lang].tool)
					file := filepath.Join(t.TempDir(), twinTools[twin.Lang].file)
					writeFile(t, file, twin.Source)
					out, err := exec.Command("playground", "judge", operand, file).CombinedOutput()
					if err != nil || !strings.HasPrefix(string(out), "accepted") {
						t.Errorf("%.2000s(%v)", out, err)
					}
				})
			}
		})
	}
}

// samplePairs writes a problem's folder that has its pairs and a sample, from
// the smallest to the largest, of the inputs that the judge makes for it. Java
// takes too long to start for the two hundred or so that there are.
func samplePairs(t *testing.T, runner *run.Runner, problem *lessons.Problem) (dir string) {
	const sampleSize = 12
	var mu sync.Mutex
	answers := map[string]string{}
	record := func(ctx context.Context, stdin string) (run.Result, error) {
		mu.Lock()
		defer mu.Unlock()
		if want, known := answers[stdin]; known {
			return run.Result{Status: run.OK, Stdout: want}, nil
		}
		result, err := runner.Run(ctx, run.Request{Source: problem.Rules.Reference, Stdin: stdin, Engine: run.Go})
		if err == nil && result.Status == run.OK {
			answers[stdin] = result.Stdout
		}
		return result, err
	}
	request := judge.Request{Cases: problem.Pairs, Rules: problem.Rules, Programs: judge.Programs{Submission: record, Reference: record}}
	result, err := judge.New(runner).Submit(t.Context(), request, nil)
	if err != nil || result.Verdict != judge.Accepted || len(answers) < sampleSize {
		t.Fatalf("the reference gave %d answers: %s, %v", len(answers), result.Verdict, err)
	}
	inputs := slices.Sorted(maps.Keys(answers))
	slices.SortStableFunc(inputs, func(a, b string) int { return len(a) - len(b) })
	pairs := slices.Clone(problem.Pairs)
	for i := range sampleSize {
		stdin := inputs[i*(len(inputs)-1)/(sampleSize-1)]
		pairs = append(pairs, judge.Pair{Stdin: stdin, Want: answers[stdin]})
	}
	dir = t.TempDir()
	for i, pair := range pairs {
		writeFile(t, filepath.Join(dir, fmt.Sprint(i, ".in")), pair.Stdin)
		writeFile(t, filepath.Join(dir, fmt.Sprint(i, ".out")), pair.Want)
	}
	return dir
}

func needTool(t *testing.T, tool string) {
	t.Helper()
	if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(tool + " is not installed")
	}
}

func writeFile(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}
