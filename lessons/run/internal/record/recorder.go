// Package record turns what a running program reports into a trace.
//
// Package lower reports each write by its address, and a Recorder in the worker
// works out which array, queue or variable that is. So aliases need no analysis
// and names decide nothing.
package record

import (
	"container/list"
	"go/token"
	"go/types"
	"reflect"
	"sync"
	"time"
	"unsafe"
	"weak"

	"github.com/mazebook/mazebook/lessons/internal/trace"
)

// A trace ends at the first of these limits.
const (
	maxEvents = 1_200_000 // steps and writes
	maxHeld   = 32 << 20  // of the program's arrays, each of which is also copied
	maxDepth  = 30_000
)

// Config connects a Recorder to its run.
type Config struct {
	// Place returns the cell and line of a position, or line 0.
	Place func(token.Pos) (cell string, line int)
	// Deliver is given the encoded trace once: when it is full, or by Finish.
	Deliver func([]byte)
	// Within, if set, ends the trace after that long, for an engine so slow
	// that the run could be stopped before the trace is full.
	Within time.Duration
}

// A Program tells a Recorder how to read a program's values.
type Program struct {
	// Erase returns the type that stands for one of the reader's.
	Erase func(types.Type) reflect.Type
	// Unbox opens the contents of an interface.
	Unbox func(any) (reflect.Value, types.Type)
	// Concurrent means that it may have several goroutines.
	Concurrent bool
}

// A Recorder turns a program's events into an encoded trace.
type Recorder struct {
	config  Config
	program Program
	lock    sync.Mutex
	done    bool
	began   time.Time
	events  int
	trace.Encoder
	// value is the JSON for the next write.
	value []byte

	// at and depth are those of the event at hand.
	at    *Site
	depth int

	shapes    map[shapeKey]*shape
	variables map[variableKey]int
	memory
	holders  map[unsafe.Pointer]*holder
	loans    []loan
	followed map[unsafe.Pointer]bool
	lists    map[*list.List]*listState
	maps     map[weak.Pointer[byte]]*mapState
}

// NewRecorder returns a Recorder for one run.
func NewRecorder(config Config, program Program) *Recorder {
	return &Recorder{
		config: config, program: program, began: time.Now(), Encoder: trace.NewEncoder(), memory: memory{pages: map[uintptr][]*region{}},
		shapes: map[shapeKey]*shape{}, variables: map[variableKey]int{}, holders: map[unsafe.Pointer]*holder{},
		followed: map[unsafe.Pointer]bool{}, lists: map[*list.List]*listState{}, maps: map[weak.Pointer[byte]]*mapState{},
	}
}

// begin starts an event.
func (r *Recorder) begin(s *Site, depth int) {
	r.at, r.depth = s, depth
	if s.line >= 0 {
		r.Step(s.line, depth)
	}
	if len(r.loans) > 0 {
		r.settleLoans()
	}
}

func (r *Recorder) end() {
	if r.isFull() || r.isLate() {
		r.deliver(true)
	}
}

// guarded does work that goroutines may race with, and reports whether the
// trace goes on. A race can tear a value, which ends the trace and not the program.
func (r *Recorder) guarded(work func()) (more bool) {
	r.lock.Lock()
	defer func() {
		if recover() != nil && !r.done {
			r.deliver(true)
		}
		more = !r.done
		r.lock.Unlock()
	}()
	if !r.done {
		work()
	}
	return
}

func (r *Recorder) isFull() bool {
	return r.Overflowed() || r.Events() > maxEvents || r.held > maxHeld || r.depth > maxDepth
}

// isLate reads the clock only now and then, since that is slow in a browser.
func (r *Recorder) isLate() bool {
	r.events++
	return r.config.Within > 0 && r.events%1024 == 0 && time.Since(r.began) > r.config.Within
}

// Finish delivers the trace. It first looks for changes that no event told of,
// unless other goroutines may still be running.
func (r *Recorder) Finish(truncated bool) {
	r.guarded(func() {
		if !r.program.Concurrent {
			r.begin(&Site{line: -1}, r.depth)
			r.refreshAll()
		}
		r.deliver(truncated || r.isFull())
	})
}

func (r *Recorder) deliver(truncated bool) {
	r.done = true
	r.config.Deliver(r.Encode(truncated))
	r.Encoder, r.memory, r.holders, r.loans, r.followed, r.lists, r.maps = trace.Encoder{}, memory{}, nil, nil, nil, nil, nil
}

// emit records a write of r.value, under the name at hand or else the object's own.
func (r *Recorder) emit(object int, op trace.Op, index []int) {
	name := r.at.name
	if r.at.Name == "" || op == trace.New {
		name = r.NameIndex(r.Objects[object-1].Name)
	}
	r.Write(object, op, name, index, r.value)
}
