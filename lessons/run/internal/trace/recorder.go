package trace

import (
	"container/list"
	"go/token"
	"go/types"
	"reflect"
	"sync"
	"time"
	"unsafe"
)

// A trace ends at the first of these limits.
const (
	maxEvents = 1_200_000 // steps and writes
	maxBytes  = 24 << 20  // encoded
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

// A Recorder turns a program's events into an encoded trace.
type Recorder struct {
	config Config
	lock   sync.Mutex
	done   bool
	began  time.Time
	events int
	encoder

	// at and depth are those of the event at hand.
	at    *Site
	depth int

	// Unbox opens the contents of an interface. The host sets it.
	Unbox func(any) (reflect.Value, types.Type)

	shapes    map[shapeKey]*shape
	variables map[variableKey]int
	memory
	holders  map[unsafe.Pointer]*holder
	loans    []loan
	followed map[unsafe.Pointer]bool
	lists    map[*list.List]*listState
}

// NewRecorder returns a Recorder for one run.
func NewRecorder(config Config) *Recorder {
	return &Recorder{
		config: config, began: time.Now(), encoder: newEncoder(), memory: memory{pages: map[uintptr][]*region{}},
		shapes: map[shapeKey]*shape{}, variables: map[variableKey]int{}, holders: map[unsafe.Pointer]*holder{},
		followed: map[unsafe.Pointer]bool{}, lists: map[*list.List]*listState{},
	}
}

// begin starts an event.
func (r *Recorder) begin(s *Site, depth int) {
	r.at, r.depth = s, depth
	if s.line >= 0 {
		r.step(s.line, depth)
	}
	if len(r.loans) > 0 {
		r.settleLoans()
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
	return r.overflowed || r.steps+r.writes > maxEvents || r.held > maxHeld || r.depth > maxDepth
}

// isLate reads the clock only now and then, since that is slow in a browser.
func (r *Recorder) isLate() bool {
	r.events++
	return r.config.Within > 0 && r.events%1024 == 0 && time.Since(r.began) > r.config.Within
}

// Finish delivers the trace. With catchUp it first looks for changes that no
// event told of, which is only safe once the program has stopped.
func (r *Recorder) Finish(catchUp bool) {
	r.guarded(func() {
		if catchUp {
			r.begin(&Site{line: -1}, r.depth)
			r.refreshAll()
		}
		r.deliver(r.isFull())
	})
}

func (r *Recorder) deliver(truncated bool) {
	r.done = true
	r.config.Deliver(r.encode(truncated))
	r.encoder, r.memory, r.holders, r.loans, r.followed, r.lists = encoder{}, memory{}, nil, nil, nil, nil
}

// emit records a write of r.value, under the name at hand or else the object's own.
func (r *Recorder) emit(object int, op Op, index []int) {
	name := r.at.name
	if r.at.Name == "" || op == New {
		name = r.nameIndex(r.objects[object-1].Name)
	}
	r.write(object, op, name, index)
}
