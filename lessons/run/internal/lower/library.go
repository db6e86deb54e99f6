package lower

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/mazebook/mazebook/lessons/run/internal/ir"
)

// Compiled code cannot take the lowered forms of interfaces and funcs, so each
// call of it gets a host function that converts its arguments. That function
// knows their static types, which spares boxing them first.

func (f *function) callLibrary(callee *ssa.Function, values []ssa.Value, result *ssa.Call, bindResults func() []string) {
	call := &Call{Static: map[int]*types.Func{}, Used: usedResults(result, callee.Signature)}
	if callee.Signature.Variadic() {
		if items, ok := f.variadicItems(values[len(values)-1]); ok {
			values, call.Spread = append(slices.Clip(values[:len(values)-1]), items...), true
		}
	}
	var args []arg
	var passed []ssa.Value
	for i, v := range values {
		if converted, ok := v.(*ssa.ChangeType); ok && f.isWaiting(v) && ir.IsKind[*types.Signature](v.Type()) && len(*v.Referrers()) == 1 {
			f.stopWaiting(v)
			v = converted.X
		}
		if fn, ok := v.(*ssa.Function); ok && !ir.HasBody(fn) {
			call.Static[i] = fn.Object().(*types.Func)
			continue
		}
		if boxed, ok := v.(*ssa.MakeInterface); ok && f.isWaiting(v) && len(*v.Referrers()) == 1 {
			f.stopWaiting(v)
			v = boxed.X
			f.makeDynamic(ir.Concrete(v.Type()))
		}
		args, passed = append(args, f.arg(v)), append(passed, v)
	}
	imp := f.mayPanic(&Import{Op: OpCall, Object: callee.Object(), Call: call, Results: ir.TupleTypes(callee.Signature.Results())})
	f.noteCompiledFuncs(imp.Results)
	f.out.Concurrent = f.out.Concurrent || callee.String() == "time.AfterFunc"
	reports := f.trace.arguments(callee.String(), passed, args)
	f.host(imp, bindResults(), args...)
	reports.write()
}

func usedResults(call *ssa.Call, signature *types.Signature) []bool {
	used := make([]bool, signature.Results().Len())
	if call == nil {
		return used
	}
	for _, user := range *call.Referrers() {
		if extract, ok := user.(*ssa.Extract); ok {
			used[extract.Index] = used[extract.Index] || len(*extract.Referrers()) > 0
		} else {
			used[0] = true
		}
	}
	return used
}

// variadicItems returns the single arguments from which go/ssa has made the
// slice v, if they have not been stored yet.
func (f *function) variadicItems(v ssa.Value) ([]ssa.Value, bool) {
	if isNil(v) {
		return nil, true
	}
	slice, ok := v.(*ssa.Slice)
	if !ok || !f.isWaiting(v) {
		return nil, false
	}
	const mostParams = 100 // reflect cannot make a func with many more
	array, _ := slice.X.(*ssa.Alloc)
	stores, open := f.literals[array]
	if !open || array.Comment != "varargs" || len(stores) > mostParams {
		return nil, false
	}
	delete(f.literals, array)
	f.stopWaiting(v)
	var items []ssa.Value
	for _, store := range stores {
		f.stopWaiting(store.Addr)
		items = append(items, store.Val)
	}
	return items, true
}

// forwardToLibrary is the body of a compiled function that is used as a value.
func (f *function) forwardToLibrary() {
	var args []arg
	params := ir.TupleTypes(f.ssa.Signature.Params())
	if receiver := f.ssa.Signature.Recv(); receiver != nil {
		params = append([]types.Type{receiver.Type()}, params...)
	}
	for _, t := range params {
		args = append(args, arg{f.declareParam(t), t})
	}
	var results []string
	for _, t := range f.results {
		results = append(results, f.variable(t))
	}
	used := slices.Repeat([]bool{true}, len(results))
	f.noteCompiledFuncs(f.results)
	f.host(f.mayPanic(&Import{Op: OpCall, Object: f.ssa.Object(), Call: &Call{Used: used}, Results: f.results}), results, args...)
	f.emit("return %s", strings.Join(results, ", "))
}

func libraryFieldOf(structType types.Type, index int) types.Object {
	if ir.LibraryType(structType) == nil {
		return nil
	}
	return structType.Underlying().(*types.Struct).Field(index)
}

func libraryField(address *ssa.FieldAddr) types.Object {
	return libraryFieldOf(ir.Elem(address.X.Type()), address.Field)
}

// waitingLibraryField matches the address of a compiled struct's field, whose
// value has to be converted on its way in or out.
func (f *function) waitingLibraryField(v ssa.Value) (base arg, field types.Object) {
	address, ok := v.(*ssa.FieldAddr)
	if _, known := f.names[v]; !ok || known || libraryField(address) == nil {
		return arg{}, nil
	}
	f.stopWaiting(v)
	if len(*v.Referrers()) > 1 {
		f.pinOperands(v)
	}
	f.noteCompiledFuncs([]types.Type{ir.Elem(v.Type())})
	return f.pointerArg(address.X), libraryField(address)
}
