package lower

import (
	"fmt"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/mazebook/mazebook/lessons/run/internal/ir"
)

// yaegi hands the type of an assignment down into its operands, and folds
// whatever looks constant. So an operand of another type than its operation is
// a plain variable, and no operation has constants alone.

// render returns the expression for an instruction.
func (f *function) render(v ssa.Value) expr {
	defer func(outer token.Pos) { f.pos = outer }(f.pos)
	f.at(v)
	switch v := v.(type) {
	case *ssa.FieldAddr, *ssa.IndexAddr:
		return f.address(v)
	case *ssa.UnOp:
		return f.unary(v)
	case *ssa.BinOp:
		return f.binary(v)
	case *ssa.ChangeType:
		return f.value(v.X)
	case *ssa.ChangeInterface:
		return f.value(v.X)
	case *ssa.Convert:
		return f.convert(v)
	case *ssa.MakeInterface:
		return f.box(v)
	case *ssa.MakeClosure:
		return f.makeClosure(v)
	case *ssa.Field:
		if field := libraryFieldOf(v.X.Type(), v.Field); field != nil {
			return f.hostValue(&Import{Op: OpGetField, Object: field, Results: []types.Type{v.Type()}}, f.arg(v.X))
		}
		return expr{fmt.Sprintf("%s.F%d", f.unfolded(v.X).operand(), v.Field), primaryForm}
	case *ssa.Index:
		base := f.trace.indexed(v, v.X)
		index := f.checkedIndex(v, base, v.X.Type(), v.Index)
		f.trace.index(v, v.X, base, &index)
		return expr{fmt.Sprintf("%s[%s]", base.operand(), index), primaryForm}
	case *ssa.Lookup:
		m, key := f.unfolded(v.X), f.mapKey(v.Index)
		f.trace.lookup(v, &m, &key)
		return expr{fmt.Sprintf("%s[%s]", m.operand(), key), primaryForm}
	case *ssa.Slice:
		return f.slice(v)
	case *ssa.SliceToArrayPointer:
		return f.hostValue(f.mayPanic(&Import{Op: OpArrayPointer, Results: []types.Type{v.Type()}}), f.arg(v.X))
	case *ssa.MakeMap:
		return expr{fmt.Sprintf("make(%s)", f.typeOf(v.Type())), primaryForm}
	case *ssa.MakeSlice:
		return f.makeSlice(v)
	case *ssa.Call:
		return f.pureBuiltin(v)
	}
	panic(Refusal(f.readerPos(), UseGo, "this expression cannot be interpreted"))
}

func (f *function) unary(v *ssa.UnOp) expr {
	if v.Op == token.MUL {
		return f.load(v)
	}
	x := f.unfolded(v.X)
	if x.form != variableForm && (v.Op == token.NOT || x.form == operationForm) {
		x = f.hold(x, v.X.Type())
	}
	return expr{v.Op.String() + x.text, operationForm}
}

func (f *function) binary(v *ssa.BinOp) expr {
	t := v.X.Type()
	isEquality := v.Op == token.EQL || v.Op == token.NEQ
	switch {
	case isEquality && isNil(v.X) && isNil(v.Y):
		return expr{fmt.Sprint(v.Op == token.EQL), constantForm}
	case isEquality && !ir.IsKind[*types.Interface](t) && isNil(v.Y):
		return f.compareWithNil(v.X, v.Op)
	case isEquality && !ir.IsKind[*types.Interface](t) && isNil(v.X):
		return f.compareWithNil(v.Y, v.Op)
	case isEquality && ir.Holds(t, ir.IsKind[*types.Interface]) && !isNil(v.X) && !isNil(v.Y):
		equal := f.hostValue(f.mayPanic(&Import{Op: OpEqual, Results: []types.Type{boolType}}), f.arg(v.X), f.arg(v.Y))
		if v.Op == token.NEQ {
			return expr{"!" + equal.text, operationForm}
		}
		return equal
	}
	x := f.value(v.X)
	// Nesting a long sum without end would cost the square of its length.
	if x.form == operationForm && (!ir.IsBasic(t, types.IsOrdered) || len(x.text) > 200) {
		x = f.hold(x, t)
	}
	var y expr
	switch v.Op {
	case token.SHL, token.SHR:
		y = f.shiftCount(v)
	case token.QUO, token.REM:
		y = f.divisor(v)
	default:
		if y = f.value(v.Y); y.form == operationForm && !ir.IsBasic(t, types.IsOrdered) {
			y = f.hold(y, t)
		}
	}
	if x.form == constantForm && (y.form == constantForm || v.Op == token.SHL || v.Op == token.SHR) {
		x = f.hold(x, t)
	}
	return expr{fmt.Sprintf("%s %s %s", x.operand(), v.Op, y.operand()), operationForm}
}

func (f *function) compareWithNil(v ssa.Value, op token.Token) expr {
	x := f.unfolded(v)
	if x.form == operationForm {
		x = f.hold(x, v.Type())
	}
	return expr{fmt.Sprintf("%s %s nil", x, op), operationForm}
}

func (f *function) convert(v *ssa.Convert) expr {
	if f.typeOf(v.Type()) == f.typeOf(v.X.Type()) {
		return f.value(v.X)
	}
	return expr{fmt.Sprintf("%s(%s)", f.typeOf(v.Type()), f.unfolded(v.X)), primaryForm}
}

func (f *function) slice(v *ssa.Slice) expr {
	var base expr
	switch alloc, _ := v.X.(*ssa.Alloc); {
	case alloc != nil && f.backsASlice(alloc):
		base = f.value(alloc)
		// This was a make with a constant capacity, and has to panic as one.
		if _, isConstant := ir.ConstantInt(v.High); f.Checked && v.High != nil && !isConstant {
			return f.checkedMake(v.Type(), f.arg(v.High), f.measure("cap", base, alloc.Type()))
		}
	case ir.IsKind[*types.Pointer](v.X.Type()): // yaegi gives a sliced array the array's type
		base = f.hostValue(&Import{Op: OpSliceArray, Results: []types.Type{v.Type()}}, f.pointerArg(v.X))
	default:
		base = f.trace.indexed(v, v.X)
	}
	if v.Low == nil && v.High == nil {
		return base
	}
	bounds := f.checkedBounds(v, base)
	f.trace.index(v, v.X, base, &bounds[0])
	text := fmt.Sprintf("%s[%s:%s", base.operand(), bounds[0], bounds[1])
	if v.Max != nil {
		text += ":" + bounds[2].text
	}
	return expr{text + "]", primaryForm}
}

func (f *function) checkedMake(t types.Type, length, capacity arg) expr {
	return f.hostValue(f.mayPanic(&Import{Op: OpBuiltin, Text: "make", Results: []types.Type{t}}), length, capacity)
}

func (f *function) makeSlice(v *ssa.MakeSlice) expr {
	length, capacity := f.arg(v.Len), arg{f.hold(f.value(v.Cap), v.Cap.Type()), ir.Concrete(v.Cap.Type())}
	if size := sizes.Sizeof(ir.Elem(v.Type())); size > 0 {
		count := arg{expr{f.asInt(capacity.expr, capacity.typ), variableForm}, intType}
		f.emit("if %s > %d { %s }", count.expr, largeAllocation/size, f.hostCall(&Import{Op: OpAllocating, Number: int(size)}, []arg{count}))
	}
	if f.Checked {
		return f.checkedMake(v.Type(), length, capacity)
	}
	if length.form == constantForm {
		length.expr = f.hold(length.expr, length.typ)
	}
	return expr{fmt.Sprintf("make(%s, %s, %s)", f.typeOf(v.Type()), length.expr, capacity.expr), primaryForm}
}
