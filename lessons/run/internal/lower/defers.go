package lower

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/mazebook/mazebook/lessons/run/internal/ir"
)

// yaegi evaluates a deferred call's arguments late and can hang running it. So
// the host keeps the arguments, and later passes them to a thunk: a function
// that does nothing but make the call.

type deferState struct {
	defers bool
	// deferred is the variable in which the host keeps this call's defers.
	deferred string
	// mayRecover is the variable that says whether this call is a deferred one.
	mayRecover string
	isThunk    bool
}

func isLoopBody(fn *ssa.Function) bool { return fn.Parent() != nil && fn.Synthetic != "" }

// hasDefers includes those in the body of a range over a func.
func hasDefers(fn *ssa.Function) bool {
	return ir.AnyInstruction(fn, ir.IsKindOf[*ssa.Defer]) ||
		slices.ContainsFunc(fn.AnonFuncs, func(inner *ssa.Function) bool { return isLoopBody(inner) && hasDefers(inner) })
}

func (f *function) prepareDefers() {
	if f.defers = hasDefers(f.ssa) && !isLoopBody(f.ssa); f.defers {
		f.deferred = f.variable(ir.Any)
	}
	// Only the function that a defer calls may recover; wrappers pass that on.
	if f.recovers && f.ssa.Syntax() != nil {
		f.mayRecover = f.variable(boolType)
		f.emit("%s = g.Deferred", f.mayRecover)
		f.emit("g.Deferred = false")
	}
}

// isUnneededDeferStack matches what go/ssa starts every function with.
func (f *function) isUnneededDeferStack(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.Call:
		return !f.defers && ir.IsDeferStack(instr.Type())
	case *ssa.Alloc:
		return !f.defers && ir.IsDeferStack(instr.Type().(*types.Pointer).Elem())
	case *ssa.Store:
		return !f.defers && ir.IsDeferStack(instr.Val.Type())
	}
	return false
}

func (f *function) deferCall(instr *ssa.Defer) {
	id, args := f.thunk(instr.Common())
	f.host(&Import{Op: OpDefer, Number: id}, nil, append([]arg{f.arg(instr.DeferStack)}, args...)...)
}

func (f *function) goCall(instr *ssa.Go) {
	f.out.Concurrent = true
	id, args := f.thunk(instr.Common())
	f.host(&Import{Op: OpGo, Number: id}, nil, args...)
}

// thunk returns a function that makes the call, and the arguments for it.
func (f *function) thunk(call *ssa.CallCommon) (id int, args []arg) {
	thunk := f.newFunction(f.ssa)
	thunk.isThunk, thunk.pos = true, f.pos
	for _, operand := range call.Operands(nil) {
		switch (*operand).(type) {
		case *ssa.Function, *ssa.Builtin:
		default:
			args = append(args, f.arg(*operand))
			thunk.names[*operand] = thunk.declareParam((*operand).Type())
		}
	}
	if call.IsInvoke() { // the method is looked up now, not when it is called
		args[0].expr = f.hold(args[0].expr, ir.Any)
		f.fault(args[0].text+" == "+f.hold(f.zero(ir.Any), ir.Any).text, "nil pointer")
	}
	thunk.call(call, nil)
	thunk.emit("return")
	thunk.unwind()
	return thunk.id, args
}

func (f *function) runDefersCall() string {
	return f.hostCall(f.mayPanic(&Import{Op: OpRunDefers}), []arg{{expr{"&" + f.deferred, operationForm}, types.NewPointer(ir.Any)}})
}

func (f *function) runDefers() {
	if f.defers {
		f.settleAll()
		// Go names the return statement, or else the closing brace.
		defer func(outer token.Pos) { f.pos = outer }(f.pos)
		f.pos = cmp.Or(f.block.Instrs[len(f.block.Instrs)-1].Pos(), f.ssa.Syntax().End()-1)
		f.emit("%s", f.runDefersCall())
		f.afterCall()
	}
}

func (f *function) recover(results []string) {
	f.sawRecover = true
	if isLoopBody(f.ssa) {
		panic(Refusal(f.readerPos(), RecoverOutsideLoop, "recover cannot be called in a loop over a func"))
	}
	if f.mayRecover != "" {
		f.host(&Import{Op: OpRecover, Guarded: true, Results: []types.Type{ir.Any}}, results, arg{expr{f.mayRecover, variableForm}, boolType})
	}
}
