package run

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mazebook/mazebook/lessons/run/internal/check"
	"github.com/mazebook/mazebook/lessons/run/internal/compile"
	"github.com/mazebook/mazebook/lessons/run/internal/harness"
)

const (
	crashExitCode = 2
	noExitCode    = -1
)

// An ending is how a program stopped by itself. Both engines report through it.
type ending struct {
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
func (e ending) result(lang string) Result {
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
