package run

import (
	"go/token"
	"io"
	"time"

	"github.com/mazebook/mazebook/lessons/run/internal/compile"
	"github.com/mazebook/mazebook/lessons/run/internal/interpret"
	"github.com/mazebook/mazebook/lessons/run/internal/record"
)

// A console takes what a program gives out while it runs.
type console struct {
	stdout, stderr io.Writer
	// restart voids the output so far.
	restart func()
	// trace takes the encoded trace, as soon as it is complete or full.
	trace func([]byte)
	// traceWithin, if set, is the longest that a trace is recorded for.
	traceWithin time.Duration
	// pulse is set where a program can be stopped only while it pauses.
	pulse bool
	// suspect gives the place and hint to show if the run is stopped at a limit.
	suspect func(Diagnostic)
}

// execute takes a request from source to its end in this process, under no
// limit. The output goes to the console, and the result has the rest.
func execute(req Request, out console) Result {
	program, faults := checkRequest(req)
	if faults != nil {
		return resultOfFaults(faults, req.Lang)
	}
	at := func(pos token.Pos, message string, h hint) Diagnostic {
		return diagnosticAt(program.Place(pos), message, h.in(req.Lang))
	}
	var tracing *record.Config
	if req.Trace {
		tracing = &record.Config{Deliver: out.trace, Within: out.traceWithin, Place: func(pos token.Pos) (string, int) {
			place := program.Place(pos)
			return place.Cell, place.Line
		}}
	}
	defer watchStack(func(deep bool) {
		if deep {
			out.suspect(Diagnostic{Hint: endlessRecursion.in(req.Lang)})
		} else {
			out.suspect(Diagnostic{})
		}
	})()
	outcome := interpret.Run(
		interpret.Program{Fset: program.Fset, Files: program.Files, Package: program.Package, Info: program.Info},
		interpret.Env{
			Stdin: []byte(cleanStdin(req.Stdin)), Stdout: out.stdout, Stderr: out.stderr, Restart: out.restart, Trace: tracing, Pulse: out.pulse,
			QueueGrowing: func(declared token.Pos) {
				if declared.IsValid() {
					out.suspect(at(declared, "", growingQueue))
				} else {
					out.suspect(Diagnostic{})
				}
			},
		})
	if refusal := outcome.Refusal; refusal != nil {
		return Result{Status: Unsupported, ExitCode: noExitCode, Diagnostics: []Diagnostic{at(refusal.Pos, refusal.Message, hint{refusal.Advice.English, refusal.Advice.Korean})}}
	}

	end := ending{exitCode: outcome.ExitCode, inputRanOut: program.Place(outcome.InputRanOut), unflushed: program.Place(outcome.Unflushed)}
	if crash := outcome.Crash; crash != nil {
		end.crash = &compile.Crash{Message: crash.Message, Omitted: crash.Omitted}
		for _, frame := range crash.Stack {
			end.crash.Stack = append(end.crash.Stack, compile.Frame{Function: frame.Function, Place: program.Place(frame.Pos)})
		}
		io.WriteString(out.stderr, traceback(*end.crash))
	}
	return end.result(req.Lang)
}
