// Package host is the run-time system of a lowered program: the compiled half
// that yaegi calls for everything it cannot be trusted with.
//
// It builds the program's types (types.go), holds values in interfaces
// (interfaces.go), carries out defers and panics (panics.go), prints as fmt
// would (print.go) and passes values to and from the library (convert.go).
package host

import (
	"bufio"
	"bytes"
	"go/token"
	"io"
	"log"
	"reflect"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/mazebook/mazebook/lessons/run/internal/harness"
	"github.com/mazebook/mazebook/lessons/run/internal/host/os"
	"github.com/mazebook/mazebook/lessons/run/internal/lower"
	"github.com/mazebook/mazebook/lessons/run/internal/record"
)

// Config is all that a program can reach.
type Config struct {
	Stdin          []byte
	Stdout, Stderr io.Writer
	// QueueGrowing, which may be nil, is told which queue keeps growing.
	QueueGrowing func(declared token.Pos)
	// Recursing, which may be nil, is given a way to find the call that is most often on the stack.
	Recursing func(deepest func() token.Pos)
	// Trace is set for a program that was lowered to be traced.
	Trace *record.Config
	// Replaying and Show serve a program that imports package harness.
	Replaying func(cell string)
	Show      func(harness.Value)
}

// A Result is how a program ended.
type Result struct {
	ExitCode int
	// Crash is set if the program crashed.
	Crash *Crash
	// Refusal is set if it met something that cannot be run faithfully.
	Refusal *lower.Unsupported
	// Aborted means that a panic reached yaegi. In an unchecked program that is
	// how every panic ends; in a checked one it is a fault of the engine.
	Aborted bool
	// InputRanOut and Unflushed are places worth a hint, or NoPos.
	InputRanOut, Unflushed token.Pos
}

// A Machine runs one lowered program, once.
type Machine struct {
	program   *lower.Program
	config    Config
	functions []reflect.Value

	eraser
	dynamics              typeutil.Map
	jsonArray, jsonObject *dynamicType

	stdin, stdout, stderr *os.File
	logger                *log.Logger
	arguments             harness.Arguments
	// streams is held while a stream is used, so that nothing is written after the run ends.
	streams sync.Mutex
	ended   chan struct{}
	result  Result

	goroutines atomic.Int64
	// allocated counts the bytes of large arrays since the last forced collection.
	allocated atomic.Int64
	waits
	observations
	tracing
}

// New returns a machine for the program.
func New(program *lower.Program, config Config) *Machine {
	m := &Machine{program: program, config: config, ended: make(chan struct{})}
	m.eraser.init(program.ClosureSlots)
	m.writers, m.queues = map[token.Pos]*bufio.Writer{}, map[token.Pos]*queue{}
	m.stdin = os.NewFile("/dev/stdin", stream{m, bytes.NewReader(config.Stdin), nil}, nil)
	m.stdout = os.NewFile("/dev/stdout", nil, stream{m, nil, config.Stdout})
	m.stderr = os.NewFile("/dev/stderr", nil, stream{m, nil, config.Stderr})
	m.logger = log.New(m.stderr, "", log.LstdFlags)
	if config.Trace != nil {
		m.prepareTrace()
	}
	return m
}

// Run runs the program, whose functions and variables are given by name, until main
// returns or something ends it.
func (m *Machine) Run(functions map[string]reflect.Value) Result {
	m.tracing.connect(functions)
	m.watchRecursion(functions)
	for id := 0; functions[lower.FunctionName(id)].IsValid(); id++ {
		m.functions = append(m.functions, functions[lower.FunctionName(id)])
	}
	stopped := make(chan struct{})
	m.start(func(g *Goroutine) {
		defer close(stopped)
		for _, id := range []int{m.program.Init, m.program.Main} {
			if m.call(g, id, nil); g.Unwinding {
				m.crash(g.panic)
			}
		}
		m.exit(0)
	})
	<-m.ended
	if m.result.Aborted && !m.program.Concurrent {
		<-stopped // so that its stack is free for the next attempt
	}
	if m.recorder != nil && !m.result.Aborted {
		m.recorder.Finish(m.result.Refusal != nil)
	}
	return m.result
}

// Abort ends the run from a goroutine in which a panic has reached yaegi. Going
// on with that panic would cost the square of its depth.
func (m *Machine) Abort() {
	m.end(Result{Aborted: true})
	runtime.Goexit()
}

func (m *Machine) end(result Result) {
	m.streams.Lock()
	defer m.streams.Unlock()
	if !m.hasEnded() {
		result.InputRanOut, result.Unflushed = m.hints()
		m.result = result
		close(m.ended)
	}
}

func (m *Machine) hasEnded() bool {
	select {
	case <-m.ended:
		return true
	default:
		return false
	}
}

// stop ends the run and the calling goroutine.
func (m *Machine) stop(result Result) {
	m.end(result)
	runtime.Goexit()
}

func (m *Machine) exit(code int) { m.stop(Result{ExitCode: code & 0xff}) }

func (m *Machine) refuse(pos token.Pos, why *lower.Unsupported) {
	why.Pos = pos
	m.stop(Result{Refusal: why})
}

// A stream is safe for concurrent use, and is cut off when the run ends.
type stream struct {
	m      *Machine
	reader io.Reader
	writer io.Writer
}

func (s stream) Read(p []byte) (int, error) {
	s.m.streams.Lock()
	defer s.m.streams.Unlock()
	return s.reader.Read(p)
}

func (s stream) Write(p []byte) (int, error) {
	s.m.streams.Lock()
	defer s.m.streams.Unlock()
	if s.m.hasEnded() {
		return len(p), nil
	}
	return s.writer.Write(p)
}
