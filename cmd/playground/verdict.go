package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/run"
)

func printFault(w io.Writer, f *judge.Fault) {
	fmt.Fprintf(w, "not judged: %s\n", f.Message)
	for _, part := range [][2]string{{"input", f.Stdin}, {"want", f.Want}, {"got", f.Got}} {
		if part[1] != "" {
			fmt.Fprintf(w, "\n%s:\n%s", part[0], asLines(part[1]))
		}
	}
	fmt.Fprint(w, report(f.Part+".go", run.Result{Diagnostics: f.Diagnostics}))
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
	case result.Fault != nil:
		printFault(w, result.Fault)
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
		fmt.Fprintf(w, "\ninput:\n%s\nwant:\n%s\ngot:\n%s", asLines(c.Stdin), asLines(c.Want), asLines(c.Got))
	}
	if len(result.Diagnostics) > 0 {
		fmt.Fprintf(w, "\n%s", report(file, run.Result{Diagnostics: result.Diagnostics}))
	}
	if result.Hint != "" {
		fmt.Fprintf(w, "\nhint: %s\n", result.Hint)
	}
}

func asLines(text string) string {
	if text == "" {
		return "(nothing)\n"
	}
	return strings.TrimSuffix(text, "\n") + "\n"
}
