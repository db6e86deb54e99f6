package lower

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/mazebook/mazebook/lessons/run/internal/ir"
)

func (f *function) lookupStatement(v *ssa.Lookup) {
	if !v.CommaOk {
		f.compute(v)
		return
	}
	m, key := f.unfolded(v.X), f.mapKey(v.Index)
	f.trace.lookup(v, &m, &key)
	results := f.bind(v)
	// yaegi leaves the value alone on a miss.
	f.emit("%s = %s", results[0], f.zero(ir.Elem(v.X.Type())))
	f.emit("%s, %s = %s[%s]", results[0], results[1], m.operand(), key)
}

func (f *function) mapUpdate(update *ssa.MapUpdate) {
	m, key, value := f.unfolded(update.Map), f.mapKey(update.Key), f.simple(update.Value)
	m = f.inVariable(m, update.Map.Type())
	if _, isLiteral := update.Map.(*ssa.MakeMap); !isLiteral {
		f.settleAll()
		if f.Checked {
			f.fault(m.text+" == nil", "nil map")
		}
	}
	reports := f.trace.entry(update.Map, &m, &key)
	f.emit("%s[%s] = %s", m, key, value)
	reports.write()
}

func (f *function) mapKey(v ssa.Value) expr {
	key := f.unfolded(v)
	if ir.Holds(v.Type(), ir.IsKind[*types.Interface]) {
		key = f.inVariable(key, v.Type())
		f.host(f.mayPanic(&Import{Op: OpHashable}), nil, arg{key, v.Type()})
	}
	return key
}
