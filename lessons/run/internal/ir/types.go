package ir

import (
	"go/types"

	"github.com/mazebook/mazebook/lessons/run/internal/library"
)

// IsBasic reports whether t is a basic type with any of these properties.
func IsBasic(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

// IsKind reports whether the underlying type of t is a T.
func IsKind[T types.Type](t types.Type) bool {
	_, ok := t.Underlying().(T)
	return ok
}

// Elem returns the element of a pointer, slice, array, map or channel.
func Elem(t types.Type) types.Type {
	return Concrete(t).Underlying().(interface{ Elem() types.Type }).Elem()
}

// Holds reports whether t, or a field or array element within it, matches.
func Holds(t types.Type, match func(types.Type) bool) bool {
	switch u := t.Underlying().(type) {
	case *types.Array:
		return Holds(u.Elem(), match)
	case *types.Struct:
		for field := range u.Fields() {
			if Holds(field.Type(), match) {
				return true
			}
		}
	}
	return match(t)
}

// TupleTypes returns the parts of a tuple, or else t alone.
func TupleTypes(t types.Type) []types.Type {
	tuple, ok := t.(*types.Tuple)
	if !ok {
		return []types.Type{Concrete(t)}
	}
	var list []types.Type
	for v := range tuple.Variables() {
		list = append(list, Concrete(v.Type()))
	}
	return list
}

// ArrayLength takes an array or a pointer to one.
func ArrayLength(t types.Type) (int64, bool) {
	if IsKind[*types.Pointer](t) {
		t = Elem(t)
	}
	if array, ok := t.Underlying().(*types.Array); ok {
		return array.Len(), true
	}
	return 0, false
}

// Any is the empty interface.
var Any = types.NewInterfaceType(nil, nil).Complete()

// Concrete gives a type to go/ssa's untyped constants and opaque handles.
func Concrete(t types.Type) types.Type {
	switch {
	case IsDeferStack(t):
		return types.NewPointer(Any)
	case IsBasic(t, types.IsUntyped):
		return types.Default(t)
	}
	if pointer, ok := t.(*types.Pointer); ok && IsDeferStack(pointer.Elem()) {
		return types.NewPointer(Concrete(pointer.Elem()))
	}
	return t
}

// IsDeferStack matches the handle that go/ssa gives a function's deferred calls.
func IsDeferStack(t types.Type) bool {
	named, ok := t.(*types.Named)
	return ok && named.Obj().Name() == "deferStack" && named.Underlying() == types.Typ[types.UnsafePointer]
}

// LibraryType returns the compiled library type that t is, or whose struct it shares.
func LibraryType(t types.Type) *types.TypeName {
	if fields, ok := t.Underlying().(*types.Struct); ok && fields.NumFields() > 0 && hasCompiledStructs(fields.Field(0).Pkg()) {
		scope := fields.Field(0).Pkg().Scope()
		if named, ok := types.Unalias(t).(*types.Named); ok && named.Obj().Parent() == scope {
			return named.Obj()
		}
		for _, name := range scope.Names() {
			if object, ok := scope.Lookup(name).(*types.TypeName); ok && object.Type().Underlying() == fields {
				return object
			}
		}
		return nil
	}
	if named, ok := types.Unalias(t).(*types.Named); ok && IsLibrary(named.Obj().Pkg()) &&
		library.Symbol(named.Obj().Pkg().Path(), named.Obj().Name()).IsValid() {
		return named.Obj()
	}
	return nil
}

// hasCompiledStructs is false of package image, whose structs are interpreted like the reader's.
func hasCompiledStructs(pkg *types.Package) bool { return IsLibrary(pkg) && pkg.Path() != "image" }

// IsLibrary is true of any package but the reader's.
func IsLibrary(pkg *types.Package) bool { return pkg != nil && pkg.Name() != "main" }
