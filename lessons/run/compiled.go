package run

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/mazebook/mazebook/lessons/run/internal/check"
	"github.com/mazebook/mazebook/lessons/run/internal/compile"
	"github.com/mazebook/mazebook/lessons/run/internal/harness"
	"github.com/mazebook/mazebook/lessons/run/internal/sandbox"
)

// prepareJob has all that a binary is made from.
func prepareJob(req Request) []byte {
	return job{Request: Request{Source: req.Source, Uses: req.Uses, Above: req.Above, Call: req.Call}, task: prepareTask}.encode()
}

func keyOf(req Request) compile.Key { return sha256.Sum256(prepareJob(req)) }

// A preparation is a worker's answer to a prepareJob: a source, or faults.
type preparation struct {
	Source   *compile.Source
	Faults   []check.Fault
	Replayed []string
}

func prepareInWorker(req Request) preparation {
	program, faults := check.Assemble(req.input())
	if faults != nil {
		return preparation{Faults: faults, Replayed: program.Replayed}
	}
	return preparation{Source: compile.Prepare(program)}
}

// A failedCheck has the faults of a program, or else how its check was cut short.
type failedCheck struct {
	preparation
	process sandbox.Result
}

func (*failedCheck) Error() string { return "the program did not pass the check" }

// prepare checks in a worker, since a hostile source can make that run very long.
func (r *Runner) prepare(ctx context.Context, req Request) (*compile.Source, error) {
	const usualBuild = 150 * time.Millisecond
	process, err := r.pool.Run(ctx, sandbox.Job{Data: prepareJob(req), RefillDelay: usualBuild})
	if err != nil {
		return nil, err
	}
	if process.Status != sandbox.Finished {
		return nil, &failedCheck{process: process}
	}
	var answer preparation
	if err := json.Unmarshal(process.Answer, &answer); err != nil {
		return nil, fmt.Errorf("reading the worker's answer: %w", err)
	}
	if answer.Source == nil {
		return nil, &failedCheck{preparation: answer}
	}
	return answer.Source, nil
}

func (r *Runner) runGo(ctx context.Context, req Request) (Result, error) {
	program, release, err := r.compiled(ctx, req)
	if err != nil {
		result, err := r.resultOfBuild(err, req.Lang)
		result.Engine = Go
		return result, err
	}
	defer release()
	process, err := program.Run(ctx, cleanStdin(req.Stdin), r.limits.sandbox())
	if err != nil {
		if ctx.Err() == nil {
			r.logGoFailure(err)
		}
		return Result{}, err
	}
	r.goFailing.Store(false)
	result, err := r.resultOfBinary(program.Source, process, req.Lang)
	result.Engine = Go
	return result, err
}

// resultOfBuild returns err itself unless it is the program's fault.
func (r *Runner) resultOfBuild(err error, lang string) (Result, error) {
	notRun := func(status Status, d Diagnostic) (Result, error) {
		return Result{Status: status, ExitCode: noExitCode, Diagnostics: []Diagnostic{d}}, nil
	}
	if failed, ok := errors.AsType[*failedCheck](err); ok {
		if failed.Faults != nil {
			return resultOfFaults(failed.Faults, failed.Replayed, lang), nil
		}
		return r.limits.resultOf(failed.process, lang)
	}
	if rejection, ok := errors.AsType[*compile.Rejection](err); ok {
		return notRun(CompileError, diagnosticAt(rejection.Place, shorten(rejection.Message), ""))
	}
	switch {
	case errors.Is(err, compile.ErrTooSlow):
		return notRun(TimeLimit, Diagnostic{Message: fmt.Sprintf("compiling took more than %v", r.limits.compileTime())})
	case errors.Is(err, compile.ErrTooLarge):
		return notRun(MemoryLimit, Diagnostic{Message: "the program is too large to compile"})
	}
	return Result{}, err
}

// resultOfBinary gives a compiled program the report that the interpreter would.
func (r *Runner) resultOfBinary(source *compile.Source, process sandbox.BinaryResult, lang string) (Result, error) {
	end := engineResult{exitCode: process.ExitCode, replayed: source.Replayed}
	// A note that is missing leaves its field zero.
	_ = json.Unmarshal([]byte(process.Notes[harness.ReplayNote]), &end.replaying)
	_ = json.Unmarshal([]byte(process.Notes[harness.ValueNote]), &end.value)
	end.inputRanOut, _ = source.Noted(process.Notes, "input")
	end.unflushed, _ = source.Noted(process.Notes, "unflushed")
	if process.Status == sandbox.Crashed {
		crash := source.Crash(process.Traceback)
		end.crash, process.Status = &crash, sandbox.Finished
		if !process.AddOutput(&process.Stderr, []byte(traceback(crash)), r.limits.Output) {
			process.Status = sandbox.OutputLimit
		}
	}
	if process.Status == sandbox.Finished {
		return end.result(lang).with(process.Result), nil
	}
	n := note{Replayed: source.Replayed, Replaying: end.replaying}
	if queue, ok := source.Noted(process.Notes, "queue"); ok && process.Status != sandbox.OutputLimit {
		n.Suspect = diagnosticAt(queue, "", growingQueue.in(lang))
	}
	if process.Status == sandbox.StackOverflow {
		n.Suspect = diagnosticAt(source.Crash(process.Traceback).MostFrequent(), "", endlessRecursion.in(lang))
	}
	process.Note = string(marshal(n))
	result, err := r.limits.resultOf(process.Result, lang)
	return result.with(process.Result), err
}
