package lower

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/mazebook/mazebook/lessons/run/internal/ir"
)

// yaegi confuses declared types of one shape, mishandles recursive ones and
// wraps values that have methods. So the lowered program declares none: a type
// is basic, a pointer, or a structural type that the host builds.

var (
	intType  = types.Typ[types.Int]
	boolType = types.Typ[types.Bool]
	sizes    = types.SizesFor("gc", "amd64")
)

func (l *lowerer) typeName(t types.Type, pos token.Pos) string {
	t = ir.Concrete(t)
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
