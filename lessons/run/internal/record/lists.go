package record

import (
	"container/list"

	"github.com/mazebook/mazebook/lessons/internal/trace"
)

// A listState is what the trace last said of a container/list.
type listState struct {
	object      int
	length      int
	front, back *list.Element
	// fromBack says which end was last looked at, for removing an only element.
	fromBack bool
}

func (r *Recorder) listChanged(l *list.List, method string) {
	appendItem := func(out []byte, e *list.Element) []byte {
		v, source := r.program.Unbox(e.Value)
		if !v.IsValid() {
			return append(out, "null"...)
		}
		return r.shapeOf(v.Type(), source).appendCopy(out, v)
	}
	state := r.lists[l]
	if state == nil {
		state = &listState{object: r.newObject(r.at.Name, &shape{name: "*list.List"})}
		r.Objects[state.object-1].Kind, r.lists[l] = trace.List, state
		r.value = append(r.value[:0], "[]"...)
		r.emit(state.object, trace.New, nil)
	}
	op, item := trace.New, (*list.Element)(nil)
	switch grown := l.Len() - state.length; {
	case method == "Front" || method == "Back":
		state.fromBack = method == "Back"
		if grown == 0 {
			return
		}
	case grown == 1 && l.Back().Prev() == state.back:
		op, item = trace.Push, l.Back()
	case grown == -1 && l.Back() != state.back && (l.Len() > 0 || state.fromBack):
		op, item = trace.PopBack, state.back
	case grown == -1 && l.Front() != state.front:
		op, item = trace.PopFront, state.front
	}
	if op == trace.PopBack || op == trace.PopFront {
		r.popped(state.object, op)
	}
	if item != nil {
		r.value = appendItem(r.value[:0], item)
	} else {
		r.value = append(r.value[:0], '[')
		for e := l.Front(); e != nil; e = e.Next() {
			r.value = appendItem(trace.Separate(r.value), e)
		}
		r.value = append(r.value, ']')
	}
	r.emit(state.object, op, nil)
	state.length, state.front, state.back = l.Len(), l.Front(), l.Back()
}
