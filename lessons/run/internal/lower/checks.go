package lower

import (
	"fmt"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/mazebook/mazebook/lessons/run/internal/ir"
)

// A panic inside yaegi has reflect's wording, the wrong line, and a cost that
// grows with the square of its depth. A checked program never has one: it tests
// first, tells the host, and then each function returns to its caller with
// g.Unwinding set.

const unwindLabel = "unwind"

// fault raises a run-time error if the condition, a comparison or several
// joined by ||, holds.
func (f *function) fault(condition, kind string, operands ...arg) {
	call := f.hostCall(f.mayPanic(&Import{Op: OpFault, Text: kind}), operands)
	if f.Checked {
		call += "; " + f.goTo(unwindLabel)
	}
	if !f.mayRecurse() {
		f.emit("if %s { %s }", condition, call)
		return
	}
	// A comparison that is assigned takes no room in the frame.
	failed, others := f.temp(boolType), strings.Split(condition, " || ")
	f.emit("%s = %s", failed, others[0])
	for _, other := range others[1:] {
		f.emit("if %s {} else { %[1]s = %s }", failed, other)
	}
	f.emit("if %s { %s }", failed, call)
}

func (f *function) mayPanic(imp *Import) *Import {
	imp.Guarded = f.Checked
	return imp
}

// afterCall leaves the function if what it called has panicked.
func (f *function) afterCall() {
	if f.Checked {
		f.emit("if g.Unwinding { %s; %s }", f.hostCall(&Import{Op: OpFrame, Guarded: true}, nil), f.goTo(unwindLabel))
	}
}

func (f *function) panic(value ssa.Value) {
	if message := loopFault(value); message != "" {
		f.emit("%s", f.hostCall(f.mayPanic(&Import{Op: OpFault, Text: "runtime error: range function " + message}), nil))
	} else {
		f.emit("%s", f.hostCall(f.mayPanic(&Import{Op: OpPanic}), []arg{f.arg(value)}))
	}
	if f.Checked {
		f.emit("%s", f.goTo(unwindLabel))
	} else {
		f.returnZeros()
	}
}

// loopFault gives Go's words for the panics that go/ssa adds to a range over a func.
func loopFault(value ssa.Value) string {
	boxed, ok := value.(*ssa.MakeInterface)
	if !ok || (*boxed.Referrers())[0].Pos().IsValid() {
		return ""
	}
	if strings.Contains(boxed.X.String(), "yield function") {
		return "continued iteration after function for loop body returned false"
	}
	return "recovered a loop body panic and did not resume panicking"
}

// unwind ends a function with the way out that a panic takes.
func (f *function) unwind() {
	if !f.targets[unwindLabel] {
		return
	}
	f.lines = append(f.lines, line{label: unwindLabel})
	if f.defers {
		f.emit("%s", f.runDefersCall())
		f.emit("if g.Unwinding == false { %s }", f.goTo(label(f.ssa.Recover)))
	}
	f.returnZeros()
}

func (f *function) returnZeros() {
	f.trace.exit()
	var zeros []string
	for _, t := range f.results {
		zeros = append(zeros, f.zero(t).text)
	}
	f.emit("return %s", strings.Join(zeros, ", "))
}

// nonNil returns a pointer that is about to be followed.
func (f *function) nonNil(v ssa.Value) expr {
	e := f.unfolded(v)
	switch v.(type) {
	case *ssa.Alloc, *ssa.FreeVar, *ssa.Phi, *ssa.FieldAddr, *ssa.IndexAddr:
		return e
	}
	if f.Checked {
		e = f.inVariable(e, v.Type())
		f.fault(e.text+" == nil", "nil pointer")
	}
	return e
}

// indexed returns a slice, string or array that is about to be indexed.
func (f *function) indexed(v ssa.Value) expr {
	e := f.unfolded(v)
	if f.Checked && e.form != variableForm && !ir.IsKind[*types.Array](v.Type()) {
		return f.hold(e, v.Type())
	}
	return e
}

// measure returns len or cap of base.
func (f *function) measure(builtin string, base expr, t types.Type) arg {
	if n, ok := ir.ArrayLength(t); ok {
		return arg{expr{fmt.Sprint(n), constantForm}, intType}
	}
	return arg{f.hold(expr{fmt.Sprintf("%s(%s)", builtin, base), primaryForm}, intType), intType}
}

// asInt returns an integer as an int variable. One too large becomes negative.
func (f *function) asInt(e expr, t types.Type) string {
	if e.form == constantForm {
		e = f.hold(e, t)
	}
	if f.typeOf(t) != "int" {
		e = f.hold(expr{fmt.Sprintf("int(%s)", e), primaryForm}, intType)
	}
	return e.text
}

func (f *function) checkedIndex(at ssa.Value, base expr, t types.Type, index ssa.Value) expr {
	n, isConstant := ir.ConstantInt(index)
	length, isArray := ir.ArrayLength(t)
	if isConstant && n >= 0 && (isArray && n < length || !isArray && n < 1<<31 && !f.Checked) {
		return expr{fmt.Sprint(n), constantForm}
	}
	if !f.Checked {
		return f.unfolded(index)
	}
	e := f.simple(index)
	if e.form == constantForm {
		e = f.hold(e, index.Type())
	}
	i, limit := f.asInt(e, index.Type()), f.measure("len", base, t)
	f.at(at)
	f.fault(fmt.Sprintf("%s < 0 || %[1]s >= %s", i, limit.expr), "index", arg{e, index.Type()}, limit)
	return e
}

// checkedBounds returns the low, high and max of a slice expression.
func (f *function) checkedBounds(v *ssa.Slice, base expr) (bounds [3]expr) {
	operands := []ssa.Value{v.Low, v.High, v.Max}
	if !f.Checked {
		for i, operand := range operands {
			if n, ok := ir.ConstantInt(operand); ok && n < 2 && n >= 0 && i == 0 && ir.IsKind[*types.Slice](v.X.Type()) {
				bounds[i] = expr{fmt.Sprint(n), constantForm}
			} else if operand != nil {
				bounds[i] = f.unfolded(operand)
			}
		}
		return bounds
	}
	if v.Low == nil && v.High == nil {
		return bounds
	}
	kind, measure := "slice to length", "len"
	if ir.IsKind[*types.Slice](v.X.Type()) {
		kind, measure = "slice to capacity", "cap"
	}
	var args []arg
	var conditions []string
	previous := "0"
	for i, operand := range operands {
		switch {
		case operand != nil:
			args = append(args, arg{f.hold(f.value(operand), operand.Type()), operand.Type()})
		case i == 0:
			args = append(args, arg{expr{"0", constantForm}, intType})
			continue
		case i == 1:
			args = append(args, arg{f.hold(f.measure("len", base, v.X.Type()).expr, intType), intType})
		default:
			continue
		}
		bounds[i] = args[i].expr
		bound := f.asInt(bounds[i], args[i].typ)
		conditions, previous = append(conditions, bound+" < "+previous), bound
	}
	limit := f.measure(measure, base, v.X.Type())
	f.at(v)
	f.fault(strings.Join(append(conditions, previous+" > "+limit.text), " || "), kind, append(args, limit)...)
	return bounds
}

func (f *function) divisor(v *ssa.BinOp) expr {
	n, isConstant := ir.ConstantInt(v.Y)
	if isConstant && n != 0 {
		return f.value(v.Y)
	}
	y := f.unfolded(v.Y)
	if f.Checked && ir.IsBasic(v.Y.Type(), types.IsInteger) {
		y = f.inVariable(y, v.Y.Type())
		f.fault(y.text+" == 0", "divide")
	}
	return y
}

// shiftCount is tested in every program, as yaegi lets a negative count pass.
func (f *function) shiftCount(v *ssa.BinOp) expr {
	if n, ok := ir.ConstantInt(v.Y); ok && n >= 0 {
		return expr{fmt.Sprint(min(n, 64)), constantForm}
	}
	y := f.unfolded(v.Y)
	y = f.inVariable(y, v.Y.Type())
	if !ir.IsBasic(v.Y.Type(), types.IsUnsigned) {
		f.fault(y.text+" < 0", "shift")
	}
	return y
}
