package record

import (
	"reflect"
	"slices"
	"unsafe"
	"weak"

	"github.com/mazebook/mazebook/lessons/internal/trace"
)

// A mapState is what the trace last said of a map, which it shows as a list of
// [key, value] entries. A deleted entry is null, and its key keeps the slot.
type mapState struct {
	// identity is weak, as a map may have room for far more than it holds.
	identity weak.Pointer[byte]
	shape    *shape
	// object is 0 for a map that is only inside items.
	object int
	inside []*item
	slots  map[any]int
	// items has the entries whose values have parts, by slot.
	items map[int]*item
}

// slotBytes is about what a mapState spends on a key.
const slotBytes = 64

func (r *Recorder) stateOf(m unsafe.Pointer) *mapState {
	// Another map may have taken the address of one that is gone.
	if state := r.maps[uintptr(m)]; state != nil && m != nil && unsafe.Pointer(state.identity.Value()) == m {
		return state
	}
	return nil
}

func (r *Recorder) newState(m unsafe.Pointer, s *shape) *mapState {
	state := &mapState{identity: weak.Make((*byte)(m)), shape: s}
	r.maps[uintptr(m)], r.held = state, r.held+regionBytes
	return state
}

// mapAssigned records the map in a variable, unless that is known already.
func (r *Recorder) mapAssigned(variable unsafe.Pointer, s *shape, name string) {
	m := pointerAt(variable)
	switch state := r.stateOf(m); {
	case !s.shown:
	case m == nil:
		r.refer(name, 0)
	case state != nil:
		r.refer(name, state.object)
	default:
		r.newState(m, s).object = r.newObject(name, s)
		r.mapChanged(s.at(variable))
	}
}

// mapInside notes that the map at an address is a part of an item.
func (r *Recorder) mapInside(it *item, s *shape, variable unsafe.Pointer) {
	m := pointerAt(variable)
	if m == nil {
		return
	}
	state := r.stateOf(m)
	if state == nil {
		state = r.newState(m, s)
	}
	state.inside = append(slices.DeleteFunc(state.inside, func(old *item) bool { return old == it || old.retired }), it)
	if s.elem.reaches && s.at(variable).Len() <= longestInside {
		for _, value := range s.at(variable).Seq2() {
			r.addParts(it, s.elem, addressOf(value), false)
		}
	}
}

func (r *Recorder) restateAround(state *mapState) {
	for _, it := range slices.Clone(state.inside) {
		if it.isCurrent() {
			r.restate(it, true)
		}
	}
}

// mapChanged records all of a map anew.
func (r *Recorder) mapChanged(m reflect.Value) {
	state := r.stateOf(m.UnsafePointer())
	if state == nil {
		return
	}
	r.restateAround(state)
	if r.held += m.Len() * slotBytes; state.object == 0 || r.isFull() {
		return
	}
	keys := r.putMap(state.shape, m, anyLength)
	r.emit(state.object, trace.New, nil)
	for _, it := range state.items {
		it.retire()
	}
	state.slots, state.items = map[any]int{}, map[int]*item{}
	for slot, key := range keys {
		state.slots[key.Interface()] = slot
		r.adoptEntry(state, slot, key, m.MapIndex(key))
	}
}

// entryChanged records that a key has just been written or deleted.
func (r *Recorder) entryChanged(m, key reflect.Value) {
	if state := r.stateOf(m.UnsafePointer()); state != nil {
		if state.object != 0 {
			r.setEntry(state, m, key)
		}
		r.restateAround(state)
	}
}

func (r *Recorder) setEntry(state *mapState, m, key reflect.Value) {
	value, held := m.MapIndex(key), key.Interface()
	slot, isKnown := state.slots[held]
	switch {
	case value.IsValid():
		r.putEntry(state.shape, addressOf(key), addressOf(value))
	case isKnown:
		r.text("null")
	default:
		return
	}
	if isKnown {
		r.emit(state.object, trace.Set, []int{slot})
	} else {
		slot = len(state.slots)
		state.slots[held], r.held = slot, r.held+slotBytes
		r.emit(state.object, trace.Push, nil)
	}
	r.adoptEntry(state, slot, reflect.ValueOf(held), value)
}

func (r *Recorder) adoptEntry(state *mapState, slot int, key, value reflect.Value) {
	if s := state.shape.elem; s.reaches {
		state.items[slot].retire()
		state.items[slot] = &item{object: state.object, shape: s, slot: slot, entries: state, key: key}
		if value.IsValid() {
			r.addParts(state.items[slot], s, addressOf(value), true)
		}
	}
}
