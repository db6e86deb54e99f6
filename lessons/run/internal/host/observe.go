package host

import (
	"bufio"
	"container/list"
	"errors"
	"go/token"
	"io"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mazebook/mazebook/lessons/run/internal/lower"
)

// observations are what a run shows of three common mistakes, for hints.
type observations struct {
	observing   sync.Mutex
	inputRanOut token.Pos
	// writers and queues hold the latest one made at each place.
	writers map[token.Pos]*bufio.Writer
	queues  map[token.Pos]*queue
}

type queue struct {
	length             func() int
	limit, last, grown int
}

// observer returns what to do after a library call, or nil.
func (m *Machine) observer(imp *lower.Import, name string) func(in, out []reflect.Value) {
	ranOut := func(ended bool) {
		m.observing.Lock()
		defer m.observing.Unlock()
		if ended && !m.inputRanOut.IsValid() {
			m.inputRanOut = imp.Pos
		}
	}
	// A program that checks the results handles the end of its input, and needs no hint.
	ignored := !slices.Contains(imp.Call.Used, true)
	switch {
	case ignored && (strings.HasPrefix(name, "fmt.Scan") || strings.HasPrefix(name, "fmt.Fscan")):
		return func(_, out []reflect.Value) {
			err, _ := out[1].Interface().(error)
			ranOut(errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF))
		}
	case ignored && name == "(*bufio.Scanner).Scan":
		return func(in, out []reflect.Value) {
			ranOut(!out[0].Bool() && in[0].Interface().(*bufio.Scanner).Err() == nil)
		}
	case name == "(*bufio.Reader).ReadString" && !imp.Call.Used[1]:
		return func(_, out []reflect.Value) { ranOut(out[0].Len() == 0) }
	case name == "bufio.NewWriter" || name == "bufio.NewWriterSize":
		return func(in, out []reflect.Value) {
			m.observing.Lock()
			defer m.observing.Unlock()
			if in[0].Interface() == any(m.stdout) {
				m.writers[imp.Pos] = out[0].Interface().(*bufio.Writer)
			}
		}
	case name == "container/list.New":
		return func(_, out []reflect.Value) {
			m.watchQueue(imp.Pos, lower.LongQueue, out[0].Interface().(*list.List).Len)
		}
	}
	return nil
}

func (m *Machine) hints() (inputRanOut, unflushed token.Pos) {
	m.observing.Lock()
	defer m.observing.Unlock()
	for pos, writer := range m.writers {
		if writer.Buffered() > 0 {
			unflushed = max(unflushed, pos)
		}
	}
	return m.inputRanOut, unflushed
}

func (m *Machine) watchQueue(pos token.Pos, limit int, length func() int) {
	if m.config.QueueGrowing == nil {
		return
	}
	m.observing.Lock()
	defer m.observing.Unlock()
	if len(m.queues) == 0 {
		go m.sampleQueues()
	}
	m.queues[pos] = &queue{length: length, limit: limit}
}

// sampleQueues reads lengths while the program changes them. That is a race,
// but over one word, and it costs the program nothing.
func (m *Machine) sampleQueues() {
	const interval, samples = 100 * time.Millisecond, 3
	reported := token.NoPos
	for time.Sleep(interval); !m.hasEnded(); time.Sleep(interval) {
		growing := token.NoPos
		m.observing.Lock()
		for pos, q := range m.queues {
			switch length := q.length(); {
			case length > q.last:
				q.last, q.grown = length, q.grown+1
			case length < q.last:
				q.last, q.grown = length, 0
			}
			if q.grown >= samples && q.last > q.limit {
				growing = max(growing, pos)
			}
		}
		m.observing.Unlock()
		if growing != reported {
			reported = growing
			m.config.QueueGrowing(growing)
		}
	}
}

// watchRecursion reads the program's counts as sampleQueues reads its lengths.
func (m *Machine) watchRecursion(variables map[string]reflect.Value) {
	if m.config.Recursing == nil {
		return
	}
	m.config.Recursing(func() (deepest token.Pos) {
		most := int64(100) // fewer do not make a stack deep
		for site, pos := range m.program.Recursions {
			if pending := variables[lower.PendingName(site)].Int(); pending > most {
				deepest, most = pos, pending
			}
		}
		return deepest
	})
}
