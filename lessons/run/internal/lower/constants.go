package lower

import (
	"fmt"
	"go/constant"
	"go/types"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/mazebook/mazebook/lessons/run/internal/ir"
)

// yaegi infers the type of a constant loosely and rounds it on the way. So a
// constant is an int, bool or string literal, a small converted integer, or a
// value that the host holds.

func (f *function) constant(c *ssa.Const) expr {
	t := ir.Concrete(c.Type())
	switch {
	case c.Value == nil:
		return f.zero(t)
	case ir.IsBasic(t, types.IsBoolean):
		return expr{c.Value.String(), constantForm}
	case ir.IsBasic(t, types.IsString):
		return expr{strconv.QuoteToASCII(constant.StringVal(c.Value)), constantForm}
	case ir.IsBasic(t, types.IsInteger):
		if n, exact := constant.Int64Val(constant.ToInt(c.Value)); exact && 0 <= n && n < 1<<31 {
			if name := f.typeOf(t); name != "int" {
				return expr{fmt.Sprintf("%s(%d)", name, n), constantForm}
			}
			return expr{fmt.Sprint(n), constantForm}
		}
	}
	return expr{f.addImport(&Import{Op: OpConstant, Type: t, Constant: c.Value}), constantForm}
}

func (f *function) zero(t types.Type) expr {
	name, ok := f.zeros.At(ir.Concrete(t)).(string)
	switch {
	case ok:
	case strings.HasPrefix(f.typeOf(t), "*"): // yaegi takes the host's nil pointers for types
		name = fmt.Sprint("nil", f.zeros.Len())
		fmt.Fprintf(&f.prelude, "var %s %s\n", name, f.typeOf(t))
	default:
		name = f.addImport(&Import{Op: OpConstant, Type: ir.Concrete(t), Pos: f.pos})
	}
	f.zeros.Set(ir.Concrete(t), name)
	return expr{name, constantForm}
}

func isNil(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && (c.IsNil() || c.Type() == types.Typ[types.UntypedNil])
}
