package record

import (
	"bytes"
	"container/list"
	"reflect"
	"unsafe"

	"github.com/mazebook/mazebook/lessons/internal/trace"
)

// newList returns an empty list that no array or slice holds.
func (r *Recorder) newList(name, typeName string) int {
	object := r.newObject(name, &shape{name: typeName})
	r.Objects[object-1].Kind = trace.List
	r.text("[]")
	r.emit(object, trace.New, nil)
	return object
}

// A listState is what the trace last said of a container/list.
type listState struct {
	object      int
	length      int
	front, back *list.Element
	// fromBack says which end was last looked at, for removing an only element.
	fromBack bool
}

func (r *Recorder) putElement(e *list.Element) {
	if s, value := r.unbox(e.Value); s != nil {
		r.put(s, value, longestInside)
	} else {
		r.text("null")
	}
}

func (r *Recorder) putElements(l *list.List) {
	r.text("[")
	for e := l.Front(); e != nil; e = e.Next() {
		r.separate()
		r.putElement(e)
	}
	r.text("]")
}

func (r *Recorder) listChanged(l *list.List, method string) {
	state := r.lists[l]
	if state == nil {
		state = &listState{object: r.newList(r.at.Name, "*list.List")}
		r.lists[l] = state
	}
	op, item := trace.New, (*list.Element)(nil)
	switch grown := l.Len() - state.length; {
	case method == "Front" || method == "Back":
		if state.fromBack = method == "Back"; grown != 0 {
			break
		} else if state.fromBack && l.Len() > 0 {
			r.read(state.object, -1, []int{l.Len() - 1})
		} else if l.Len() > 0 {
			r.read(state.object, -1, []int{0})
		}
		return
	case grown == 1 && l.Back().Prev() == state.back && method != "PushFront":
		op, item = trace.Push, l.Back()
	case grown == 1 && l.Front().Next() == state.front:
		op, item = trace.PushFront, l.Front()
	case grown == -1 && l.Back() != state.back && (l.Len() > 0 || state.fromBack):
		op, item = trace.PopBack, state.back
	case grown == -1 && l.Front() != state.front:
		op, item = trace.PopFront, state.front
	}
	if op == trace.PopBack || op == trace.PopFront {
		r.popped(state.object, op)
	}
	if item != nil {
		r.putElement(item)
	} else {
		r.putElements(l)
	}
	if r.emit(state.object, op, nil); op == trace.PushFront {
		r.putElements(l)
		r.emitRestated(state.object)
	}
	state.length, state.front, state.back = l.Len(), l.Front(), l.Back()
}

// A channelState has the JSON of what waits in a buffered channel.
type channelState struct {
	object  int
	waiting []writer
}

// channelUsed takes a channel and the address of what it was offered, or nil.
func (r *Recorder) channelUsed(channel reflect.Value, offered unsafe.Pointer) {
	s, state := r.at.operand, r.channels[channel.UnsafePointer()]
	if state == nil {
		if offered == nil || channel.Len() != 1 || !s.elem.shown || r.at.Name == "" {
			return
		}
		state = &channelState{object: r.newList(r.at.Name, s.name)}
		r.channels[channel.UnsafePointer()], r.held = state, r.held+channel.Cap()*int(s.elem.size)
	}
	switch {
	case channel.Len() > len(state.waiting) && offered != nil:
		r.put(s.elem, offered, longestInside)
		state.waiting = append(state.waiting, writer{value: bytes.Clone(r.value), spared: r.spared})
		r.emit(state.object, trace.Push, nil)
	case channel.Len() < len(state.waiting):
		r.writer, state.waiting = state.waiting[0], state.waiting[1:]
		r.popped(state.object, trace.PopFront)
		r.emit(state.object, trace.PopFront, nil)
	}
}
