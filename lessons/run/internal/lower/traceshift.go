package lower

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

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
	if builtinName(call) == "append" {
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
		if v, ok := instr.(ssa.Value); ok && isPure(v) {
			continue
		}
		if call, ok := instr.(*ssa.Call); ok && builtinName(call) == "copy" && isLoadOf(call.Call.Args[0], store.Addr) && isTailOf(call.Call.Args[1], store.Addr) {
			return call
		}
		break
	}
	return nil
}

// startsShift matches the copy of such a store, which reports for both.
func startsShift(call *ssa.Call) bool {
	if call == nil || builtinName(call) != "copy" {
		return false
	}
	after := call.Block().Instrs[slices.Index(call.Block().Instrs, ssa.Instruction(call)):]
	next := slices.IndexFunc(after, isKindOf[*ssa.Store])
	return next >= 0 && shiftingCopy(after[next].(*ssa.Store)) == call
}

// isPrepend matches `q = append([]T{x}, q...)` and `q = slices.Insert(q, 0, x)`.
func isPrepend(store *ssa.Store) bool {
	call, ok := store.Val.(*ssa.Call)
	if !ok {
		return false
	}
	args := call.Call.Args
	if builtinName(call) == "append" {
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
	n, ok := constantInt(v)
	return ok && n == 0
}
