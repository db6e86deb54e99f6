package trace

import (
	"container/list"
	"go/token"
	"go/types"
	"reflect"
	"strconv"
	"sync"
	"time"
	"unsafe"

	"github.com/mazebook/mazebook/lessons/run/internal/lower"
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
	at    *site
	depth int

	shapes    map[shapeKey]*shape
	variables map[variableKey]int
	memory
	holders  map[unsafe.Pointer]*holder
	loans    []loan
	followed map[unsafe.Pointer]bool
	lists    map[*list.List]*listState
}

// A site is one place in the program that reports events.
type site struct {
	lower.Event
	function string
	line     int // index in the encoder's lines, or -1
	name     int // index in the encoder's names
	// object is what the site last wrote, at objectDepth.
	object, objectDepth int
}

// NewRecorder returns a Recorder for one run.
func NewRecorder(config Config) *Recorder {
	return &Recorder{
		config: config, began: time.Now(), encoder: newEncoder(), memory: memory{pages: map[uintptr][]*region{}},
		shapes: map[shapeKey]*shape{}, variables: map[variableKey]int{}, holders: map[unsafe.Pointer]*holder{},
		followed: map[unsafe.Pointer]bool{}, lists: map[*list.List]*listState{},
	}
}

// Function returns the host function for a lower.OpTrace. The import's type is
// erased by erase, and unbox opens the contents of an interface.
func (r *Recorder) Function(imp *lower.Import, erase func(types.Type) reflect.Type, unbox func(any) (reflect.Value, types.Type)) any {
	s := &site{Event: *imp.Event, function: imp.Function, line: -1, name: r.nameIndex(imp.Event.Name)}
	if cell, line := r.config.Place(imp.Pos); line > 0 {
		s.line = r.lineIndex(cell, line)
	}
	var operand *shape
	if imp.Type != nil {
		operand = r.shapeOf(erase(imp.Type), imp.Type)
	}
	switch s.Kind {
	case lower.LineEvent:
		return func(depth int) bool { return r.record(s, depth, func() {}) }
	case lower.IntEvent:
		return func(depth, value int) bool {
			return r.record(s, depth, func() {
				object, op := r.variable(s.Name, operand)
				r.value = strconv.AppendInt(r.value[:0], int64(value), 10)
				r.emit(object, op, nil)
			})
		}
	}
	return func(depth int, x any) bool {
		return r.record(s, depth, func() {
			switch s.Kind {
			case lower.WriteEvent:
				r.wrote(reflect.ValueOf(x).Elem(), operand, s.Name, true)
			case lower.MaybeEvent:
				r.maybeWrote(reflect.ValueOf(x), operand, unbox)
			case lower.HeadEvent:
				r.readHead(reflect.ValueOf(x).UnsafePointer())
			case lower.ListEvent:
				r.listChanged(x.(*list.List), imp.Text, unbox)
			}
		})
	}
}

// record handles one event, and reports whether more are wanted.
func (r *Recorder) record(s *site, depth int, handle func()) (more bool) {
	r.lock.Lock()
	defer func() {
		// Goroutines that race can tear a value. That ends the trace, not the program.
		if failed := recover() != nil; !r.done && (failed || r.isFull() || r.isLate()) {
			r.deliver(true)
		}
		more = !r.done
		r.lock.Unlock()
	}()
	if !r.done {
		r.at, r.depth = s, depth
		if s.line >= 0 {
			r.step(s.line, depth)
		}
		r.settleLoans()
		handle()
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
	if catchUp {
		r.record(&site{line: -1}, r.depth, r.refreshAll)
	}
	r.lock.Lock()
	defer r.lock.Unlock()
	if !r.done {
		r.deliver(false)
	}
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
