// Package sandbox runs each job in a process of its own, under limits of time,
// memory, stack and output.
//
// A worker is this same binary started again with none of its environment. It
// warms up, reads one job from its standard input, answers with frames on its
// standard output and is then killed. Its standard error carries nothing but
// the last words of the Go runtime. It exits when its standard input closes,
// which is how it dies with its parent on every system.
//
// A [Binary] is a compiled program that is run under the same limits, and a
// [Tool] is the compiler that makes it. Package guest is their inside half.
// A [Command] is a user's own program, which is limited but not confined.
package sandbox

import (
	"errors"
	"fmt"
	"runtime"
	"time"
)

// ErrNeverStarted is wrapped by the error of a process that ran none of its job.
var ErrNeverStarted = errors.New("the process did not start")

// guestEnvironment is read by the Go runtime and the C library, and then cleared.
func guestEnvironment() []string {
	return []string{fmt.Sprint("GOMAXPROCS=", min(2, runtime.NumCPU())), "MALLOC_ARENA_MAX=1"}
}

// Limits bound one job.
type Limits struct {
	Time time.Duration
	// Memory is in bytes, on top of what an idle worker holds.
	Memory int64
	// Output is in bytes, for stdout and stderr together.
	Output int
}

// An Ending says why a job stopped.
type Ending int

const (
	Finished Ending = iota
	OutOfTime
	OutOfMemory
	OutOfStack
	TooMuchOutput
	// Fatal is an error that Go cannot recover from, such as concurrent map writes.
	Fatal
)

// An Outcome is what a job did, up to its Ending.
type Outcome struct {
	Ending         Ending
	Stdout, Stderr []byte
	// Turns has how many bytes went to stdout, then to stderr, then to stdout, and so on.
	Turns []int
	// Report is what the handler of a Finished job returned.
	Report []byte
	// Note is the handler's last note.
	Note string
	// Attachment is what the handler attached, however the job ended.
	Attachment []byte
	// FatalError is the runtime's own line, when Ending is Fatal.
	FatalError string
	Elapsed    time.Duration
}

// Keep adds p to one of the outcome's streams, and reports whether it all fit.
func (o *Outcome) Keep(stream *[]byte, p []byte, limit int) bool {
	room := limit - len(o.Stdout) - len(o.Stderr)
	kept := p[:min(len(p), room)]
	*stream = append(*stream, kept...)
	if stream == &o.Stdout {
		o.countTurn(0, len(kept))
	} else {
		o.countTurn(1, len(kept))
	}
	return len(p) <= room
}

// maxTurns bounds the pieces that a page has to draw.
const maxTurns = 20_000

// countTurn adds to Turns a write to stdout, which is stream 0, or to stderr, 1.
func (o *Outcome) countTurn(stream, size int) {
	if size == 0 || len(o.Turns) >= maxTurns {
		return
	}
	for len(o.Turns) == 0 || (len(o.Turns)-1)%2 != stream {
		o.Turns = append(o.Turns, 0)
	}
	o.Turns[len(o.Turns)-1] += size
}

// restartFactor is how much longer a job may take after Session.Restart.
const restartFactor = 3
