// Package sandbox runs each job in a process of its own, under limits of time,
// memory, stack and output.
//
// A worker is this same binary started again with none of its environment. It
// warms up, reads one job from its standard input, answers with frames on its
// standard output and is then killed. Its standard error carries nothing but
// the Go runtime's crash report. It exits when its standard input closes,
// which is how it dies with its parent on every system.
//
// A [Binary] is a compiled program that is run under the same limits, and a
// [Tool] is the compiler that makes it. Package guest runs inside a worker or a Binary.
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
// A worker built with -race must not report the races of the program that it runs.
func guestEnvironment() []string {
	return []string{fmt.Sprint("GOMAXPROCS=", min(2, runtime.NumCPU())), "MALLOC_ARENA_MAX=1", "GORACE=report_bugs=0"}
}

// Limits bound one job.
type Limits struct {
	Time time.Duration
	// Memory is in bytes, on top of what an idle worker holds.
	Memory int64
	// Output is in bytes, for stdout and stderr together.
	Output int
}

// A Status says why a job stopped.
type Status int

const (
	Finished Status = iota
	TimeLimit
	MemoryLimit
	StackOverflow
	OutputLimit
	// Crashed is an error that Go cannot recover from, such as concurrent map writes.
	Crashed
)

// A Result is what a process did, and why it stopped.
type Result struct {
	Status         Status
	Stdout, Stderr []byte
	// Turns has how many bytes went to stdout, then to stderr, then to stdout, and so on.
	Turns []int
	// Answer is what the handler of a Finished job returned.
	Answer []byte
	// Note is the handler's last note.
	Note string
	// Attachment is what the handler attached, however the job ended.
	Attachment []byte
	// FatalError is the runtime's own line, when Status is Crashed.
	FatalError string
	Elapsed    time.Duration
}

// AddOutput adds p to one of the result's streams, and reports whether it all fit.
func (r *Result) AddOutput(stream *[]byte, p []byte, limit int) bool {
	room := limit - len(r.Stdout) - len(r.Stderr)
	kept := p[:min(len(p), room)]
	*stream = append(*stream, kept...)
	if stream == &r.Stdout {
		r.countTurn(0, len(kept))
	} else {
		r.countTurn(1, len(kept))
	}
	return len(p) <= room
}

// maxTurns bounds the pieces that a page has to draw.
const maxTurns = 20_000

// countTurn adds to Turns a write to stdout, which is stream 0, or to stderr, 1.
func (r *Result) countTurn(stream, size int) {
	if size == 0 || len(r.Turns) >= maxTurns {
		return
	}
	for len(r.Turns) == 0 || (len(r.Turns)-1)%2 != stream {
		r.Turns = append(r.Turns, 0)
	}
	r.Turns[len(r.Turns)-1] += size
}
