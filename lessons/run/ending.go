package run

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/mazebook/mazebook/lessons/run/internal/check"
	"github.com/mazebook/mazebook/lessons/run/internal/compile"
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
}

// result has all but the output.
func (e ending) result(lang string) Result {
	result := Result{Status: OK, ExitCode: e.exitCode, Diagnostics: []Diagnostic{}}
	add := func(place check.Place, message string, h hint) {
		result.Diagnostics = append(result.Diagnostics, diagnosticAt(place, message, h.in(lang)))
	}
	if e.crash != nil {
		var place check.Place
		if len(e.crash.Stack) > 0 {
			place = e.crash.Stack[0].Place
		}
		result.ExitCode = crashExitCode
		add(place, shorten(e.crash.Message), crashHint(e.crash.Message))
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

func resultOfFaults(faults []check.Fault, lang string) Result {
	status := CompileError
	if faults[0].Unsupported {
		status = Unsupported
	}
	return Result{Status: status, ExitCode: noExitCode, Diagnostics: diagnosticsOf(faults, lang)}
}

// traceback writes a crash as Go does, with cells for files.
func traceback(crash compile.Crash) string {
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
