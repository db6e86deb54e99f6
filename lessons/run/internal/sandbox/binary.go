package sandbox

import (
	"bufio"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/mazebook/mazebook/lessons/run/internal/sandbox/guest"
)

// GuestSource holds the folder of package guest.
//
//go:embed guest/*.go
var GuestSource embed.FS

// A Binary is a compiled program that calls guest.Enter before all else.
type Binary struct {
	path  string
	image int64
	// Muted drops what the program writes before guest.Unmute.
	Muted bool
}

// NewBinary looks at the program at path.
func NewBinary(path string) (Binary, error) {
	image, err := imageSize(path)
	return Binary{path: path, image: image}, err
}

// A BinaryResult is how a Binary ended.
type BinaryResult struct {
	Result
	// ExitCode is the exit code of a Finished program.
	ExitCode int
	// Traceback is all that the runtime wrote, when Status is Crashed: for a
	// Binary that includes a panic. For StackOverflow it has the top of the stack.
	Traceback string
	Notes     map[string]string
}

// Run runs the program once. It fails only when ctx ends, the program cannot
// start, or something else kills the program.
func (b Binary) Run(ctx context.Context, stdin string, limits Limits) (BinaryResult, error) {
	if b.image >= limits.Memory {
		return BinaryResult{Result: Result{Status: MemoryLimit}}, nil
	}
	r := &binaryRun{limits: limits, result: BinaryResult{Notes: map[string]string{}}}
	stderr, release, err := r.start(b, stdin)
	if errors.Is(err, os.ErrPermission) {
		err = fmt.Errorf("%w (is the temporary folder mounted noexec?)", err)
	}
	if err != nil {
		return BinaryResult{}, fmt.Errorf("%w: %w", ErrNeverStarted, err)
	}
	defer release()
	defer context.AfterFunc(ctx, r.kill)()
	defer r.clock.Stop()
	var reading sync.WaitGroup
	reading.Go(func() { r.collect(r.stdout, &r.result.Stdout, b.Muted) })
	reading.Go(func() { r.collect(stderr, &r.result.Stderr, b.Muted) })
	log := r.readRuntimeLog()
	reading.Wait()
	elapsed := time.Since(r.started)
	_ = r.cmd.Wait() // ProcessState is read below

	r.mu.Lock()
	defer r.mu.Unlock()
	result, state := r.result, r.cmd.ProcessState
	result.Elapsed = elapsed
	result.Turns = nil // two pipes are read in no sure order
	switch {
	case ctx.Err() != nil:
		return BinaryResult{}, ctx.Err()
	case r.started.IsZero():
		return BinaryResult{}, fmt.Errorf("%w (%v): %s%.200s", ErrNeverStarted, state, result.Notes[guest.Refused], log)
	case result.Status != Finished:
		result.Traceback = log
	case log != "":
		result.Status, result.Traceback = Crashed, log
	case !state.Exited():
		return BinaryResult{}, fmt.Errorf("the program was ended in the middle of the run (%v)", state)
	default:
		result.ExitCode = state.ExitCode() & 0xff // as on Unix
	}
	return result, nil
}

type binaryRun struct {
	limits          Limits
	cmd             *exec.Cmd
	stdout, runtime io.Reader
	clock           *time.Timer
	started         time.Time

	mu     sync.Mutex
	result BinaryResult
}

func (r *binaryRun) start(b Binary, stdin string) (stderr io.Reader, release func(), err error) {
	r.cmd = &exec.Cmd{Path: b.path, Env: guestEnvironment(), Stdin: io.MultiReader(strings.NewReader("!"), strings.NewReader(stdin))}
	ours, theirs, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	defer theirs.Close()
	descriptor, err := inherit(r.cmd, theirs)
	r.cmd.Args = []string{"main", strconv.FormatInt(r.limits.Memory, 10), strconv.FormatInt(b.image, 10), fmt.Sprint(descriptor)}
	if err == nil {
		r.stdout, err = r.cmd.StdoutPipe()
	}
	if err == nil {
		r.runtime, err = r.cmd.StderrPipe()
	}
	var releaseProcess func()
	if err == nil {
		releaseProcess, err = start(r.cmd, r.limits.Memory)
	}
	if err != nil {
		ours.Close()
		return nil, nil, err
	}
	r.clock = time.AfterFunc(startTimeout, func() { r.stop(TimeLimit) })
	return ours, func() { ours.Close(); releaseProcess() }, nil
}

func (r *binaryRun) kill() { _ = r.cmd.Process.Kill() } // fails only when it has ended already

// stop ends the program at a limit.
func (r *binaryRun) stop(status Status) {
	r.setStatus(status)
	r.kill()
}

// setStatus records the first limit that is reached.
func (r *binaryRun) setStatus(status Status) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.result.Status == Finished {
		r.result.Status = status
	}
}

func (r *binaryRun) collect(pipe io.Reader, stream *[]byte, muted bool) {
	if muted {
		pipe = skipPast(guest.Unmute, pipe)
	}
	for buffer := make([]byte, 16<<10); ; {
		n, err := pipe.Read(buffer)
		r.mu.Lock()
		fits := r.result.AddOutput(stream, buffer[:n], r.limits.Output)
		r.mu.Unlock()
		if !fits {
			r.stop(OutputLimit)
		}
		if !fits || err != nil {
			return
		}
	}
}

// skipPast drops all up to the end of mark, whose first byte must not recur in it.
func skipPast(mark string, pipe io.Reader) io.Reader {
	rest := bufio.NewReader(pipe)
	for matched := 0; matched < len(mark); matched++ {
		b, err := rest.ReadByte()
		if err != nil {
			break
		}
		if b != mark[matched] {
			matched = strings.IndexByte(mark[:1], b)
		}
	}
	return rest
}

// readRuntimeLog reads the real standard error to its end, and returns the runtime's part.
func (r *binaryRun) readRuntimeLog() string {
	const roomForNotes = 1 << 20 // and for a stack
	var log strings.Builder
	overflowed, frames := false, 0
	lines := bufio.NewReader(io.LimitReader(r.runtime, int64(r.limits.Output)+roomForNotes))
	for {
		line, err := lines.ReadString('\n')
		if note, ok := strings.CutPrefix(line, guest.NotePrefix); ok {
			name, value, _ := strings.Cut(strings.TrimSuffix(note, "\n"), " ")
			if r.result.Notes[name] = value; name == guest.Started && r.started.IsZero() {
				r.started = time.Now()
				r.clock.Reset(r.limits.Time)
			}
		} else if status, ok := limitReached(line); ok {
			if overflowed = status == StackOverflow; overflowed {
				r.setStatus(status)
			} else {
				r.stop(status)
			}
		} else if log.WriteString(line); overflowed && strings.HasPrefix(line, "main.") {
			// The top of a huge stack comes at once, and the rest takes long.
			if frames++; frames > 20 {
				r.kill()
			}
		}
		if err != nil {
			if log.Len() > 0 {
				r.kill() // it may be blocked writing a longer traceback
			}
			return log.String()
		}
	}
}
