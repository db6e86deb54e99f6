package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/run"
)

func printFault(w io.Writer, file string, f *judge.Fault) {
	fmt.Fprintf(w, "not judged: %s\n", f.Message)
	for _, part := range [][2]string{{"input", f.Stdin}, {"want", f.Want}, {"got", f.Got}} {
		if part[1] != "" {
			fmt.Fprintf(w, "\n%s:\n%s", part[0], abridged(part[1]))
		}
	}
	fmt.Fprint(w, report(file, run.Result{Diagnostics: f.Diagnostics}))
}

func printVerdict(w io.Writer, file string, result judge.Result) {
	var skipped []string
	for _, c := range result.Cases {
		if c.Verdict == judge.Skipped {
			skipped = append(skipped, c.Name)
		}
	}
	switch ran := len(result.Cases); {
	case result.Verdict == judge.Accepted:
		fmt.Fprintf(w, "accepted: %d of %d cases passed on %s\n", ran-len(skipped), result.Total, result.Engine)
		if result.Note != "" {
			fmt.Fprintln(w, result.Note)
		}
	case result.Made != nil:
		fmt.Fprintf(w, "%s: passed the cases, but failed on an input that the judge made\n", result.Verdict)
	case result.Counterexample == nil:
		fmt.Fprintln(w, result.Verdict)
	default:
		fmt.Fprintf(w, "%s: failed case %d of %d, %s\n", result.Verdict, ran, result.Total, result.Cases[ran-1].Name)
	}
	if len(skipped) > 0 {
		fmt.Fprintf(w, "skipped, since only the go engine could decide them: %s\n", strings.Join(skipped, ", "))
	}
	if c := result.Counterexample; c != nil {
		// The input is whole and not indented, so that it can be copied into a file.
		fmt.Fprintf(w, "\ninput:\n%s\nwant:\n%s\ngot:\n%s", asLines(c.Stdin), asLines(c.Want), abridged(c.Got))
		if c.Reason != "" {
			fmt.Fprintf(w, "\nthe checker says:\n%s", abridged(c.Reason))
		}
		fmt.Fprint(w, drawBoard(c))
		if isGo := result.Engine == run.Go || result.Engine == run.Yaegi; !isGo && c.Stderr != "" {
			fmt.Fprintf(w, "\nstderr:\n%s", abridged(c.Stderr))
		}
	}
	if len(result.Diagnostics) > 0 {
		fmt.Fprintf(w, "\n%s", report(file, run.Result{Diagnostics: result.Diagnostics}))
	}
	if result.Hint != "" {
		fmt.Fprintf(w, "\nhint: %s\n", result.Hint)
	}
	if c := result.Counterexample; c != nil && c.Step != nil && c.Step.Line > 0 {
		fmt.Fprintf(w, "%s:%d: the step that the hint is about\n", file, c.Step.Line)
	}
}

func asLines(text string) string {
	if text == "" {
		return "(nothing)\n"
	}
	return strings.TrimSuffix(text, "\n") + "\n"
}

// abridged is like asLines, but leaves out the middle of what would flood a terminal.
func abridged(output string) string {
	const endLines, lineLength = 20, 400
	lines := slices.Collect(strings.Lines(asLines(output)))
	if left := len(lines) - 2*endLines; left > endLines {
		lines = slices.Replace(lines, endLines, endLines+left, fmt.Sprintf("(%d lines left out)\n", left))
	}
	for i, line := range lines {
		if utf8.RuneCountInString(line) > 2*lineLength {
			lines[i] = fmt.Sprintf("%.*s (the rest of the line is left out)\n", lineLength, line)
		}
	}
	return strings.Join(lines, "")
}

// drawBoard draws a counterexample's board, if it has one that fits a terminal.
func drawBoard(c *judge.Counterexample) string {
	const maxSide = 40
	// Costs and terrain are read best in the input itself.
	if len(c.Board) == 0 || c.Costs != nil || c.Terrain != nil || len(c.Board) > maxSide || len(c.Board[0]) > maxSide {
		return ""
	}
	cells := make([][]string, len(c.Board))
	for r, row := range c.Board {
		cells[r] = strings.Split(row, "")
	}
	var legend []string
	if c.Kind == "islands" {
		legend = append(legend, "# water", ". land")
	} else if strings.Contains(strings.Join(c.Board, ""), "#") {
		legend = append(legend, "# wall")
	}
	// Keys and doors have the first letters, so S and G are free.
	mark := func(places [][2]int, symbol, meaning, over string) {
		drawn := false
		for _, at := range places {
			if cell := &cells[at[0]][at[1]]; strings.Contains(over, *cell) {
				*cell, drawn = symbol, true
			}
		}
		if drawn {
			legend = append(legend, symbol+" "+meaning)
		}
	}
	mark(c.Starts, "S", "start", ".01")
	mark(c.Goals, "G", "goal", ".1")
	mark(c.Route, "*", "a shortest route", ".")
	mark(c.Route, "X", "a wall that it breaks", "#")
	var b strings.Builder
	b.WriteString("\nboard")
	if len(legend) > 0 {
		fmt.Fprintf(&b, " (%s)", strings.Join(legend, ", "))
	}
	b.WriteString(":\n")
	for _, row := range cells {
		b.WriteString(strings.Join(row, " ") + "\n")
	}
	return b.String()
}
