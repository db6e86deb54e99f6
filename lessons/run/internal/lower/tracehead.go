package lower

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A queue with a head index is never resliced, so reading q[head] is its pop.
// Most reads of a slice are not, so the loop or the struct has to show a queue.

// traceHead reports the element at a head index, which base and index address.
func (f *function) traceHead(element *ssa.IndexAddr, base, index expr) {
	if !f.Trace || !f.isReaders() || !isKind[*types.Slice](element.X.Type()) {
		return
	}
	queue, head := loadedFrom(element.X), loadedFrom(element.Index)
	if queue == nil || head == nil || !(f.isDrainedByLoop(queue, head) || f.isDrainedByMethod(queue, head)) {
		return
	}
	pointer := f.hold(expr{"&" + base.operand() + "[" + index.text + "]", operationForm}, element.Type())
	f.report(&Import{Event: &Event{Kind: HeadEvent, Name: f.nameOf(queue)}}, pointee(pointer))
}

// isDrainedByLoop matches `for head < len(q) { ... q = append(q, ...) ... }`.
func (f *function) isDrainedByLoop(queue, head ssa.Value) bool {
	isLength := func(v ssa.Value) bool {
		call, ok := v.(*ssa.Call)
		return ok && builtinName(call) == "len" && isLoadOf(call.Call.Args[0], queue)
	}
	return anyInstruction(f.ssa, func(instr ssa.Instruction) bool {
		branch, ok := instr.(*ssa.If)
		if !ok {
			return false
		}
		test, ok := branch.Cond.(*ssa.BinOp)
		if !ok || !(isLoadOf(test.X, head) && isLength(test.Y) || isLength(test.X) && isLoadOf(test.Y, head)) {
			return false
		}
		body := branch.Block().Succs[0]
		return body.Dominates(f.block) && anyInstruction(f.ssa, func(inner ssa.Instruction) bool {
			return body.Dominates(inner.Block()) && f.pushes(inner, f.nameOf(queue), true)
		})
	})
}

// pushes reports whether instr appends to the named slice, itself or in a call.
func (f *function) pushes(instr ssa.Instruction, name string, followCalls bool) bool {
	call, ok := instr.(*ssa.Call)
	switch {
	case !ok:
		return false
	case builtinName(call) != "":
		return builtinName(call) == "append" && !isElement(loadedFrom(call.Call.Args[0])) && f.nameOf(call.Call.Args[0]) == name
	}
	callees := f.ssa.AnonFuncs
	if callee := call.Call.StaticCallee(); callee != nil {
		callees = []*ssa.Function{callee}
	}
	return followCalls && slices.ContainsFunc(callees, func(callee *ssa.Function) bool {
		return anyInstruction(callee, func(inner ssa.Instruction) bool { return f.pushes(inner, name, false) })
	})
}

// isDrainedByMethod matches `item := q.items[q.head]; q.head++`, outside any loop.
func (f *function) isDrainedByMethod(queue, head ssa.Value) bool {
	items, isField := queue.(*ssa.FieldAddr)
	index, isAlsoField := head.(*ssa.FieldAddr)
	if !isField || !isAlsoField || !sameSource(items.X, index.X) || f.inLoop() || !f.isAppendedTo(items) {
		return false
	}
	return anyInstruction(f.ssa, func(instr ssa.Instruction) bool {
		store, ok := instr.(*ssa.Store)
		if !ok || !sameSource(store.Addr, head) {
			return false
		}
		sum, ok := store.Val.(*ssa.BinOp)
		return ok && sum.Op == token.ADD && isLoadOf(sum.X, head)
	})
}

// isAppendedTo reports whether a method of the field's struct appends to it.
func (f *function) isAppendedTo(field *ssa.FieldAddr) bool {
	for method := range f.main.Prog.MethodSets.MethodSet(field.X.Type()).Methods() {
		if anyInstruction(f.main.Prog.MethodValue(method), func(instr ssa.Instruction) bool {
			call, ok := instr.(*ssa.Call)
			if !ok || builtinName(call) != "append" {
				return false
			}
			target, ok := loadedFrom(call.Call.Args[0]).(*ssa.FieldAddr)
			return ok && target.Field == field.Field && types.Identical(target.X.Type(), field.X.Type())
		}) {
			return true
		}
	}
	return false
}
