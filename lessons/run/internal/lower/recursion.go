package lower

import (
	"fmt"
	"go/types"

	"golang.org/x/tools/go/ssa"
)

// PendingName is the variable that counts how many calls at one of
// Program.Recursions have not returned. The host reads it to explain a deep stack.
func PendingName(site int) string { return fmt.Sprint("Pending", site) }

// countIfRecursive comes before a call, and the function that it returns after.
func (f *function) countIfRecursive(call *ssa.Call) (after func()) {
	if !f.isReaders() || !f.leadsBack(call.Common(), map[*ssa.Function]bool{}) {
		return func() {}
	}
	name := PendingName(len(f.out.Recursions))
	f.out.Recursions = append(f.out.Recursions, call.Pos())
	fmt.Fprintf(&f.prelude, "var %s int\n", name)
	f.emit("%s = %[1]s + 1", name)
	return func() { f.emit("%s = %[1]s - 1", name) }
}

// leadsBack goes by the signature where the callee is not known.
func (f *function) leadsBack(call *ssa.CallCommon, seen map[*ssa.Function]bool) bool {
	callee := call.StaticCallee()
	if callee == nil {
		_, builtin := call.Value.(*ssa.Builtin)
		return !builtin && (f.ssa.Parent() != nil || call.IsInvoke() && call.Method.Name() == f.ssa.Name()) && types.Identical(call.Signature(), f.ssa.Signature)
	}
	if callee == f.ssa || seen[callee] {
		return callee == f.ssa
	}
	seen[callee] = true
	for _, block := range callee.Blocks {
		for _, instr := range block.Instrs {
			if inner, ok := instr.(*ssa.Call); ok && f.leadsBack(inner.Common(), seen) {
				return true
			}
		}
	}
	return false
}
