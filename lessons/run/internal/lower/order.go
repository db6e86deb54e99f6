package lower

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/mazebook/mazebook/lessons/run/internal/ir"
)

// A temporary for every instruction would be slow, so an instruction without
// effects waits, and is written where its value is used. That also matches gc
// where the language leaves the order open: in `total + dfs(next)` it makes the
// call first and reads the variable afterwards.

type schedule struct {
	waiting map[ssa.Value]bool
	// waitingOrder has the waiting values in order, and turnKeepers those of them that
	// cannot wait past a call. Both may still list one that no longer waits.
	waitingOrder, turnKeepers []ssa.Value
	// places has the index of each instruction in its block.
	places map[ssa.Instruction]int
	// literals holds the stores that will fill a composite literal.
	literals     map[*ssa.Alloc][]*ssa.Store
	literalOrder []*ssa.Alloc
	// Temporaries are shared, since yaegi allocates each on every call.
	freeTemps map[string][]string
	busyTemps [][2]string
	// busyUntil is the place of the last instruction that needs a busy one.
	busyUntil int
}

func newSchedule() schedule {
	return schedule{waiting: map[ssa.Value]bool{}, places: map[ssa.Instruction]int{}, literals: map[*ssa.Alloc][]*ssa.Store{}, freeTemps: map[string][]string{}}
}

// postpone reports whether instr can wait, and if so makes it.
func (f *function) postpone(instr ssa.Instruction) bool {
	if store, ok := instr.(*ssa.Store); ok {
		literal, _ := ir.Root(store.Addr).(*ssa.Alloc)
		stores, open := f.literals[literal]
		if open {
			f.literals[literal] = append(stores, store)
		}
		return open
	}
	v, ok := instr.(ssa.Value)
	if !ok || !ir.IsPure(v) {
		return false
	}
	if len(*v.Referrers()) == 0 {
		return f.skipRangedArray(v)
	}
	if !f.staysInBlock(v) {
		return false
	}
	if f.waiting[v] = true; !isAddress(v) { // an address means the same once its operands are settled
		f.waitingOrder = append(f.waitingOrder, v)
		if f.keepsItsTurn(v) {
			f.turnKeepers = append(f.turnKeepers, v)
		}
	}
	return true
}

// keepsItsTurn reports whether gc evaluates v before a call further right.
func (f *function) keepsItsTurn(v ssa.Value) bool {
	switch user := (*v.Referrers())[0].(type) {
	case *ssa.Select:
		return true
	case *ssa.BinOp:
		if user.X == v && f.isReaders() && f.cases[user.Pos()] { // the tag of a switch
			return true
		}
	}
	switch v := v.(type) {
	case *ssa.Call:
		return true
	case *ssa.Slice:
		array, ok := v.X.(*ssa.Alloc)
		return !ok || !f.IsMadeFor(array, "slicelit")
	case *ssa.Convert:
		return ir.IsKind[*types.Slice](v.Type()) || ir.IsBasic(v.Type(), types.IsString) && ir.IsBasic(v.X.Type(), types.IsInteger)
	case *ssa.MakeInterface:
		return isBoxedFromACopy(v.X)
	}
	return false
}

// isBoxedFromACopy mirrors gc, which copies early what it boxes by address,
// unless that has an address outside the frame.
func isBoxedFromACopy(v ssa.Value) bool {
	t := ir.Concrete(v.Type())
	size := sizes.Sizeof(t)
	if size == sizes.Alignof(t) && size > 1 || ir.IsBasic(t, types.IsString) || ir.IsKind[*types.Slice](t) {
		return false
	}
	load, ok := v.(*ssa.UnOp)
	if !ok || load.Op != token.MUL {
		return true
	}
	switch load.X.(type) {
	case *ssa.Alloc, *ssa.FreeVar:
		return true
	}
	return false
}

func (f *function) staysInBlock(v ssa.Value) bool {
	return !slices.ContainsFunc(*v.Referrers(), func(user ssa.Instruction) bool {
		_, isPhi := user.(*ssa.Phi)
		extract, isExtract := user.(*ssa.Extract)
		return isPhi || user.Block() != f.block || isExtract && !f.staysInBlock(extract)
	})
}

// skipRangedArray drops the operand of `for i := range array`, which Go does
// not evaluate unless it has a call in it, and which may be megabytes.
func (f *function) skipRangedArray(v ssa.Value) bool {
	following := f.block.Instrs[f.places[v.(ssa.Instruction)]+1]
	if counter, ok := following.(*ssa.Alloc); !ok || counter.Comment != "rangeindex" || !ir.IsKind[*types.Array](v.Type()) {
		return false
	}
	if hasCall(v) {
		return false
	}
	clear(f.waiting)
	return true
}

// hasCall reports whether the expression for v has a call or a receive in it.
func hasCall(v ssa.Value) bool {
	instr, ok := v.(ssa.Instruction)
	if _, isPhi := v.(*ssa.Phi); !ok || isPhi {
		return false
	}
	return ir.IsKindOf[*ssa.Call](instr) || isReceive(v) ||
		slices.ContainsFunc(instr.Operands(nil), func(operand *ssa.Value) bool { return *operand != nil && hasCall(*operand) })
}

func (f *function) isWaiting(v ssa.Value) bool { return f.waiting[v] }

func (f *function) stopWaiting(v ssa.Value) { delete(f.waiting, v) }

// settle evaluates the waiting values that match.
func (f *function) settle(match func(ssa.Value) bool) {
	for _, v := range f.waitingOrder {
		if f.isWaiting(v) && match(v) {
			f.compute(v)
		}
	}
	f.waitingOrder = slices.DeleteFunc(f.waitingOrder, func(v ssa.Value) bool { return !f.isWaiting(v) })
}

// settleAll comes before a write that any waiting value might read.
func (f *function) settleAll() {
	f.settle(func(v ssa.Value) bool {
		user, ok := (*v.Referrers())[0].(ssa.Value)
		return !ok || isAddress(user) || !f.isWaiting(user)
	})
	f.settle(func(ssa.Value) bool { return true })
}

func (f *function) beforeCall() {
	for _, v := range f.turnKeepers {
		if f.isWaiting(v) {
			f.compute(v)
		}
	}
	f.turnKeepers = nil
}

// openLiteral makes the stores into a composite literal wait for its first use.
func (f *function) openLiteral(alloc *ssa.Alloc) {
	f.literals[alloc] = nil
	f.literalOrder = append(f.literalOrder, alloc)
}

func (f *function) finishLiteral(alloc *ssa.Alloc) {
	stores, open := f.literals[alloc]
	if !open {
		return
	}
	delete(f.literals, alloc)
	f.createVariable(alloc)
	for _, store := range stores {
		f.assign(store)
	}
	f.trace.node(alloc, len(stores) > 0)
}

func (f *function) finishLiterals() {
	for _, alloc := range f.literalOrder {
		f.finishLiteral(alloc)
	}
	f.literalOrder = nil
}
