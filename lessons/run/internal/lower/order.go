package lower

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A temporary for every instruction would be slow, so an instruction without
// effects waits, and is written where its value is used. That also matches gc
// where the language leaves the order open: in `total + dfs(next)` it makes the
// call first and reads the variable afterwards.

// An expr is source text, and how freely it can be used.
type expr struct {
	text string
	form form
}

type form int

const (
	constantForm form = iota
	variableForm
	primaryForm // an index, a field or a conversion
	operationForm
)

func (e expr) String() string { return e.text }

func (e expr) operand() string {
	if e.form == operationForm {
		return "(" + e.text + ")"
	}
	return e.text
}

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
		literal, _ := root(store.Addr).(*ssa.Alloc)
		stores, open := f.literals[literal]
		if open {
			f.literals[literal] = append(stores, store)
		}
		return open
	}
	v, ok := instr.(ssa.Value)
	if !ok || !isPure(v) {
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

func isPure(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.UnOp:
		return v.Op != token.ARROW
	case *ssa.Lookup:
		return !v.CommaOk
	case *ssa.Call:
		return slices.Contains([]string{"len", "cap", "append"}, builtinName(v))
	case *ssa.BinOp, *ssa.Convert, *ssa.ChangeType, *ssa.ChangeInterface, *ssa.MakeInterface,
		*ssa.Field, *ssa.FieldAddr, *ssa.Index, *ssa.IndexAddr, *ssa.Slice:
		return true
	}
	return false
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
		return !ok || !f.isMadeFor(array, "slicelit")
	case *ssa.Convert:
		return isKind[*types.Slice](v.Type()) || isBasic(v.Type(), types.IsString) && isBasic(v.X.Type(), types.IsInteger)
	case *ssa.MakeInterface:
		return isBoxedFromACopy(v.X)
	}
	return false
}

// isBoxedFromACopy mirrors gc, which copies early what it boxes by address,
// unless that has an address outside the frame.
func isBoxedFromACopy(v ssa.Value) bool {
	t := concrete(v.Type())
	size := sizes.Sizeof(t)
	if size == sizes.Alignof(t) && size > 1 || isBasic(t, types.IsString) || isKind[*types.Slice](t) {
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
	if counter, ok := following.(*ssa.Alloc); !ok || counter.Comment != "rangeindex" || !isKind[*types.Array](v.Type()) {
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
	return isKindOf[*ssa.Call](instr) || isReceive(v) ||
		slices.ContainsFunc(instr.Operands(nil), func(operand *ssa.Value) bool { return *operand != nil && hasCall(*operand) })
}

// value returns an expression for v, after writing any statements it needs.
func (f *function) value(v ssa.Value) expr {
	if literal, ok := v.(*ssa.Alloc); ok {
		f.finishLiteral(literal)
	}
	if name, ok := f.names[v]; ok {
		return name
	}
	switch v := v.(type) {
	case *ssa.Const:
		return f.constant(v)
	case *ssa.Function:
		return f.functionValue(v)
	case *ssa.Global, *ssa.Alloc, *ssa.FieldAddr, *ssa.IndexAddr:
		return f.address(v)
	}
	if len(*v.Referrers()) > 1 {
		return f.compute(v)
	}
	f.stopWaiting(v)
	return f.render(v)
}

// simple returns a constant or a variable, which can be written twice.
func (f *function) simple(v ssa.Value) expr {
	e := f.value(v)
	if e.form > variableForm {
		return f.hold(e, v.Type())
	}
	return e
}

// unfolded returns v in a form that yaegi will not take for a constant.
func (f *function) unfolded(v ssa.Value) expr {
	e := f.value(v)
	if e.form == constantForm {
		return f.hold(e, v.Type())
	}
	return e
}

func (f *function) hold(e expr, t types.Type) expr {
	name := f.temp(t)
	f.emit("%s = %s", name, e)
	return expr{name, variableForm}
}

// compute evaluates v now and keeps it.
func (f *function) compute(v ssa.Value) expr {
	f.stopWaiting(v)
	e := f.render(v)
	f.emit("%s = %s", f.bind(v)[0], e)
	return f.names[v]
}

// bind gives v, or each part of it, a variable.
func (f *function) bind(v ssa.Value) []string { return f.bindAs(v, v.Type()) }

func (f *function) bindAs(v ssa.Value, typ types.Type) []string {
	declare := f.variable
	if f.staysInBlock(v) {
		declare = f.temp
		f.busyUntil = max(f.busyUntil, f.lastUse(v))
	}
	var names []string
	for _, t := range tupleTypes(typ) {
		names = append(names, declare(t))
	}
	if f.tuples[v] = names; len(names) == 1 {
		f.names[v] = expr{names[0], variableForm}
	}
	return names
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
}

func (f *function) finishLiterals() {
	for _, alloc := range f.literalOrder {
		f.finishLiteral(alloc)
	}
	f.literalOrder = nil
}

// temp returns a variable that is free again once the statement at hand is done.
func (f *function) temp(t types.Type) string {
	typ := f.typeOf(t)
	var name string
	if free := f.freeTemps[typ]; len(free) > 0 {
		name, f.freeTemps[typ] = free[len(free)-1], free[:len(free)-1]
	} else {
		name = f.variable(t)
	}
	f.busyTemps = append(f.busyTemps, [2]string{typ, name})
	return name
}

// releaseTemps comes after the instruction at a place, and frees all
// temporaries if nothing that is to come refers to one.
func (f *function) releaseTemps(place int) {
	if place+1 < len(f.block.Instrs) && (len(f.waiting) > 0 || len(f.literals) > 0 || place < f.busyUntil) {
		return
	}
	for _, temp := range f.busyTemps {
		f.freeTemps[temp[0]] = append(f.freeTemps[temp[0]], temp[1])
	}
	f.busyTemps, f.busyUntil, f.waitingOrder, f.turnKeepers = nil, 0, nil, nil
	if len(f.waiting) > 0 {
		clear(f.waiting)
	}
}

// lastUse returns the last place in the block that refers to v or a part of it.
func (f *function) lastUse(v ssa.Value) (place int) {
	for _, user := range *v.Referrers() {
		if user.Block() != f.block {
			continue
		}
		place = max(place, f.places[user])
		if derived, _ := user.(ssa.Value); isKindOf[*ssa.Extract](user) || isAddress(derived) {
			place = max(place, f.lastUse(derived))
		}
	}
	return place
}
