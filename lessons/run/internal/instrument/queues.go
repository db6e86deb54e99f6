package instrument

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/mazebook/mazebook/lessons/run/internal/ir"
)

// A queue with a head index is never resliced, so reading q[head] is its pop.
// Most reads of a slice are not, so the loop or the struct has to show a queue.

// planHead has the element at a head index reported.
func (p *Plan) planHead(element *ssa.IndexAddr) {
	queue, head := ir.LoadedFrom(element.X), ir.LoadedFrom(element.Index)
	if queue == nil || head == nil || !ir.IsKind[*types.Slice](element.X.Type()) {
		return
	}
	if p.isDrainedByLoop(element.Block(), queue, head) || p.isDrainedByMethod(element.Block(), queue, head) {
		p.Instructions[element] = Event{Kind: HeadEvent, Name: p.nameOf(queue)}
	}
}

// isDrainedByLoop matches `for head < len(q) { ... q = append(q, ...) ... }`.
func (p *Plan) isDrainedByLoop(block *ssa.BasicBlock, queue, head ssa.Value) bool {
	isLength := func(v ssa.Value) bool {
		call, ok := v.(*ssa.Call)
		return ok && ir.BuiltinName(call) == "len" && isLoadOf(call.Call.Args[0], queue)
	}
	return ir.AnyInstruction(p.fn, func(instr ssa.Instruction) bool {
		branch, ok := instr.(*ssa.If)
		if !ok {
			return false
		}
		test, ok := branch.Cond.(*ssa.BinOp)
		if !ok || !(isLoadOf(test.X, head) && isLength(test.Y) || isLength(test.X) && isLoadOf(test.Y, head)) {
			return false
		}
		body := branch.Block().Succs[0]
		return body.Dominates(block) && ir.AnyInstruction(p.fn, func(inner ssa.Instruction) bool {
			return body.Dominates(inner.Block()) && p.pushes(inner, p.nameOf(queue), true)
		})
	})
}

// pushes reports whether instr appends to the named slice, itself or in a call.
func (p *Plan) pushes(instr ssa.Instruction, name string, followCalls bool) bool {
	call, ok := instr.(*ssa.Call)
	switch {
	case !ok:
		return false
	case ir.BuiltinName(call) != "":
		return ir.BuiltinName(call) == "append" && !isElement(ir.LoadedFrom(call.Call.Args[0])) && p.nameOf(call.Call.Args[0]) == name
	}
	callees := p.fn.AnonFuncs
	if callee := call.Call.StaticCallee(); callee != nil {
		callees = []*ssa.Function{callee}
	}
	return followCalls && slices.ContainsFunc(callees, func(callee *ssa.Function) bool {
		return ir.AnyInstruction(callee, func(inner ssa.Instruction) bool { return p.pushes(inner, name, false) })
	})
}

// isDrainedByMethod matches `item := q.items[q.head]; q.head++`, outside any loop.
func (p *Plan) isDrainedByMethod(block *ssa.BasicBlock, queue, head ssa.Value) bool {
	items, isField := queue.(*ssa.FieldAddr)
	index, isAlsoField := head.(*ssa.FieldAddr)
	if !isField || !isAlsoField || !sameSource(items.X, index.X) || ir.InLoop(block) || !p.isAppendedTo(items) {
		return false
	}
	return ir.AnyInstruction(p.fn, func(instr ssa.Instruction) bool {
		store, ok := instr.(*ssa.Store)
		if !ok || !sameSource(store.Addr, head) {
			return false
		}
		sum, ok := store.Val.(*ssa.BinOp)
		return ok && sum.Op == token.ADD && isLoadOf(sum.X, head)
	})
}

// isAppendedTo reports whether a method of the field's struct appends to it.
func (p *Plan) isAppendedTo(field *ssa.FieldAddr) bool {
	for method := range p.Main.Prog.MethodSets.MethodSet(field.X.Type()).Methods() {
		if ir.AnyInstruction(p.Main.Prog.MethodValue(method), func(instr ssa.Instruction) bool {
			call, ok := instr.(*ssa.Call)
			if !ok || ir.BuiltinName(call) != "append" {
				return false
			}
			target, ok := ir.LoadedFrom(call.Call.Args[0]).(*ssa.FieldAddr)
			return ok && target.Field == field.Field && types.Identical(target.X.Type(), field.X.Type())
		}) {
			return true
		}
	}
	return false
}

// Some programs take from a queue by moving the rest down. Its memory then
// looks like that of a stack, so only the way it is written can tell.

// isShift matches a store that drops the front of the slice it is to:
//
//	q = append(q[:0], q[1:]...)
//	q = slices.Delete(q, 0, 1)
//	copy(q, q[1:]); q = q[:len(q)-1]
func isShift(store *ssa.Store) bool {
	call, ok := store.Val.(*ssa.Call)
	if !ok {
		return shiftingCopy(store) != nil
	}
	args := call.Call.Args
	if ir.BuiltinName(call) == "append" {
		empty, ok := args[0].(*ssa.Slice)
		return ok && isLoadOf(empty.X, store.Addr) && isZero(empty.High) && isTailOf(args[1], store.Addr)
	}
	return editsFront(call, "slices.Delete", store.Addr)
}

// shiftingCopy returns the copy that comes just before a store of the third form, or nil.
func shiftingCopy(store *ssa.Store) *ssa.Call {
	if kept, ok := store.Val.(*ssa.Slice); !ok || kept.Low != nil || !isLoadOf(kept.X, store.Addr) {
		return nil
	}
	instrs := store.Block().Instrs
	for _, instr := range slices.Backward(instrs[:slices.Index(instrs, ssa.Instruction(store))]) {
		if v, ok := instr.(ssa.Value); ok && ir.IsPure(v) {
			continue
		}
		if call, ok := instr.(*ssa.Call); ok && ir.BuiltinName(call) == "copy" && isLoadOf(call.Call.Args[0], store.Addr) && isTailOf(call.Call.Args[1], store.Addr) {
			return call
		}
		break
	}
	return nil
}

// startsShift matches the copy of such a store, which reports for both.
func startsShift(call *ssa.Call) bool {
	if call == nil || ir.BuiltinName(call) != "copy" {
		return false
	}
	after := call.Block().Instrs[slices.Index(call.Block().Instrs, ssa.Instruction(call)):]
	next := slices.IndexFunc(after, ir.IsKindOf[*ssa.Store])
	return next >= 0 && shiftingCopy(after[next].(*ssa.Store)) == call
}

// isPrepend matches `q = append([]T{x}, q...)` and `q = slices.Insert(q, 0, x)`.
func isPrepend(store *ssa.Store) bool {
	call, ok := store.Val.(*ssa.Call)
	if !ok {
		return false
	}
	args := call.Call.Args
	if ir.BuiltinName(call) == "append" {
		return isLoadOf(args[1], store.Addr) && !isLoadOf(args[0], store.Addr)
	}
	return editsFront(call, "slices.Insert", store.Addr)
}

// editsFront matches a call such as slices.Delete(q, 0, ...) for the slice at an address.
func editsFront(call *ssa.Call, name string, address ssa.Value) bool {
	callee, args := call.Call.StaticCallee(), call.Call.Args
	return callee != nil && strings.HasPrefix(callee.String(), name+"[") && isLoadOf(args[0], address) && isZero(args[1])
}

func isTailOf(v, address ssa.Value) bool {
	tail, ok := v.(*ssa.Slice)
	return ok && tail.Low != nil && tail.High == nil && isLoadOf(tail.X, address)
}

func isZero(v ssa.Value) bool {
	n, ok := ir.ConstantInt(v)
	return ok && n == 0
}
