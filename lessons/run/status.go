package run

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/mazebook/mazebook/lessons/run/internal/check"
	"github.com/mazebook/mazebook/lessons/run/internal/compile"
	"github.com/mazebook/mazebook/lessons/run/internal/harness"
	"github.com/mazebook/mazebook/lessons/run/internal/sandbox"
)

const (
	crashExitCode = 2
	noExitCode    = -1
)

// An engineResult is what either engine knows of a program that ended by itself.
type engineResult struct {
	exitCode int
	crash    *compile.Crash
	// inputRanOut and unflushed are places worth a hint, or zero.
	inputRanOut, unflushed check.Place
	value                  *Value
	replayed               []string
	// replaying is the cell above in which the program ended, or "".
	replaying string
}

// result has all but the output.
func (e engineResult) result(lang string) Result {
	result := Result{Status: OK, ExitCode: e.exitCode, Diagnostics: []Diagnostic{}, Value: e.value, Replayed: e.replayed}
	add := func(place check.Place, message string, h hint) {
		result.Diagnostics = append(result.Diagnostics, diagnosticAt(place, message, h.in(lang)))
	}
	if e.crash != nil {
		var place check.Place
		if len(e.crash.Stack) > 0 {
			place = e.crash.Stack[0].Place
		}
		result.ExitCode = crashExitCode
		if place.Line == 0 {
			place.Cell = e.replaying
		}
		if message, ok := badCall(*e.crash); ok {
			add(place, message, callInput)
		} else {
			add(place, shorten(e.crash.Message), crashHint(e.crash.Message))
		}
	} else if e.replaying != "" {
		result.Status = RuntimeError
		add(check.Place{Cell: e.replaying}, "the program exited in a cell above", exitedAbove)
	}
	if result.ExitCode != 0 {
		result.Status = RuntimeError
	}
	if e.inputRanOut.Line > 0 {
		add(e.inputRanOut, "read past the end of the input", inputRanOut)
	}
	if e.unflushed.Line > 0 && e.crash == nil {
		add(e.unflushed, "bufio.Writer was not flushed", unflushedWriter)
	}
	return result
}

func resultOfFaults(faults []check.Fault, replayed []string, lang string) Result {
	status := CompileError
	if faults[0].Unsupported {
		status = Unsupported
	}
	return Result{Status: status, ExitCode: noExitCode, Diagnostics: diagnosticsOf(faults, lang), Replayed: replayed}
}

// badCall returns the message of a panic with which the harness gave up on a call.
func badCall(crash compile.Crash) (message string, ok bool) {
	message = strings.TrimPrefix(crash.Message, "panic: ")
	inReadersCode := slices.ContainsFunc(crash.Stack, func(f compile.Frame) bool { return f.Line > 0 })
	return shorten(message), strings.HasPrefix(message, harness.BadCall) && !inReadersCode
}

// traceback writes a crash as Go does, with cells for files.
func traceback(crash compile.Crash) string {
	if _, ok := badCall(crash); ok {
		return ""
	}
	var b strings.Builder
	b.WriteString(crash.Message + "\n")
	if len(crash.Stack) > 0 {
		b.WriteString("\ngoroutine 1 [running]:\n")
	}
	for _, frame := range crash.Stack {
		fmt.Fprintf(&b, "%s()\n", frame.Function)
		if frame.Line > 0 {
			fmt.Fprintf(&b, "\t%s:%d\n", cmp.Or(frame.Cell, "main.go"), frame.Line)
		}
	}
	if crash.Omitted > 0 {
		fmt.Fprintf(&b, "...%d frames elided...\n", crash.Omitted)
	}
	return b.String()
}

// with adds what the process printed, and how long it took.
func (result Result) with(process sandbox.Result) Result {
	result.Stdout, result.Stderr = string(process.Stdout), string(process.Stderr)+result.Stderr
	result.Order = orderOf(process)
	result.Millis = float64(process.Elapsed.Round(time.Microsecond)) / float64(time.Millisecond)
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
func (l Limits) resultOf(process sandbox.Result, lang string) (result Result, err error) {
	var status Status
	var d Diagnostic
	var n note
	if process.Note != "" {
		if err := json.Unmarshal([]byte(process.Note), &n); err != nil {
			return Result{}, err
		}
	}
	switch process.Status {
	case sandbox.Finished:
		err = json.Unmarshal(process.Answer, &result)
		return result, err
	case sandbox.Crashed:
		return Result{
			Status: RuntimeError, ExitCode: crashExitCode, Stderr: process.FatalError + "\n",
			Diagnostics: []Diagnostic{{Cell: n.Replaying, Message: process.FatalError}}, Replayed: n.Replayed,
		}, nil
	case sandbox.TimeLimit:
		status, d.Message = TimeLimit, fmt.Sprintf("time limit of %v exceeded", l.Time)
	case sandbox.MemoryLimit:
		status, d.Message = MemoryLimit, fmt.Sprintf("memory limit of %s exceeded", byteSize(l.Memory))
	case sandbox.StackOverflow:
		status, d.Message, d.Hint = MemoryLimit, "stack overflow", endlessRecursion.in(lang)
	case sandbox.OutputLimit:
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
func orderOf(o sandbox.Result) (order []int) {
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
