package lower

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/mazebook/mazebook/lessons/run/internal/library"
)

// yaegi confuses declared types of one shape, mishandles recursive ones and
// wraps values that have methods. So the lowered program declares none: a type
// is basic, a pointer, or a structural type that the host builds.

var (
	intType  = types.Typ[types.Int]
	boolType = types.Typ[types.Bool]
	anyType  = types.NewInterfaceType(nil, nil).Complete()
	sizes    = types.SizesFor("gc", "amd64")
)

// concrete gives a type to go/ssa's untyped constants and opaque handles.
func concrete(t types.Type) types.Type {
	switch {
	case isDeferStack(t):
		return types.NewPointer(anyType)
	case isBasic(t, types.IsUntyped):
		return types.Default(t)
	}
	if pointer, ok := t.(*types.Pointer); ok && isDeferStack(pointer.Elem()) {
		return types.NewPointer(concrete(pointer.Elem()))
	}
	return t
}

func isDeferStack(t types.Type) bool {
	named, ok := t.(*types.Named)
	return ok && named.Obj().Name() == "deferStack" && named.Underlying() == types.Typ[types.UnsafePointer]
}

func (l *lowerer) typeName(t types.Type, pos token.Pos) string {
	t = concrete(t)
	if basic, ok := t.Underlying().(*types.Basic); ok {
		return types.Typ[basic.Kind()].Name()
	}
	if name, ok := l.typeNames.At(t.Underlying()).(string); ok {
		return name
	}
	refuseEndlessType(t, nil, pos)
	var name string
	switch u := t.Underlying().(type) {
	case *types.Pointer:
		name = "*" + l.typeName(u.Elem(), pos)
	case *types.Signature:
		name = "*Closure"
	case *types.Interface:
		name = "Interface"
	default:
		name = l.addImport(&Import{Op: OpType, Type: t, Pos: pos})
	}
	l.typeNames.Set(t.Underlying(), name)
	return name
}

// refuseEndlessType rejects a type that contains itself with no struct on the way.
func refuseEndlessType(t types.Type, within []types.Type, pos token.Pos) {
	if slices.Contains(within, t) {
		panic(EndlessType(pos, t))
	}
	if container, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		refuseEndlessType(container.Elem(), append(within, t), pos)
	}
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
	if named, ok := types.Unalias(t).(*types.Named); ok && isLibrary(named.Obj().Pkg()) &&
		library.Symbol(named.Obj().Pkg().Path(), named.Obj().Name()).IsValid() {
		return named.Obj()
	}
	return nil
}

// hasCompiledStructs is false of package image, whose structs are interpreted like the reader's.
func hasCompiledStructs(pkg *types.Package) bool { return isLibrary(pkg) && pkg.Path() != "image" }

func isLibrary(pkg *types.Package) bool { return pkg != nil && pkg.Name() != "main" }

func isBasic(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

func isKind[T types.Type](t types.Type) bool {
	_, ok := t.Underlying().(T)
	return ok
}

func isKindOf[T, Node any](node Node) bool {
	_, ok := any(node).(T)
	return ok
}

// elem returns the element of a pointer, slice, array, map or channel.
func elem(t types.Type) types.Type {
	return concrete(t).Underlying().(interface{ Elem() types.Type }).Elem()
}

// holds reports whether t, or a field or array element within it, matches.
func holds(t types.Type, match func(types.Type) bool) bool {
	switch u := t.Underlying().(type) {
	case *types.Array:
		return holds(u.Elem(), match)
	case *types.Struct:
		for field := range u.Fields() {
			if holds(field.Type(), match) {
				return true
			}
		}
	}
	return match(t)
}

func tupleTypes(t types.Type) []types.Type {
	tuple, ok := t.(*types.Tuple)
	if !ok {
		return []types.Type{concrete(t)}
	}
	var list []types.Type
	for v := range tuple.Variables() {
		list = append(list, concrete(v.Type()))
	}
	return list
}
