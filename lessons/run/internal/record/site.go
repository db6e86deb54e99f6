package record

import (
	"container/list"
	"reflect"

	"github.com/mazebook/mazebook/lessons/internal/trace"
	"github.com/mazebook/mazebook/lessons/run/internal/lower"
)

// A Site is one place in the program that reports events.
type Site struct {
	lower.Event
	recorder *Recorder
	function string
	operand  *shape
	method   string // of a ListEvent
	line     int    // index in the encoder's lines, or -1
	name     int    // index in the encoder's names
	// object is what the site last wrote, at objectDepth.
	object, objectDepth int
}

// NewSite returns the site of a lower.OpTrace.
func (r *Recorder) NewSite(imp *lower.Import) *Site {
	s := &Site{Event: *imp.Event, recorder: r, function: imp.Function, method: imp.Text, line: -1, name: r.NameIndex(imp.Event.Name)}
	if cell, line := r.config.Place(imp.Pos); line > 0 {
		s.line = r.LineIndex(cell, line)
	}
	if imp.Type != nil {
		s.operand = r.shapeOf(r.program.Erase(imp.Type), imp.Type)
	}
	return s
}

// Function returns what a program calls from any goroutine to report an event.
func (s *Site) Function() any {
	r := s.recorder
	if s.Kind == lower.EntryEvent {
		return func(depth int, m, key any) bool {
			return r.guarded(func() {
				r.begin(s, depth)
				r.entryChanged(reflect.ValueOf(m), reflect.ValueOf(key))
				r.end()
			})
		}
	}
	return func(depth int, operand any) bool {
		return r.guarded(func() { s.Report(depth, reflect.ValueOf(operand)) })
	}
}

// Report records an event of a program that has one goroutine, and reports
// whether more are wanted. If not, it must not be called again.
func (s *Site) Report(depth int, operand reflect.Value) bool {
	r := s.recorder
	r.begin(s, depth)
	switch s.Kind {
	case lower.IntEvent:
		object, op := r.variable(s.Name, s.operand)
		r.value = trace.AppendInt(r.value[:0], int(operand.Int()))
		r.emit(object, op, nil)
	case lower.WriteEvent:
		r.wrote(operand.UnsafePointer(), s.operand, s.Name, true)
		if s.Shift { // the slice may be a view of another object
			r.maybeWrote(operand.Elem(), s.operand)
		}
	case lower.MaybeEvent:
		r.maybeWrote(operand, s.operand)
	case lower.HeadEvent:
		r.readHead(operand.UnsafePointer())
	case lower.ListEvent:
		r.listChanged(operand.Interface().(*list.List), s.method)
	}
	r.end()
	return !r.done
}
