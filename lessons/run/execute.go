package run

import (
	"go/token"
	"io"
	"runtime/metrics"
	"sync"
	"time"

	"github.com/mazebook/mazebook/lessons/run/internal/check"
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
	// note takes what to tell if the run is stopped at a limit.
	note func(note)
}

// progress is what is known of a running program. Its goroutines share it.
type progress struct {
	mu sync.Mutex
	note
	value       *Value
	deepestCall func() token.Pos
	send        func(note)
}

func (p *progress) update(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
	p.send(p.note)
}

func (p *progress) suspect(d Diagnostic) { p.update(func() { p.Suspect = d }) }

// A mutedWriter drops what a replayed cell prints.
type mutedWriter struct {
	io.Writer
	progress *progress
}

func (w mutedWriter) Write(p []byte) (int, error) {
	w.progress.mu.Lock()
	muted := w.progress.Replaying != ""
	w.progress.mu.Unlock()
	if muted {
		return len(p), nil
	}
	return w.Writer.Write(p)
}

// execute takes a request from source to its end in this process, under no
// limit. The output goes to the console, and the result has the rest.
func execute(req Request, out console) Result {
	program, faults := check.Assemble(req.input())
	if faults != nil {
		return resultOfFaults(faults, program.Replayed, req.Lang)
	}
	state := &progress{send: out.note, deepestCall: func() token.Pos { return token.NoPos }}
	if program.Replayed != nil {
		state.update(func() { state.Replayed = program.Replayed })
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
			state.update(func() { state.Suspect = at(state.deepestCall(), "", endlessRecursion) })
		} else {
			state.suspect(Diagnostic{})
		}
	})()
	interpreted := interpret.Run(
		interpret.Program{Fset: program.Fset, Files: program.Files, Package: program.Package, Info: program.Info},
		interpret.Env{
			Stdin: []byte(cleanStdin(req.Stdin)), Stdout: mutedWriter{out.stdout, state}, Stderr: mutedWriter{out.stderr, state}, Restart: out.restart, Trace: tracing, Pulse: out.pulse,
			Replaying: func(cell string) { state.update(func() { state.Replaying = cell }) },
			Show:      func(value Value) { state.update(func() { state.value = &value }) },
			Recursing: func(deepest func() token.Pos) {
				state.mu.Lock()
				defer state.mu.Unlock()
				state.deepestCall = deepest
			},
			QueueGrowing: func(declared token.Pos) {
				if declared.IsValid() {
					state.suspect(at(declared, "", growingQueue))
				} else {
					state.suspect(Diagnostic{})
				}
			},
		})
	if refusal := interpreted.Refusal; refusal != nil {
		return Result{Status: Unsupported, ExitCode: noExitCode, Replayed: program.Replayed, Diagnostics: []Diagnostic{at(refusal.Pos, refusal.Message, hint{refusal.Advice.English, refusal.Advice.Korean})}}
	}

	end := engineResult{exitCode: interpreted.ExitCode, inputRanOut: program.Place(interpreted.InputRanOut), unflushed: program.Place(interpreted.Unflushed)}
	state.mu.Lock()
	end.value, end.replayed, end.replaying = state.value, program.Replayed, state.Replaying
	state.mu.Unlock()
	if crash := interpreted.Crash; crash != nil {
		end.crash = &compile.Crash{Message: crash.Message, Omitted: crash.Omitted}
		for _, frame := range crash.Stack {
			end.crash.Stack = append(end.crash.Stack, compile.Frame{Function: frame.Function, Place: program.Place(frame.Pos)})
		}
		io.WriteString(out.stderr, traceback(*end.crash))
	}
	return end.result(req.Lang)
}

// watchStack tells when the stacks become deep, and when they no longer are,
// until stop is called. An interpreted call takes more heap than stack, so
// endless recursion mostly ends at the memory limit, with no stack overflow.
func watchStack(changed func(deep bool)) (stop func()) {
	const deepBytes = 8 << 20 // over 5,000 calls
	// Waking in step with the deadlock watchdog would look to it like work.
	const interval = 13 * time.Millisecond
	stopped := make(chan struct{})
	go func() {
		stacks := []metrics.Sample{{Name: "/memory/classes/heap/stacks:bytes"}}
		for deep := false; ; {
			select {
			case <-stopped:
				return
			case <-time.After(interval):
			}
			if metrics.Read(stacks); deep != (stacks[0].Value.Uint64() > deepBytes) {
				deep = !deep
				changed(deep)
			}
		}
	}()
	return func() { close(stopped) }
}
