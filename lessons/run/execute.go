package run

import (
	"cmp"
	"fmt"
	"go/token"
	"io"
	"strings"

	"github.com/mazebook/mazebook/lessons/run/internal/check"
	"github.com/mazebook/mazebook/lessons/run/internal/interpret"
	"github.com/mazebook/mazebook/lessons/run/internal/trace"
)

const (
	crashExitCode = 2
	noExitCode    = -1
)

// A console takes what a program gives out while it runs.
type console struct {
	stdout, stderr io.Writer
	// restart voids the output so far.
	restart func()
	// trace takes the encoded trace, as soon as it is complete or full.
	trace func([]byte)
	// suspect gives the place and hint to show if the run is stopped at a limit.
	suspect func(Diagnostic)
}

// execute takes a request from source to its end in this process, under no
// limit. The output goes to the console, and the result has the rest.
func execute(req Request, out console) Result {
	program, faults := checkRequest(req)
	if faults != nil {
		status := CompileError
		if faults[0].Unsupported {
			status = Unsupported
		}
		return Result{Status: status, ExitCode: noExitCode, Diagnostics: diagnosticsOf(faults, req.Lang)}
	}
	at := func(pos token.Pos, message string, h hint) Diagnostic {
		return diagnosticAt(program.Place(pos), message, h.in(req.Lang))
	}
	var tracing *trace.Config
	if req.Trace {
		tracing = &trace.Config{Deliver: out.trace, Place: func(pos token.Pos) (string, int) {
			place := program.Place(pos)
			return place.Cell, place.Line
		}}
	}
	outcome := interpret.Run(
		interpret.Program{Fset: program.Fset, Files: program.Files, Package: program.Package, Info: program.Info},
		interpret.Env{
			Stdin: []byte(cleanStdin(req.Stdin)), Stdout: out.stdout, Stderr: out.stderr, Restart: out.restart, Trace: tracing,
			QueueGrowing: func(declared token.Pos) {
				if declared.IsValid() {
					out.suspect(at(declared, "", growingQueue))
				} else {
					out.suspect(Diagnostic{})
				}
			},
		})
	if refusal := outcome.Refusal; refusal != nil {
		return Result{Status: Unsupported, ExitCode: noExitCode, Diagnostics: []Diagnostic{at(refusal.Pos, refusal.Message, hint{})}}
	}

	result := Result{Status: OK, ExitCode: outcome.ExitCode, Diagnostics: []Diagnostic{}}
	if crash := outcome.Crash; crash != nil {
		io.WriteString(out.stderr, traceback(crash, program))
		pos := token.NoPos
		if len(crash.Stack) > 0 {
			pos = crash.Stack[0].Pos
		}
		result.ExitCode = crashExitCode
		result.Diagnostics = append(result.Diagnostics, at(pos, shorten(crash.Message), crashHint(crash.Message)))
	}
	if result.ExitCode != 0 {
		result.Status = RuntimeError
	}
	if outcome.InputRanOut.IsValid() {
		result.Diagnostics = append(result.Diagnostics, at(outcome.InputRanOut, "read past the end of the input", inputRanOut))
	}
	if outcome.Unflushed.IsValid() && outcome.Crash == nil {
		result.Diagnostics = append(result.Diagnostics, at(outcome.Unflushed, "bufio.Writer was not flushed", unflushedWriter))
	}
	return result
}

// traceback writes a crash as Go does, with cells for files.
func traceback(crash *interpret.Crash, program *check.Program) string {
	var b strings.Builder
	b.WriteString(crash.Message + "\n")
	if len(crash.Stack) > 0 {
		b.WriteString("\ngoroutine 1 [running]:\n")
	}
	for _, frame := range crash.Stack {
		fmt.Fprintf(&b, "%s()\n", frame.Function)
		if place := program.Place(frame.Pos); place.Line > 0 {
			fmt.Fprintf(&b, "\t%s:%d\n", cmp.Or(place.Cell, "main.go"), place.Line)
		}
	}
	if crash.Omitted > 0 {
		fmt.Fprintf(&b, "...%d frames elided...\n", crash.Omitted)
	}
	return b.String()
}
