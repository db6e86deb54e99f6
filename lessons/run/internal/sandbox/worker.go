package sandbox

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

// startTimeout bounds a worker's start, which is not on the job's clock.
const startTimeout = time.Minute

// restartFactor is how much longer a job may take after Session.Restart.
const restartFactor = 3

// A worker is the parent's handle on one worker process.
type worker struct {
	cmd     *exec.Cmd
	jobs    io.Writer
	frames  io.Reader
	crash   crashLog
	release func()
	stopped sync.Once
}

func startWorker(command []string, memory int64) (*worker, error) {
	w := &worker{cmd: &exec.Cmd{Path: command[0], Args: append(slices.Clip(command), strconv.FormatInt(memory, 10)), Env: guestEnvironment()}}
	if runtime.GOOS == "linux" {
		w.cmd.Path = "/proc/self/exe" // still this binary after its file is replaced
	}
	w.cmd.Stderr = &w.crash
	var err error
	if w.jobs, err = w.cmd.StdinPipe(); err == nil {
		if w.frames, err = w.cmd.StdoutPipe(); err == nil {
			w.release, err = start(w.cmd, memory)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("starting a worker: %w", err)
	}
	return w, nil
}

func (w *worker) kill() { _ = w.cmd.Process.Kill() } // fails only when it has ended already

// stop kills the worker and releases its process and pipes.
func (w *worker) stop() {
	w.stopped.Do(func() {
		w.kill()
		_ = w.cmd.Wait() // a killed process always gives an error
		w.release()
	})
}

// run may be called once, and the caller must then stop the worker. After a kill the
// frames already in the pipe are still read, which keeps the output printed so far.
func (w *worker) run(ctx context.Context, job Job, limits Limits) (Result, error) {
	defer context.AfterFunc(ctx, w.kill)()
	w.crash.onFatal(w.kill) // do not wait for the traceback of a huge stack
	var timedOut atomic.Bool
	clock := time.AfterFunc(startTimeout, func() {
		timedOut.Store(true)
		w.kill()
	})
	defer clock.Stop()

	w.send(job.Data)
	result, err := w.collect(clock, limits, job)
	if err == nil {
		return result, nil
	}
	w.stop()
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		if status, line, ok := w.crash.cause(); ok {
			result.Status, result.FatalError = status, line
			return result, nil
		}
		if timedOut.Load() {
			result.Status = TimeLimit
			return result, nil
		}
		err = errors.New("the worker ended in the middle of the run")
	}
	return Result{}, fmt.Errorf("%w (%v)%s", err, w.cmd.ProcessState, w.crash.excerpt())
}

func (w *worker) send(job []byte) {
	_ = new(frameWriter).write(w.jobs, jobFrame, job) // a dead worker shows in its frames
}

// collect reads frames until the job ends, or returns the read error with the
// result so far.
func (w *worker) collect(clock *time.Timer, limits Limits, job Job) (result Result, err error) {
	frames := bufio.NewReaderSize(w.frames, 16<<10)
	switch kind, payload, err := readFrame(frames, maxWorkerFrame); {
	case kind == refusedFrame:
		return result, fmt.Errorf("the worker failed in %s", payload)
	case err != nil || kind != startedFrame:
		return result, ErrNeverStarted
	}
	start, allowed, restarted := time.Now(), limits.Time, false
	clock.Reset(allowed)
	defer func() { result.Elapsed = time.Since(start) }()
	for {
		if kind, size := peekFrame(frames); kind == attachmentFrame && job.BeforeAttachment != nil && clock.Stop() {
			spent := time.Since(start)
			job.BeforeAttachment(size)
			start = time.Now().Add(-spent)
			clock.Reset(allowed - spent)
		}
		kind, payload, err := readFrame(frames, maxWorkerFrame)
		if err != nil {
			return result, err
		}
		switch kind {
		case stdoutFrame, stderrFrame:
			stream := &result.Stdout
			if kind == stderrFrame {
				stream = &result.Stderr
			}
			if !result.AddOutput(stream, payload, limits.Output) {
				result.Status = OutputLimit
				return result, nil
			}
		case longFrame:
			if job.Long != nil {
				job.Long()
			}
		case noteFrame:
			result.Note = string(payload)
		case attachmentFrame:
			if result.Attachment = payload; job.Attached != nil {
				job.Attached(payload)
			}
		case restartFrame:
			// If the clock has run out the worker is dead, and its output stands.
			if !restarted && clock.Stop() {
				result, start, allowed, restarted = Result{}, time.Now(), restartFactor*limits.Time, true
				clock.Reset(allowed)
			}
		case answerFrame:
			result.Answer = payload
			return result, nil
		default:
			return result, fmt.Errorf("the worker sent a frame of unknown kind %d", kind)
		}
	}
}
