package run

import (
	"encoding/json"
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/mazebook/mazebook/lessons/run/internal/sandbox"
)

// with adds what the process printed, and how long it took.
func (result Result) with(outcome sandbox.Outcome) Result {
	result.Stdout, result.Stderr = string(outcome.Stdout), string(outcome.Stderr)+result.Stderr
	result.Order = orderOf(outcome)
	result.Millis = float64(outcome.Elapsed.Round(time.Microsecond)) / float64(time.Millisecond)
	return result
}

// A note is what a program has said of itself, in case it is stopped.
type note struct {
	// Suspect has the place and the hint to show.
	Suspect  Diagnostic
	Replayed []string
	// Replaying is the cell above that is running, or "".
	Replaying string
}

// resultOf returns the result without the program's own output.
func (l Limits) resultOf(outcome sandbox.Outcome, lang string) (result Result, err error) {
	var status Status
	var d Diagnostic
	var n note
	if outcome.Note != "" {
		if err := json.Unmarshal([]byte(outcome.Note), &n); err != nil {
			return Result{}, err
		}
	}
	switch outcome.Ending {
	case sandbox.Finished:
		err = json.Unmarshal(outcome.Report, &result)
		return result, err
	case sandbox.Fatal:
		return Result{
			Status: RuntimeError, ExitCode: crashExitCode, Stderr: outcome.FatalError + "\n",
			Diagnostics: []Diagnostic{{Cell: n.Replaying, Message: outcome.FatalError}}, Replayed: n.Replayed,
		}, nil
	case sandbox.OutOfTime:
		status, d.Message = TimeLimit, fmt.Sprintf("time limit of %v exceeded", l.Time)
	case sandbox.OutOfMemory:
		status, d.Message = MemoryLimit, fmt.Sprintf("memory limit of %s exceeded", byteSize(l.Memory))
	case sandbox.OutOfStack:
		status, d.Message, d.Hint = MemoryLimit, "stack overflow", endlessRecursion.in(lang)
	case sandbox.TooMuchOutput:
		status, d.Message = OutputLimit, fmt.Sprintf("output limit of %s exceeded", byteSize(int64(l.Output)))
	}
	if d.Hint == "" || d.Hint == n.Suspect.Hint { // the worker's guess at the place and the cause
		n.Suspect.Message = d.Message
		d = n.Suspect
	}
	if d.Line == 0 {
		d.Cell = n.Replaying
	}
	return Result{Status: status, ExitCode: noExitCode, Diagnostics: []Diagnostic{d}, Replayed: n.Replayed}, nil
}

// orderOf returns Result.Order. It counts characters, because a page has no bytes.
func orderOf(o sandbox.Outcome) (order []int) {
	if len(o.Turns) <= 2 { // all of stdout came first
		return nil
	}
	streams := [2][]byte{o.Stdout, o.Stderr}
	for i, size := range o.Turns {
		rest := &streams[i%2]
		size = min(size, len(*rest))
		order, *rest = append(order, utf8.RuneCount((*rest)[:size])), (*rest)[size:]
	}
	return order
}
