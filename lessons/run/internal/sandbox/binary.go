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

// An Exit is how a Binary ended.
type Exit struct {
	Outcome
	// Code is the exit code of a Finished program.
	Code int
	// Traceback is all that the runtime wrote, when Ending is Fatal: for a
	// Binary that includes a panic. For OutOfStack it has the top of the stack.
	Traceback string
	Notes     map[string]string
}

// Run runs the program once. It fails only when ctx ends, the machine lets it
// down, or something else kills the program.
func (b Binary) Run(ctx context.Context, stdin string, limits Limits) (Exit, error) {
	if b.image >= limits.Memory {
		return Exit{Outcome: Outcome{Ending: OutOfMemory}}, nil
	}
	r := &binaryRun{limits: limits, exit: Exit{Notes: map[string]string{}}}
	stderr, release, err := r.start(b, stdin)
	if errors.Is(err, os.ErrPermission) {
		err = fmt.Errorf("%w (is the temporary folder mounted noexec?)", err)
	}
	if err != nil {
		return Exit{}, fmt.Errorf("%w: %w", ErrNeverStarted, err)
	}
	defer release()
	defer context.AfterFunc(ctx, r.kill)()
	defer r.clock.Stop()
	var reading sync.WaitGroup
	reading.Go(func() { r.collect(r.stdout, &r.exit.Stdout, b.Muted) })
	reading.Go(func() { r.collect(stderr, &r.exit.Stderr, b.Muted) })
	log := r.listen()
	reading.Wait()
	elapsed := time.Since(r.started)
	_ = r.cmd.Wait() // the state says more

	r.mu.Lock()
	defer r.mu.Unlock()
	exit, state := r.exit, r.cmd.ProcessState
	exit.Elapsed = elapsed
	exit.Turns = nil // two pipes are read in no sure order
	switch {
	case ctx.Err() != nil:
		return Exit{}, ctx.Err()
	case r.started.IsZero():
		return Exit{}, fmt.Errorf("%w (%v): %s%.200s", ErrNeverStarted, state, exit.Notes[guest.Refused], log)
	case exit.Ending != Finished:
		exit.Traceback = log
	case log != "":
		exit.Ending, exit.Traceback = Fatal, log
	case !state.Exited():
		return Exit{}, fmt.Errorf("the program was ended in the middle of the run (%v)", state)
	default:
		exit.Code = state.ExitCode() & 0xff // as on Unix
	}
	return exit, nil
}

type binaryRun struct {
	limits          Limits
	cmd             *exec.Cmd
	stdout, runtime io.Reader
	clock           *time.Timer
	started         time.Time

	mu   sync.Mutex
	exit Exit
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
	r.clock = time.AfterFunc(startTimeout, func() { r.stop(OutOfTime) })
	return ours, func() { ours.Close(); releaseProcess() }, nil
}

func (r *binaryRun) kill() { _ = r.cmd.Process.Kill() } // fails only when it has ended already

// stop ends the program at a limit.
func (r *binaryRun) stop(ending Ending) {
	r.reach(ending)
	r.kill()
}

// reach notes a limit. The first one counts.
func (r *binaryRun) reach(ending Ending) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.exit.Ending == Finished {
		r.exit.Ending = ending
	}
}

func (r *binaryRun) collect(pipe io.Reader, stream *[]byte, muted bool) {
	if muted {
		pipe = after(guest.Unmute, pipe)
	}
	for buffer := make([]byte, 16<<10); ; {
		n, err := pipe.Read(buffer)
		r.mu.Lock()
		fits := r.exit.Keep(stream, buffer[:n], r.limits.Output)
		r.mu.Unlock()
		if !fits {
			r.stop(TooMuchOutput)
		}
		if !fits || err != nil {
			return
		}
	}
}

// after reads past a mark whose first byte comes only once in it.
func after(mark string, pipe io.Reader) io.Reader {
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

// listen reads the real standard error to its end, and returns the runtime's part.
func (r *binaryRun) listen() string {
	const roomForNotes = 1 << 20 // and for a stack
	var log strings.Builder
	overflowed, frames := false, 0
	lines := bufio.NewReader(io.LimitReader(r.runtime, int64(r.limits.Output)+roomForNotes))
	for {
		line, err := lines.ReadString('\n')
		if note, ok := strings.CutPrefix(line, guest.NotePrefix); ok {
			name, value, _ := strings.Cut(strings.TrimSuffix(note, "\n"), " ")
			if r.exit.Notes[name] = value; name == guest.Started && r.started.IsZero() {
				r.started = time.Now()
				r.clock.Reset(r.limits.Time)
			}
		} else if ending, ok := limitIn(line); ok {
			if overflowed = ending == OutOfStack; overflowed {
				r.reach(ending)
			} else {
				r.stop(ending)
			}
		} else if log.WriteString(line); overflowed && strings.HasPrefix(line, "main.") {
			// The top of a huge stack comes at once, and the rest takes long.
			if frames++; frames > 20 {
				r.kill()
			}
		}
		if err != nil {
			if log.Len() > 0 {
				r.kill() // it may have more to say than fits
			}
			return log.String()
		}
	}
}
