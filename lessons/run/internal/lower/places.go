package lower

import (
	"fmt"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/mazebook/mazebook/lessons/run/internal/ir"
)

// On every call yaegi allocates a slot for each variable and each part of an
// expression, so `dist[r][c]` costs a whole row and `g.dist[r][c]` the whole
// array. Large values therefore live behind pointers, and where the slots would
// cost more than a call, the host works out their addresses.
const (
	smallValue  = 256
	largeInLoop = 64 << 10
)

// largeAllocation is the size from which the host is told of one.
const largeAllocation = 64 << 10

func isSmall(t types.Type) bool { return sizes.Sizeof(t) <= smallValue }

func isAddress(v ssa.Value) bool {
	switch v.(type) {
	case *ssa.FieldAddr, *ssa.IndexAddr:
		return true
	}
	return false
}

// isInBlankField matches a part of a literal that Go evaluates and does not store.
func isInBlankField(address ssa.Value) bool {
	switch a := address.(type) {
	case *ssa.FieldAddr:
		return ir.Elem(a.X.Type()).Underlying().(*types.Struct).Field(a.Field).Name() == "_" || isInBlankField(a.X)
	case *ssa.IndexAddr:
		return isInBlankField(a.X)
	}
	return false
}

// backsASlice matches an array that is only filled and sliced. It is made as a slice.
func (f *function) backsASlice(alloc *ssa.Alloc) bool {
	return f.IsMadeFor(alloc, "slicelit", "varargs", "makeslice")
}

func (f *function) alloc(alloc *ssa.Alloc) {
	if param := f.spilledParam(alloc); param != nil {
		f.direct[alloc] = f.names[param].text
		f.trace.variableSet(alloc)
	} else if f.IsLiteral(alloc) {
		f.openLiteral(alloc)
	} else {
		f.createVariable(alloc)
		f.watchIfQueue(alloc)
		f.trace.node(alloc, false)
		if ir.FirstStore(alloc, f.places) == nil {
			f.trace.variableSet(alloc)
		}
	}
}

// spilledParam returns the parameter that alloc is a mere copy of.
func (f *function) spilledParam(alloc *ssa.Alloc) *ssa.Parameter {
	if store := ir.FirstStore(alloc, f.places); store != nil && f.block.Index == 0 {
		if param, ok := store.Val.(*ssa.Parameter); ok && len(*param.Referrers()) == 1 && param.Pos() == alloc.Pos() {
			return param
		}
	}
	return nil
}

func (f *function) createVariable(alloc *ssa.Alloc) {
	t := ir.Elem(alloc.Type())
	if size := sizes.Sizeof(t); size > largeAllocation {
		f.host(&Import{Op: OpAllocating, Number: int(size)}, nil, arg{expr{"1", constantForm}, intType})
	}
	if f.backsASlice(alloc) {
		slice := types.NewSlice(ir.Elem(t))
		length, _ := ir.ArrayLength(t)
		f.emit("%s = make(%s, %d)", f.bindAs(alloc, slice)[0], f.typeOf(slice), length)
		return
	}
	if !isSmall(t) || alloc.Heap && f.inLoop() {
		f.emit("%s = new(%s)", f.bind(alloc)[0], f.typeOf(t))
		return
	}
	f.direct[alloc] = f.variable(t)
	// A literal sets the same parts on every pass, so the rest stays zero.
	if f.inLoop() && !f.IsLiteral(alloc) && ir.FirstStore(alloc, f.places) == nil {
		f.emit("%s = %s", f.direct[alloc], f.zero(t))
	}
}

func (f *function) global(global *ssa.Global) (name string, direct bool) {
	if ir.IsLibrary(global.Pkg.Pkg) {
		panic(Refusal(f.readerPos(), CopyFirst, "%s.%s can only be read", global.Pkg.Pkg.Name(), global.Name()))
	}
	t := ir.Elem(global.Type())
	name, ok := f.globals[global]
	if !ok {
		name = fmt.Sprint("g", len(f.globals))
		f.globals[global] = name
		if isSmall(t) {
			fmt.Fprintf(&f.prelude, "var %s %s\n", name, f.typeOf(t))
		} else {
			fmt.Fprintf(&f.prelude, "var %s *%s = new(%[2]s)\n", name, f.typeOf(t))
		}
	}
	return name, isSmall(t)
}

// locate returns either the variable that v points to, or a pointer to it.
func (f *function) locate(v ssa.Value) (e expr, isPointer bool) { return f.locateFor(v, false) }

func (f *function) locateFor(v ssa.Value, wantsPointer bool) (e expr, isPointer bool) {
	if alloc, ok := v.(*ssa.Alloc); ok {
		f.finishLiteral(alloc)
	}
	if name, ok := f.direct[v]; ok {
		return expr{name, variableForm}, false
	}
	if global, ok := v.(*ssa.Global); ok {
		name, direct := f.global(global)
		return expr{name, variableForm}, !direct
	}
	if _, known := f.names[v]; !known && isAddress(v) {
		return f.locatePart(v, wantsPointer)
	}
	return f.nonNil(v), true
}

func (f *function) locatePart(v ssa.Value, wantsPointer bool) (e expr, isPointer bool) {
	f.stopWaiting(v)
	if len(*v.Referrers()) > 1 {
		f.pinOperands(v)
	}
	result := []types.Type{v.Type()}
	if field, ok := v.(*ssa.FieldAddr); ok {
		if object := libraryField(field); object != nil || f.isCostly(ir.Elem(v.Type())) {
			base := f.pointerArg(field.X)
			return f.hostValue(&Import{Op: OpFieldAddress, Object: object, Number: field.Field, Results: result}, base), true
		}
		f.at(field)
		base, _ := f.locate(field.X)
		return expr{fmt.Sprintf("%s.F%d", base.operand(), field.Field), primaryForm}, false
	}
	element := v.(*ssa.IndexAddr)
	costly := f.isCostly(ir.Elem(v.Type()))
	var base expr
	baseType := element.X.Type()
	switch alloc, _ := element.X.(*ssa.Alloc); {
	case alloc != nil && f.backsASlice(alloc):
		base, baseType = f.value(alloc), types.NewSlice(ir.Elem(v.Type()))
	case !ir.IsKind[*types.Pointer](baseType):
		base = f.indexed(element.X)
	case costly:
		base = f.pointerArg(element.X).expr
	default:
		var isPointer bool
		if base, isPointer = f.locate(element.X); isPointer && base.form != variableForm {
			base = f.hold(base, baseType) // yaegi indexes only a declared pointer correctly
		}
		costly = isPointer && wantsPointer // and refuses to take the address of that
	}
	index := f.checkedIndex(element, base, element.X.Type(), element.Index)
	f.trace.head(element, base, index)
	if costly {
		return f.hostValue(&Import{Op: OpElemAddress, Results: result}, arg{base, baseType}, arg{index, element.Index.Type()}), true
	}
	return expr{fmt.Sprintf("%s[%s]", base.operand(), index), primaryForm}, false
}

// pinOperands evaluates the operands of an address that is written out twice.
func (f *function) pinOperands(address ssa.Value) {
	for _, operand := range address.(ssa.Instruction).Operands(nil) {
		if _, known := f.names[*operand]; !known && isAddress(*operand) {
			f.pinOperands(*operand)
		} else if f.isWaiting(*operand) {
			f.compute(*operand)
		}
	}
}

func (f *function) isCostly(t types.Type) bool {
	if isSmall(t) {
		return false
	}
	return sizes.Sizeof(t) > largeInLoop || f.ssa != f.Main.Func("main") && (!f.inLoop() || f.mayRecurse())
}

// pointerArg returns v, which must not be nil, as an argument.
func (f *function) pointerArg(v ssa.Value) arg {
	e, isPointer := f.locateFor(v, true)
	if !isPointer {
		e = expr{"&" + e.text, operationForm}
	}
	return arg{e, v.Type()}
}

func (f *function) address(v ssa.Value) expr { return f.pointerArg(v).expr }

// place returns the variable that v points to.
func (f *function) place(v ssa.Value) expr {
	e, isPointer := f.locate(v)
	if isPointer {
		return expr{"*" + e.operand(), operationForm}
	}
	return e
}

func (f *function) load(load *ssa.UnOp) expr {
	if global, ok := load.X.(*ssa.Global); ok && ir.IsLibrary(global.Pkg.Pkg) {
		return expr{f.addImport(&Import{Op: OpVariable, Object: global.Object(), Type: load.Type(), Pos: f.readerPos()}), constantForm}
	}
	if base, field := f.waitingLibraryField(load.X); field != nil {
		return f.hostValue(&Import{Op: OpGetField, Object: field, Results: []types.Type{load.Type()}}, base)
	}
	return f.trace.load(load)
}

func (f *function) store(store *ssa.Store) {
	if param, ok := store.Val.(*ssa.Parameter); ok && f.direct[store.Addr] == f.names[param].text {
		return
	}
	target, value := f.sides(store, true)
	// Only its own loads can see a variable whose address is never taken.
	if local, ok := ir.Root(store.Addr).(*ssa.Alloc); ok && !local.Heap && !f.defers {
		f.settle(func(v ssa.Value) bool {
			return ir.Root(ir.LoadedFrom(v)) == local
		})
	} else {
		f.settleAll()
	}
	target(value)
}

func (f *function) assign(store *ssa.Store) {
	target, value := f.sides(store, false)
	target(value)
}

// sides returns the value of a store, and a function that writes it in place.
func (f *function) sides(store *ssa.Store, reported bool) (write func(expr), value expr) {
	value = f.value(store.Val)
	f.at(store)
	if isInBlankField(store.Addr) {
		return func(value expr) { f.hold(value, store.Val.Type()) }, value
	}
	if base, field := f.waitingLibraryField(store.Addr); field != nil {
		return func(value expr) {
			f.host(&Import{Op: OpSetField, Object: field}, nil, base, arg{value, store.Val.Type()})
		}, value
	}
	if event, ok := f.trace.planned(store); ok && reported {
		return f.trace.store(store, event), value
	}
	target := f.place(store.Addr)
	return func(value expr) { f.emit("%s = %s", target, value) }, value
}
