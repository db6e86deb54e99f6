package lower

import (
	"go/types"
	"strings"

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
	isShown := func(t types.Type) bool {
		return !isKind[*types.Signature](t) && !isKind[*types.Chan](t) && LibraryType(t) == nil
	}
	// A NaN is a key that cannot be found again.
	isFloat := func(t types.Type) bool { return isBasic(t, types.IsFloat|types.IsComplex) }
	m, ok := t.Underlying().(*types.Map)
	return ok && isPlain(m.Key()) && isShown(m.Elem()) && !holds(m.Key(), isFloat)
}

// traceEntryOf returns what reports the write or the deletion of a key. It
// keeps the map and the key in variables for that.
func (f *function) traceEntryOf(v ssa.Value, m, key *expr) (after func()) {
	if !f.Trace || !IsTracedMap(v.Type()) || isKindOf[*ssa.MakeMap](v) { // a literal is shown once it is assigned
		return func() {}
	}
	keyType := v.Type().Underlying().(*types.Map).Key()
	*m, *key = f.inVariable(*m, v.Type()), f.inVariable(*key, keyType)
	event := &Event{Kind: EntryEvent}
	if f.isReaders() {
		event.Name = f.nameOf(v)
	}
	return func() {
		f.report(&Import{Event: event, Type: v.Type()}, f.operandOf(*m, v.Type()), f.operandOf(*key, keyType))
	}
}

// traceChannels returns what reports the channels among the arguments of a send,
// a receive or a select. The letters are those of an OpSelect.
func (f *function) traceChannels(letters string, values []ssa.Value, args []arg) (after func()) {
	for i := 0; f.tracesReads() && i < len(args); i++ {
		args[i].expr = f.inVariable(args[i].expr, args[i].typ)
	}
	return func() {
		for _, letter := range strings.TrimSuffix(letters, "d") {
			if !f.tracesReads() {
				return
			}
			operands := []operand{f.operandOf(args[0].expr, args[0].typ)}
			if letter == 's' {
				operands = append(operands, f.operandOf(args[1].expr, args[1].typ))
			}
			f.report(&Import{Event: &Event{Kind: ChannelEvent, Name: f.nameOf(values[0])}, Type: args[0].typ}, operands...)
			values, args = values[len(operands):], args[len(operands):]
		}
	}
}
