package instrument

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/mazebook/mazebook/lessons/run/internal/ir"
)

// nameOf returns the reader's name for an address or a value, or "".
func (p *Plan) nameOf(v ssa.Value) string {
	switch v := v.(type) {
	case *ssa.Alloc:
		if p.IsDeclared(v) && token.IsIdentifier(v.Comment) && v.Comment != "_" {
			return v.Comment
		}
	case *ssa.Global, *ssa.FreeVar:
		if token.IsIdentifier(v.Name()) {
			return v.Name()
		}
	case *ssa.Phi:
		if token.IsIdentifier(v.Comment) {
			return v.Comment
		}
	case *ssa.FieldAddr:
		base, field := p.nameOf(v.X), ir.Elem(v.X.Type()).Underlying().(*types.Struct).Field(v.Field).Name()
		if base == "" || isElement(v.X) {
			return base
		}
		return base + "." + field
	case *ssa.IndexAddr, *ssa.UnOp, *ssa.Slice, *ssa.ChangeType, *ssa.MakeInterface:
		return p.nameOf(*v.(ssa.Instruction).Operands(nil)[0])
	}
	return ""
}

// variableOf returns what the outline has on the variable at an address, or nil.
func (p *Plan) variableOf(address ssa.Value) *Variable {
	if !isVariable(address) || p.nameOf(address) == "" {
		return nil
	}
	return p.outline.Variables[address.Pos()]
}

func isElement(address ssa.Value) bool {
	field, ok := address.(*ssa.FieldAddr)
	_, isIndex := address.(*ssa.IndexAddr)
	return isIndex || ok && isElement(field.X)
}

// isTraced reports whether a store to address can change what a trace shows.
func (p *Plan) isTraced(address ssa.Value) bool {
	if ir.IsKind[*types.Signature](ir.Elem(address.Type())) || ir.IsDeferStack(address.Type().Underlying().(*types.Pointer).Elem()) {
		return false
	}
	switch ir.Root(address).(type) {
	case *ssa.Alloc, *ssa.Global, *ssa.FreeVar:
		v := p.variableOf(ir.Root(address))
		return p.isReaders && p.nameOf(address) != "" && (v == nil || !v.isBuffer)
	}
	return p.isReaders || isElement(address)
}

// writeEvent describes a store, or with none the declaration of a variable.
func (p *Plan) writeEvent(address ssa.Value, store *ssa.Store) Event {
	event := Event{Kind: WriteEvent, Type: ir.Elem(address.Type()), Name: p.nameOf(address), Shared: true, Element: isElement(address)}
	if p.variableOf(ir.Root(address)) != nil {
		event.Declared = ir.Root(address).Pos()
	}
	if local, ok := ir.Root(address).(*ssa.Alloc); ok {
		event.Local, event.Shared = true, local.Heap
		stores := slices.DeleteFunc(slices.Clone(*local.Referrers()), func(user ssa.Instruction) bool { return !ir.IsKindOf[*ssa.Store](user) })
		event.Final = address == local && !local.Heap && len(stores) == 1 && ir.FirstStore(local, p.places) != nil
	}
	if store != nil {
		event.Shift, event.Prepend = isShift(store), isPrepend(store)
		built, isLoaded := ir.LoadedFrom(store.Val).(*ssa.Alloc)
		event.Literal = isLoaded && p.IsMadeFor(built, "complit")
		event.Edit = event.Shift || isLoadOf(editedSlice(store.Val), store.Addr)
	}
	return event
}

// editedSlice returns the slice that v appends to or reslices, or nil.
func editedSlice(v ssa.Value) ssa.Value {
	switch v := v.(type) {
	case *ssa.Slice:
		return v.X
	case *ssa.Call:
		if ir.BuiltinName(v) == "append" {
			return v.Call.Args[0]
		}
	}
	return nil
}

func isLoadOf(v, address ssa.Value) bool {
	return ir.LoadedFrom(v) != nil && sameSource(ir.LoadedFrom(v), address)
}

// sameSource reports whether two values are written the same way in the source.
func sameSource(a, b ssa.Value) bool {
	switch x := a.(type) {
	case *ssa.UnOp:
		return ir.LoadedFrom(b) != nil && isLoadOf(a, ir.LoadedFrom(b))
	case *ssa.FieldAddr:
		y, ok := b.(*ssa.FieldAddr)
		return ok && x.Field == y.Field && sameSource(x.X, y.X)
	case *ssa.IndexAddr:
		y, ok := b.(*ssa.IndexAddr)
		return ok && sameSource(x.Index, y.Index) && sameSource(x.X, y.X)
	}
	return a == b
}

// Entry returns the event of a key that is written to a map or deleted from it.
func (p *Plan) Entry(m ssa.Value) (event Event, ok bool) {
	if !IsTracedMap(m.Type()) || ir.IsKindOf[*ssa.MakeMap](m) { // a literal is shown once it is assigned
		return Event{}, false
	}
	if event = (Event{Kind: EntryEvent, Type: m.Type()}); p.isReaders {
		event.Name = p.nameOf(m)
	}
	return event, true
}

// Channel returns the event of a channel that is sent to or received from.
func (p *Plan) Channel(channel ssa.Value) (event Event, ok bool) {
	return Event{Kind: ChannelEvent, Type: channel.Type(), Name: p.nameOf(channel)}, p.reads
}

// Argument returns the event of an argument that a compiled function or a
// built-in may write through.
func (p *Plan) Argument(callee string, index int, v ssa.Value) (event Event, ok bool) {
	event = Event{Kind: MaybeEvent, Type: ir.Concrete(v.Type()), Name: p.nameOf(v)}
	if method, isList := strings.CutPrefix(callee, "(*container/list.List)."); isList && index == 0 && method != "Len" {
		event.Kind, event.Method = ListEvent, method
		return event, true
	}
	return event, writesThrough(callee, index, event.Type)
}

// IsToldByPops matches a call of a built-in that only goes with a queue's pop:
// the copy of a shift, or the library clearing what it has cut off.
func (p *Plan) IsToldByPops(builtin string, call *ssa.Call) bool {
	return startsShift(call) || builtin == "clear" && !p.isReaders
}

var writeTheirFirst = strings.Fields(`copy clear slices.sortOrdered slices.reverse
	sort.Sort sort.Stable sort.Slice sort.SliceStable sort.Ints sort.Strings sort.Float64s`)

func writesThrough(callee string, index int, t types.Type) bool {
	if strings.HasPrefix(callee, "fmt.") {
		return strings.Contains(strings.ToLower(callee), "scan") && ir.IsKind[*types.Pointer](t) && ir.LibraryType(ir.Elem(t)) == nil
	}
	if slices.Contains(writeTheirFirst, callee) {
		return index == 0 && (!ir.IsKind[*types.Map](t) || IsTracedMap(t))
	}
	return ir.IsKind[*types.Slice](t) && strings.Contains(callee, "Read") && !strings.Contains(callee, "New")
}
