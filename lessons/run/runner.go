// Package run is the one way that Go code is ever run: a Request goes in and a
// Result comes out.
//
// A [Runner] checks a program with go/types and interprets it, both in a worker
// process that is used once and bounded by [Limits]. A worker is the importing
// binary started again; this package's init takes it over before main runs.
package run

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/mazebook/mazebook/lessons/run/internal/sandbox"
)

// Config sets up a Runner. The zero Config is valid.
type Config struct {
	// Engine runs the requests that name none. The default is Auto.
	Engine Engine
	// Limits has DefaultLimits' value for each field that is zero.
	Limits Limits
}

// A Runner runs programs. It is safe for concurrent use, and starts a process
// for each call of Run, so the caller bounds how many are made at once.
type Runner struct {
	limits Limits
	pool   *sandbox.Pool
}

// spareWorkers is how many workers wait, warmed up, for a program.
const spareWorkers = 2

// NewRunner starts a Runner, which must be closed.
func NewRunner(config Config) (*Runner, error) {
	if err := config.Engine.validate(); err != nil {
		return nil, err
	}
	limits, err := config.Limits.withDefaults()
	if err != nil {
		return nil, err
	}
	pool, err := sandbox.NewPool(spareWorkers)
	if err != nil {
		return nil, err
	}
	return &Runner{limits: limits, pool: pool}, nil
}

// Limits returns the limits in force.
func (r *Runner) Limits() Limits { return r.limits }

// Close stops every run and returns when no worker is left.
func (r *Runner) Close() { r.pool.Close() }

// Run checks and runs one program. Whatever the program does is a Result. The
// error is a *RequestError for a bad request, ctx's error when ctx ends first,
// and otherwise a failure of the machine or a closed Runner.
func (r *Runner) Run(ctx context.Context, req Request) (Result, error) {
	if err := req.validate(r.limits); err != nil {
		return Result{}, err
	}
	outcome, err := r.pool.Run(ctx, encodeJob(req), sandbox.Limits{
		Time: r.limits.Time, Memory: r.limits.Memory, Output: r.limits.Output,
	})
	if err != nil {
		return Result{}, err
	}
	result, err := r.resultOf(outcome, req.Lang)
	if err != nil {
		return Result{}, fmt.Errorf("reading the worker's answer: %w", err)
	}
	result.Stdout, result.Stderr = string(outcome.Stdout), string(outcome.Stderr)+result.Stderr
	if err := result.addTrace(req, outcome.Attachment); err != nil {
		return Result{}, fmt.Errorf("reading the worker's trace: %w", err)
	}
	result.Engine = Yaegi
	result.Millis = float64(outcome.Elapsed.Round(time.Microsecond)) / float64(time.Millisecond)
	return result, nil
}

// resultOf returns the result without the program's own output.
func (r *Runner) resultOf(outcome sandbox.Outcome, lang string) (result Result, err error) {
	var status Status
	var d Diagnostic
	switch outcome.Ending {
	case sandbox.Finished:
		err = json.Unmarshal(outcome.Report, &result)
		return result, err
	case sandbox.Fatal:
		return Result{
			Status: RuntimeError, ExitCode: crashExitCode, Stderr: outcome.FatalError + "\n",
			Diagnostics: []Diagnostic{{Message: outcome.FatalError}},
		}, nil
	case sandbox.OutOfTime:
		status, d.Message = TimeLimit, fmt.Sprintf("time limit of %v exceeded", r.limits.Time)
	case sandbox.OutOfMemory:
		status, d.Message = MemoryLimit, fmt.Sprintf("memory limit of %s exceeded", byteSize(r.limits.Memory))
	case sandbox.OutOfStack:
		status, d.Message, d.Hint = MemoryLimit, "stack overflow", endlessRecursion.in(lang)
	case sandbox.TooMuchOutput:
		status, d.Message = OutputLimit, fmt.Sprintf("output limit of %s exceeded", byteSize(int64(r.limits.Output)))
	}
	if outcome.Note != "" && d.Hint == "" { // the worker's guess at the place and the cause
		message := d.Message
		err = json.Unmarshal([]byte(outcome.Note), &d)
		d.Message = message
	}
	return Result{Status: status, ExitCode: noExitCode, Diagnostics: []Diagnostic{d}}, err
}
