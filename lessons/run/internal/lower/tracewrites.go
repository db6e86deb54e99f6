package lower

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// nameOf returns the reader's name for an address or a value, or "".
func (f *function) nameOf(v ssa.Value) string {
	switch v := v.(type) {
	case *ssa.Alloc:
		if f.isReaders() && f.declared[v.Pos()] && token.IsIdentifier(v.Comment) && v.Comment != "_" {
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
		base, field := f.nameOf(v.X), elem(v.X.Type()).Underlying().(*types.Struct).Field(v.Field).Name()
		if base == "" || isElement(v.X) {
			return base
		}
		return base + "." + field
	case *ssa.IndexAddr, *ssa.UnOp, *ssa.Slice, *ssa.ChangeType, *ssa.MakeInterface:
		return f.nameOf(*v.(ssa.Instruction).Operands(nil)[0])
	}
	return ""
}

// variableOf returns what the outline has on the variable at an address, or nil.
func (f *function) variableOf(address ssa.Value) *Variable {
	if !isVariable(address) || f.nameOf(address) == "" {
		return nil
	}
	return f.outline.Variables[address.Pos()]
}

func isElement(address ssa.Value) bool {
	field, ok := address.(*ssa.FieldAddr)
	_, isIndex := address.(*ssa.IndexAddr)
	return isIndex || ok && isElement(field.X)
}

// isTraced reports whether a store to address can change what a trace shows.
func (f *function) isTraced(address ssa.Value) bool {
	if !f.Trace || isKind[*types.Signature](elem(address.Type())) || isDeferStack(address.Type().Underlying().(*types.Pointer).Elem()) {
		return false
	}
	switch root(address).(type) {
	case *ssa.Alloc, *ssa.Global, *ssa.FreeVar:
		v := f.variableOf(root(address))
		return f.isReaders() && f.nameOf(address) != "" && (v == nil || !v.isBuffer)
	}
	return f.isReaders() || isElement(address)
}

// tracedStore writes through a pointer, which the host can then be given.
func (f *function) tracedStore(store *ssa.Store) func(expr) {
	if f.direct[store.Addr] != "" || isKindOf[*ssa.Global](store.Addr) {
		target := f.place(store.Addr)
		return func(value expr) {
			f.emit("%s = %s", target, value)
			f.traceWrite(store.Addr, store)
		}
	}
	pointer := f.hold(f.address(store.Addr), store.Addr.Type())
	return func(value expr) {
		f.emit("*%s = %s", pointer, value)
		f.at(store)
		if local, ok := root(store.Addr).(*ssa.Alloc); ok && IsScalar(elem(local.Type())) {
			f.traceWrite(local, nil)
			return
		}
		f.report(&Import{Event: f.writeEvent(store.Addr, store), Type: elem(store.Addr.Type())}, pointee(pointer))
	}
}

// SmallArray is the length up to which an array is used like a scalar, as a [2]int is.
const SmallArray = 4

// IsScalar reports whether a trace shows a value of type t as one value.
func IsScalar(t types.Type) bool {
	if fields, ok := t.Underlying().(*types.Struct); ok {
		return LibraryType(t) == nil && !slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool {
			return !IsScalar(field.Type())
		})
	}
	return isKind[*types.Basic](t)
}

// traceWrite reports a whole variable. The store is nil for its declaration.
func (f *function) traceWrite(variable ssa.Value, store *ssa.Store) {
	if !f.isTraced(variable) {
		return
	}
	imp := &Import{Event: f.writeEvent(variable, store), Type: elem(variable.Type())}
	if name := f.direct[variable]; name != "" {
		f.report(imp, f.operandOf(expr{name, variableForm}, imp.Type))
	} else {
		f.report(imp, pointee(f.address(variable)))
	}
}

func (f *function) writeEvent(address ssa.Value, store *ssa.Store) *Event {
	event := &Event{Kind: WriteEvent, Name: f.nameOf(address), Shared: true, Element: isElement(address)}
	if f.variableOf(root(address)) != nil {
		event.Declared = root(address).Pos()
	}
	if local, ok := root(address).(*ssa.Alloc); ok {
		event.Local, event.Shared = true, local.Heap
		stores := slices.DeleteFunc(slices.Clone(*local.Referrers()), func(user ssa.Instruction) bool { return !isKindOf[*ssa.Store](user) })
		event.Final = address == local && !local.Heap && len(stores) == 1 && f.firstStore(local) != nil
	}
	if store != nil {
		event.Shift, event.Prepend = isShift(store), isPrepend(store)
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
		if builtinName(v) == "append" {
			return v.Call.Args[0]
		}
	}
	return nil
}

func loadedFrom(v ssa.Value) ssa.Value {
	if load, ok := v.(*ssa.UnOp); ok && load.Op == token.MUL {
		return load.X
	}
	return nil
}

func isLoadOf(v, address ssa.Value) bool {
	return loadedFrom(v) != nil && sameSource(loadedFrom(v), address)
}

// sameSource reports whether two values are written the same way in the source.
func sameSource(a, b ssa.Value) bool {
	switch x := a.(type) {
	case *ssa.UnOp:
		return loadedFrom(b) != nil && isLoadOf(a, loadedFrom(b))
	case *ssa.FieldAddr:
		y, ok := b.(*ssa.FieldAddr)
		return ok && x.Field == y.Field && sameSource(x.X, y.X)
	case *ssa.IndexAddr:
		y, ok := b.(*ssa.IndexAddr)
		return ok && sameSource(x.Index, y.Index) && sameSource(x.X, y.X)
	}
	return a == b
}

// traceArguments returns what reports the writes of a compiled function or a
// built-in. It keeps the arguments that may be written through.
func (f *function) traceArguments(callee string, names []string, args []arg) (after func()) {
	var reports []func()
	method, isList := strings.CutPrefix(callee, "(*container/list.List).")
	for i := range args {
		imp := &Import{Event: &Event{Kind: MaybeEvent, Name: names[i]}, Type: args[i].typ, Text: method}
		switch {
		case !f.Trace:
			continue
		case isList && i == 0 && method != "Len":
			imp.Event.Kind = ListEvent
		case !writesThrough(callee, i, args[i].typ):
			continue
		}
		args[i].expr = f.inVariable(args[i].expr, args[i].typ)
		reports = append(reports, func() { f.report(imp, f.operandOf(args[i].expr, args[i].typ)) })
	}
	return func() {
		for _, report := range reports {
			report()
		}
	}
}

var writeTheirFirst = strings.Fields(`copy clear slices.sortOrdered slices.reverse
	sort.Sort sort.Stable sort.Slice sort.SliceStable sort.Ints sort.Strings sort.Float64s`)

func writesThrough(callee string, index int, t types.Type) bool {
	if strings.HasPrefix(callee, "fmt.") {
		return strings.Contains(strings.ToLower(callee), "scan") && isKind[*types.Pointer](t) && LibraryType(elem(t)) == nil
	}
	if slices.Contains(writeTheirFirst, callee) {
		return index == 0 && (!isKind[*types.Map](t) || IsTracedMap(t))
	}
	return isKind[*types.Slice](t) && strings.Contains(callee, "Read") && !strings.Contains(callee, "New")
}
