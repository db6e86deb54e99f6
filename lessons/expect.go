package lessons

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mazebook/mazebook/lessons/internal/printed"
	"github.com/mazebook/mazebook/lessons/run"
)

// checkRuns compares a cell's results with its expect option and output fence.
func checkRuns(file string, cell *Cell, results []run.Result) Faults {
	var faults Faults
	for i, res := range results {
		subject := cell.subject()
		if name := cell.Inputs[i].Name; name != "" {
			subject += " on " + name
		}
		switch {
		case res.Status == cell.Expect, i > 0 && res.Status == run.OK:
			// A cell that breaks on its first input may well work on another.
			if i == 0 && cell.output != nil {
				if diff := printed.Difference(*cell.output, res.Stdout); diff != "" {
					faults.add(file, cell.outputLine, "the output of %s differs from the output fence: %s", subject, diff)
				}
			}
		case res.Status == run.OK:
			faults.add(file, cell.Line, "%s has expect=%s but ran without failing", subject, cell.Expect)
		default:
			ending := string(res.Status)
			if cell.Expect != run.OK {
				ending += ", not " + string(cell.Expect)
			}
			line, cause := causeOf(cell, res)
			faults.add(file, line, "%s ended with %s%s", subject, ending, cause)
			if res.Status == run.CompileError {
				return faults // the other inputs would say the same
			}
		}
	}
	return faults
}

// causeOf returns the file's line for a failed run, and what the run said.
func causeOf(cell *Cell, res run.Result) (line int, cause string) {
	if len(res.Diagnostics) == 0 {
		said, _, _ := strings.Cut(strings.TrimSpace(res.Stderr), "\n")
		if said == "" && res.Status == run.RuntimeError {
			said = fmt.Sprint("exit status ", res.ExitCode)
		}
		if said == "" {
			return cell.Line, ""
		}
		return cell.Line, ": " + printed.Shorten(said)
	}
	d := res.Diagnostics[0]
	d.Message = strings.Join(strings.Fields(d.Message), " ") // a fault is one line
	if i := slices.IndexFunc(cell.Uses, func(c *Cell) bool { return c.ID == d.Cell }); i >= 0 {
		return cell.Line, fmt.Sprintf(": %s (line %d, in cell %s)", d.Message, cell.Uses[i].Line+d.Line, d.Cell)
	}
	return cell.Line + d.Line, ": " + d.Message
}

// failsToCompile reports whether a cell has a compile error that it is not meant to have.
func failsToCompile(cell *Cell, results Results) bool {
	runs := results[cell]
	return len(runs) > 0 && runs[0].Status == run.CompileError && cell.Expect != run.CompileError
}

// repeatsCompileError reports whether a cell's fault is that of a cell that it
// uses. One slip should give one fault, at its own line.
func repeatsCompileError(cell *Cell, results Results) bool {
	return failsToCompile(cell, results) && slices.ContainsFunc(cell.Uses, func(used *Cell) bool {
		said := results[cell][0].Diagnostics
		return len(said) > 0 && said[0].Cell == used.ID && failsToCompile(used, results)
	})
}
