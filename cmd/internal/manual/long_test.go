package manual_test

import (
	"flag"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var long = flag.Bool("long", false, "also run the manual's go test commands, and build the whole book")

// isLong reports whether a command is a go test or builds the whole book.
func isLong(args []string) bool {
	return len(args) > 2 && hasPrefix(args, "go", "test") || slices.Equal(args, []string{"site"})
}

// smallest has, for each flag that makes a command longer, what to add to undo that.
var smallest = map[string]string{
	"-benchtime":   "-benchtime=1x",
	"-fuzz":        "-fuzztime=200x",
	"-programs":    "-programs=20",
	"-full":        "-full=false",
	"-all-mutants": "-all-mutants=false",
}

var (
	somethingRan = regexp.MustCompile(`(?m)^(--- PASS: |Benchmark\S+\s+1\s|Checked \d+ cells)`)
	skipped      = regexp.MustCompile(`(?m)^--- SKIP: `)
)

// TestLongCommands works in a copy of the project, since some commands rewrite its files.
func TestLongCommands(t *testing.T) {
	if !*long {
		t.Skip("needs -long")
	}
	clone := t.TempDir()
	if err := os.CopyFS(clone, os.DirFS(root)); err != nil {
		t.Fatal(err)
	}
	for _, shown := range longCommands(t) {
		t.Run(strings.NewReplacer("./", "", "/", " ").Replace(strings.Join(shown, " ")), func(t *testing.T) {
			args := append(slices.Clone(shown), "-v", "-count=1")
			if shown[0] == "site" {
				args = []string{"go", "run", "./cmd/site", "-max-time", "1m"}
			}
			for _, word := range shown {
				if undo, ok := smallest[word]; ok {
					args = append(args, undo)
				}
			}
			cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
			cmd.Dir = clone
			if out, err := cmd.CombinedOutput(); err != nil || !somethingRan.Match(out) || skipped.Match(out) {
				t.Errorf("%q failed, skipped a test or ran none (%v):\n%s", args, err, out)
			}
		})
	}
}

// longCommands has each once, and leaves out those that would run this package again.
func longCommands(t *testing.T) (found [][]string) {
	for _, file := range pages(t) {
		for _, e := range examplesOf(t, file) {
			if e.lang != "sh" && !(e.span && strings.HasPrefix(e.text, "go ")) {
				continue
			}
			for line := range strings.Lines(e.text) {
				args, _ := split(line) // TestExamples reports the error
				args = installed(args)
				again := slices.Contains(args, "./...") || slices.Contains(args, "./cmd/internal/manual")
				known := slices.ContainsFunc(found, func(other []string) bool { return slices.Equal(other, args) })
				if isLong(args) && !again && !known {
					found = append(found, args)
				}
			}
		}
	}
	return found
}
