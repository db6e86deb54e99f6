package sandbox

import (
	"encoding/binary"
	"io"
	"math"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
)

// workerFlag marks a worker. It is an argument because the environment is empty.
const workerFlag = "-mazebook-sandbox-worker"

// IsWorker reports whether this process was started by a Pool.
func IsWorker() bool { return len(os.Args) == 2 && os.Args[1] == workerFlag }

// Serve is the whole life of a worker and never returns. It calls warm while
// no one is waiting, then handle, under the limits, for one job.
func Serve(warm func(), handle func(job []byte, s *Session) (report []byte)) {
	signal.Ignore(os.Interrupt) // Ctrl-C reaches the whole group; the parent decides
	runtime.GOMAXPROCS(min(2, runtime.NumCPU()))
	debug.SetGCPercent(200)
	prepareLimits()
	warm()

	memory, job := int64(binary.LittleEndian.Uint64(receive())), receive()
	s := &Session{}
	// Stacks grow by doubling and the old one is held during the copy.
	debug.SetMaxStack(int(min(memory/4, math.MaxInt32)))
	// Collect hard before the limit, so that garbage does not count against it.
	debug.SetMemoryLimit(memory / 4 * 3)
	if err := limitMemory(memory); err != nil {
		s.send(refusedFrame, []byte("limiting memory: "+err.Error()))
		os.Exit(1)
	}
	s.send(startedFrame, nil)
	// Serve is called from an init, whose goroutine is tied to one thread.
	go func() {
		s.send(reportFrame, handle(job, s))
		os.Exit(0)
	}()
	receive() // nothing more comes, so this exits when the parent does
	os.Exit(1)
}

func receive() []byte {
	_, payload, err := readFrame(os.Stdin, math.MaxUint32)
	if err != nil {
		os.Exit(0)
	}
	return payload
}

// A Session is a job's line to the parent. It is safe for concurrent use.
type Session struct {
	mu     sync.Mutex
	buffer []byte
}

// Stdout returns the job's standard output. Nothing is held back, so whatever
// was written survives any end of the worker.
func (s *Session) Stdout() io.Writer { return stream{s, stdoutFrame} }

// Stderr is like Stdout.
func (s *Session) Stderr() io.Writer { return stream{s, stderrFrame} }

// Note leaves a word for the parent in case the job does not finish.
func (s *Session) Note(note string) { s.send(noteFrame, []byte(note)) }

// Attach hands the parent a part of the answer ahead of the rest.
func (s *Session) Attach(data []byte) { s.send(attachmentFrame, data) }

// Restart drops the output so far and starts the clock again, with a longer
// limit. Only its first call counts.
func (s *Session) Restart() { s.send(restartFrame, nil) }

func (s *Session) send(kind frameKind, payload []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.buffer = appendFrame(s.buffer[:0], kind, payload)
	if _, err := os.Stdout.Write(s.buffer); err != nil {
		os.Exit(1) // the parent is gone
	}
}

type stream struct {
	session *Session
	kind    frameKind
}

func (w stream) Write(p []byte) (int, error) {
	for part := range slices.Chunk(p, 32<<10) {
		w.session.send(w.kind, part)
	}
	return len(p), nil
}
