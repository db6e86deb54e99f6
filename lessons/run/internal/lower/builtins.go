package lower

import (
	"fmt"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/mazebook/mazebook/lessons/run/internal/ir"
)

// yaegi has len, cap, append and delete. It lacks min, max and clear, and sends
// println to the wrong stream; those and the rare ones go to the host.

func (f *function) pureBuiltin(call *ssa.Call) expr {
	name, args := ir.BuiltinName(call), call.Call.Args
	if n, ok := ir.ArrayLength(args[0].Type()); ok {
		f.simple(args[0])
		return expr{fmt.Sprint(n), constantForm}
	}
	if name != "append" {
		return expr{fmt.Sprintf("%s(%s)", name, f.unfolded(args[0])), primaryForm}
	}
	texts := []string{f.unfolded(args[0]).text}
	if items, ok := f.variadicItems(args[1]); ok {
		for _, item := range items {
			if len(items) > 1 { // yaegi reads an item after it has written those before
				texts = append(texts, f.simple(item).text)
			} else {
				texts = append(texts, f.value(item).text)
			}
		}
	} else {
		texts = append(texts, f.unfolded(args[1]).operand()+"...")
	}
	if len(texts) == 1 {
		return expr{texts[0], operationForm}
	}
	appended := expr{"append(" + strings.Join(texts, ", ") + ")", primaryForm}
	// It may write to its operand's array, so it must not move or be repeated.
	if users := *call.Referrers(); len(users) == 1 && ir.IsKindOf[*ssa.Store](users[0]) && len(f.waiting) == 0 && !f.Checked {
		return appended
	}
	return f.hold(appended, call.Type())
}

func (f *function) builtin(name string, values []ssa.Value, call *ssa.Call, bindResults func() []string) {
	imp := &Import{Op: OpBuiltin, Text: name}
	if call != nil {
		imp.Results = ir.TupleTypes(call.Type())
	}
	switch {
	case name == "ssa:deferstack":
		f.emit("%s = &%s", bindResults()[0], f.deferred)
	case name == "ssa:wrapnilchk":
		pointer := f.hold(f.value(values[0]), values[0].Type())
		owner := ir.TypeString(ir.Elem(values[0].Type()))
		_, local, _ := strings.Cut(owner, ".")
		f.fault(pointer.text+" == nil", fmt.Sprintf("value method %s.%s called using nil *%s pointer", owner, f.ssa.Name(), local))
		f.emit("%s = %s", bindResults()[0], pointer)
	case name == "recover":
		f.recover(bindResults())
	case name == "panic":
		f.panic(values[0])
	case name == "delete":
		m, key := f.unfolded(values[0]), f.mapKey(values[1])
		bindResults()
		reports := f.trace.entry(values[0], &m, &key)
		f.emit("delete(%s, %s)", m, key)
		reports.write()
	case (name == "min" || name == "max") && !ir.IsBasic(call.Type(), types.IsFloat):
		var operands []expr
		for _, v := range values {
			operands = append(operands, f.simple(v))
		}
		best, better := bindResults()[0], map[string]string{"min": "<", "max": ">"}[name]
		f.emit("%s = %s", best, operands[0])
		for _, operand := range operands[1:] {
			f.emit("if %s %s %s { %[3]s = %[1]s }", operand, better, best)
		}
	default:
		if name == "close" {
			f.mayPanic(imp)
		}
		args := f.args(values)
		reports := f.trace.arguments(name, values, args)
		f.host(imp, bindResults(), args...)
		if reports != nil && !f.trace.plan.IsToldByPops(name, call) {
			reports.write()
		}
	}
}
