package printed

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mazebook/mazebook/lessons/run"
)

// A Place is where in a run's output to look. Both count from 1, and 0 means anywhere.
type Place struct{ Line, Word int }

// word keeps 1 from being found in 15, -1 or 1.5, and lets it be found in [1].
var word = regexp.MustCompile(`-?\pN+(?:\.\pN+)+|-?[\pL\pN_]+|\S`)

// Text returns what a run shows from p on. Anywhere takes in its errors too.
func (p Place) Text(res run.Result) string {
	if p.Line == 0 {
		shown := []string{res.Stdout, res.Stderr}
		if res.Status != run.OK {
			shown = append(shown, string(res.Status))
		}
		for _, d := range res.Diagnostics {
			shown = append(shown, d.Message)
		}
		return strings.TrimSpace(strings.Join(shown, "\n"))
	}
	lines := Lines(res.Stdout)
	if p.Line > len(lines) {
		return ""
	}
	words := strings.Fields(lines[p.Line-1])
	return strings.Join(words[min(max(p.Word-1, 0), len(words)):], " ")
}

// Shows reports whether a run shows claim at p, as whole words. No run shows a claim with no words.
func (p Place) Shows(res run.Result, claim string) bool {
	want, words := word.FindAllString(claim, -1), word.FindAllString(p.Text(res), -1)
	for i := 0; i+len(want) <= len(words) && (i == 0 || p.Word == 0); i++ {
		if slices.Equal(words[i:i+len(want)], want) {
			return len(want) > 0
		}
	}
	return false
}
