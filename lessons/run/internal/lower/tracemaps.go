package lower

import (
	"go/types"

	"golang.org/x/tools/go/ssa"
)

// IsTracedMap reports whether t is a map whose keys and values a trace can show.
func IsTracedMap(t types.Type) bool {
	isPlain := func(t types.Type) bool {
		if array, ok := t.Underlying().(*types.Array); ok && array.Len() <= SmallArray {
			t = array.Elem()
		}
		return IsScalar(t)
	}
	// A NaN is a key that cannot be found again.
	isFloat := func(t types.Type) bool { return isBasic(t, types.IsFloat|types.IsComplex) }
	m, ok := t.Underlying().(*types.Map)
	return ok && isPlain(m.Key()) && isPlain(m.Elem()) && !holds(m.Key(), isFloat)
}

// traceEntryOf returns what reports the write or the deletion of a key. It
// keeps the map and the key in variables for that.
func (f *function) traceEntryOf(v ssa.Value, m, key *expr) (after func()) {
	if !f.Trace || !IsTracedMap(v.Type()) || isKindOf[*ssa.MakeMap](v) { // a literal is shown once it is assigned
		return func() {}
	}
	*m, *key = f.inVariable(*m, v.Type()), f.inVariable(*key, v.Type().Underlying().(*types.Map).Key())
	event := &Event{Kind: EntryEvent}
	if f.isReaders() {
		event.Name = f.nameOf(v)
	}
	return func() { f.report(&Import{Event: event}, m.text+", "+key.text) }
}
