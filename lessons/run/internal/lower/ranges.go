package lower

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/mazebook/mazebook/lessons/run/internal/ir"
)

// go/ssa leaves only ranges over strings and maps, as an iterator and its steps.

func (f *function) startRange(v *ssa.Range) {
	over := f.arg(v.X)
	if ir.IsBasic(over.typ, types.IsString) {
		text, offset := f.variable(over.typ), f.variable(intType)
		f.emit("%s = %s", text, over.expr)
		f.emit("%s = 0", offset)
		f.tuples[v] = []string{text, offset}
		return
	}
	f.tuples[v] = []string{f.variable(ir.Any)}
	if _, ok := f.trace.planned(v); ok {
		m := f.variable(over.typ)
		f.emit("%s = %s", m, over.expr)
		f.tuples[v], over.expr = append(f.tuples[v], m), expr{m, variableForm}
	}
	f.host(&Import{Op: OpMapRange, Results: []types.Type{ir.Any}}, f.tuples[v][:1], over)
}

func (f *function) next(v *ssa.Next) {
	iterator, loop := f.tuples[v.Iter], v.Iter.(*ssa.Range)
	if !v.IsString {
		m := loop.X.Type().Underlying().(*types.Map)
		imp := &Import{Op: OpMapNext, Results: []types.Type{boolType, m.Key(), m.Elem()}}
		f.tuples[v] = []string{f.variable(boolType), f.variable(m.Key()), f.variable(m.Elem())}
		f.host(imp, f.tuples[v], arg{expr{iterator[0], variableForm}, ir.Any})
		if len(iterator) > 1 {
			f.trace.next(loop, f.tuples[v][0], iterator[1], f.tuples[v][1], m.Key())
		}
		return
	}
	runeType := types.Typ[types.Rune]
	text, offset := iterator[0], iterator[1]
	ok, index, char := f.variable(boolType), f.variable(intType), f.variable(runeType)
	f.tuples[v] = []string{ok, index, char}
	decode := f.hostCall(&Import{Op: OpDecodeRune, Results: []types.Type{runeType, intType}},
		[]arg{{expr{text, variableForm}, types.Typ[types.String]}, {expr{index, variableForm}, intType}})
	f.emit("%s = %s", index, offset)
	f.emit("%s = %s < len(%s)", ok, index, text)
	f.emit("if %s { %s = int32(%s[%s]); %s = %[4]s + 1; if %[2]s >= 128 { %[2]s, %[5]s = %s } }", ok, char, text, index, offset, decode)
	f.trace.next(loop, ok, text, index, intType)
}
