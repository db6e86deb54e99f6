package record

import (
	"bytes"
	"cmp"
	"reflect"
	"slices"
	"unsafe"
	"weak"

	"github.com/mazebook/mazebook/lessons/internal/trace"
)

// A mapState is what the trace last said of a map, which it shows as a list of
// [key, value] entries. A deleted entry is null, and its key keeps the slot.
type mapState struct {
	object int
	shape  *shape
	slots  map[any]int
}

// mapIdentity is weak, as a map may have room for far more than it holds.
func mapIdentity(m reflect.Value) weak.Pointer[byte] { return weak.Make((*byte)(m.UnsafePointer())) }

// slotBytes is about what a mapState spends on a key.
const slotBytes = 64

// mapAssigned records the map in a variable, unless that is known already.
func (r *Recorder) mapAssigned(variable unsafe.Pointer, s *shape, name string) {
	m := reflect.NewAt(s.erased, variable).Elem()
	// To read a map that another goroutine is writing is a fatal error.
	if r.program.Concurrent || m.IsNil() || r.maps[mapIdentity(m)] != nil {
		return
	}
	r.maps[mapIdentity(m)] = &mapState{object: r.newObject(name, s), shape: s}
	r.mapChanged(m)
}

// mapChanged records all of a map anew.
func (r *Recorder) mapChanged(m reflect.Value) {
	state := r.maps[mapIdentity(m)]
	if state == nil {
		return
	}
	if r.held += m.Len() * slotBytes; r.isFull() {
		return
	}
	type entry struct {
		key           any
		order, asJSON []byte
	}
	var entries []entry
	for key, value := range m.Seq2() {
		entries = append(entries, entry{key.Interface(), state.shape.key.appendCopy(nil, key), state.shape.appendEntry(nil, key, value)})
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(len(a.order), len(b.order)), bytes.Compare(a.order, b.order))
	})
	state.slots, r.value = map[any]int{}, append(r.value[:0], '[')
	for slot, e := range entries {
		state.slots[e.key], r.value = slot, append(trace.Separate(r.value), e.asJSON...)
	}
	r.value = append(r.value, ']')
	r.emit(state.object, trace.New, nil)
}

// entryChanged records that a key has just been written or deleted.
func (r *Recorder) entryChanged(m, key reflect.Value) {
	state := r.maps[mapIdentity(m)]
	if state == nil {
		return
	}
	value := m.MapIndex(key)
	slot, isKnown := state.slots[key.Interface()]
	if value.IsValid() {
		r.value = state.shape.appendEntry(r.value[:0], key, value)
	} else {
		r.value = append(r.value[:0], "null"...)
	}
	if isKnown {
		r.emit(state.object, trace.Set, []int{slot})
	} else if value.IsValid() {
		state.slots[key.Interface()], r.held = len(state.slots), r.held+slotBytes
		r.emit(state.object, trace.Push, nil)
	}
}

func (s *shape) appendEntry(out []byte, key, value reflect.Value) []byte {
	out = s.key.appendCopy(append(out, '['), key)
	return append(s.elem.appendCopy(append(out, ','), value), ']')
}
