package lower

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/mazebook/mazebook/lessons/run/internal/ir"
)

// A value is written where it is used, or else kept in a temporary.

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

// inVariable holds e unless it is a variable already.
func (f *function) inVariable(e expr, t types.Type) expr {
	if e.form == variableForm {
		return e
	}
	return f.hold(e, t)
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
	for _, t := range ir.TupleTypes(typ) {
		names = append(names, declare(t))
	}
	if f.tuples[v] = names; len(names) == 1 {
		f.names[v] = expr{names[0], variableForm}
	}
	return names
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
		if derived, _ := user.(ssa.Value); ir.IsKindOf[*ssa.Extract](user) || isAddress(derived) {
			place = max(place, f.lastUse(derived))
		}
	}
	return place
}
