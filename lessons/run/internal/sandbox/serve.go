package sandbox

import (
	"io"
	"math"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/mazebook/mazebook/lessons/run/internal/sandbox/guest"
)

// IsWorker reports whether this process was started by a Pool with that flag.
// The argument after it is the memory limit.
func IsWorker(flag string) bool { return len(os.Args) == 3 && os.Args[1] == flag }

// A Service is what a worker does.
type Service struct {
	// Warm does ahead of time the work that every job needs.
	Warm func()
	// WarmMore makes the job quicker at some cost, so it is called only in a
	// worker that is kept waiting.
	WarmMore func()
	// Handle does one job, under the limits.
	Handle func(job []byte, s *Session) (answer []byte)
}

// idleAfter is how long a worker waits for a job before it calls WarmMore.
const idleAfter = 60 * time.Millisecond

// Serve is the whole life of a worker and never returns.
func Serve(service Service) {
	signal.Ignore(os.Interrupt) // on macOS Ctrl-C reaches the whole group; the parent decides
	os.Clearenv()
	debug.SetGCPercent(400) // a small job ends before the first collection
	service.Warm()
	s := &Session{}
	if err := confineWorker(); err != nil {
		s.send(refusedFrame, []byte("confining itself: "+err.Error()))
		os.Exit(1)
	}

	jobs := make(chan []byte, 1)
	// Serve may be called from an init, whose goroutine is tied to one thread.
	go func() {
		var job []byte
		select {
		case job = <-jobs:
		case <-time.After(idleAfter):
			service.WarmMore()
			job = <-jobs
		}
		s.send(startedFrame, nil)
		go s.watchLength(time.Now(), processorTime())
		s.send(answerFrame, service.Handle(job, s))
	}()
	jobs <- receive()
	receive() // nothing more comes, so this exits when the parent does
	os.Exit(1)
}

// watchLength tells the parent when the job proves long. It goes by processor
// time first, so that short jobs on a busy machine do not look long.
func (s *Session) watchLength(began time.Time, spent time.Duration) {
	const computing, waiting = 20 * time.Millisecond, time.Second
	for left := computing; left > 0 && time.Since(began) < waiting; left = computing - (processorTime() - spent) {
		time.Sleep(max(left, computing/10))
	}
	s.send(longFrame, nil)
}

func receive() []byte {
	_, payload, err := readFrame(os.Stdin, math.MaxUint32)
	if err != nil {
		os.Exit(0)
	}
	return payload
}

// A Session sends a job's output and notes to the parent. It is safe for concurrent use.
type Session struct {
	mu     sync.Mutex
	frames frameWriter
}

// Stdout returns the job's standard output. Nothing is held back, so whatever
// was written survives any end of the worker.
func (s *Session) Stdout() io.Writer { return stream{s, stdoutFrame} }

// Stderr is like Stdout.
func (s *Session) Stderr() io.Writer { return stream{s, stderrFrame} }

// Note sends the parent a text to use if the job does not finish.
func (s *Session) Note(note string) { s.send(noteFrame, []byte(note)) }

// Attach hands the parent a part of the answer ahead of the rest.
func (s *Session) Attach(data []byte) { s.send(attachmentFrame, data) }

// Restart drops the output so far and starts the clock again, with a longer
// limit. Only its first call counts.
func (s *Session) Restart() { s.send(restartFrame, nil) }

func (s *Session) send(kind frameKind, payload []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.frames.write(os.Stdout, kind, payload) != nil {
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

// confineWorker is guest.Enter for a worker, which may link cgo.
func confineWorker() error {
	memory, err := strconv.ParseInt(os.Args[2], 10, 64)
	if err != nil {
		return err
	}
	startThreads()
	if err := guest.LimitMemory(memory, 0); err != nil {
		return err
	}
	if err := landlockWorker(); err != nil {
		return err
	}
	return guest.Seccomp()
}
