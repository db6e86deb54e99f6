package record

import (
	"go/token"
	"reflect"
	"unsafe"

	"github.com/mazebook/mazebook/lessons/internal/trace"
	"github.com/mazebook/mazebook/lessons/run/internal/instrument"
)

// A variable is what the activations of one variable, or of a field of it, have in common.
type variable struct {
	instrument.Variable
	isGlobal bool
	scope    *trace.Lines
	// objects has what it stands for at each depth, or 0.
	objects []int
	// function and depth are those of the last call that declared it.
	function string
	depth    int
}

type variableKey struct {
	declared token.Pos
	name     string
	// shape is nil unless the variable is its object, as a scalar is.
	shape *shape
}

// variableNamed returns the variable at hand, or a field of it, and its depth.
// The depth is 0 unless it is a local variable.
func (r *Recorder) variableNamed(name string, s *shape) (v *variable, depth int) {
	if v = r.at.variable; v == nil || name != r.at.Name {
		key := variableKey{r.at.Declared, name, s}
		if v = r.variables[key]; v == nil {
			v = r.newVariable(r.at.Declared)
			r.variables[key] = v
		}
		if name == r.at.Name {
			r.at.variable = v
		}
	}
	if r.at.Local {
		v.function, v.depth = r.at.FunctionName, r.depth
	}
	for len(v.objects) <= v.depth {
		v.objects = append(v.objects, 0)
	}
	return v, v.depth
}

func (r *Recorder) newVariable(declared token.Pos) *variable {
	outlined := r.program.Outline.Variables[declared]
	if outlined == nil {
		return &variable{}
	}
	v := &variable{Variable: *outlined, isGlobal: !outlined.ScopeEnd.IsValid()}
	if !v.isGlobal {
		v.scope = new(r.linesOf(declared, v.ScopeEnd))
	}
	return v
}

// newObject returns an object that the variable at hand, or a field of it, now stands for.
func (r *Recorder) newObject(name string, s *shape) int {
	object := trace.Object{ID: len(r.Objects) + 1, Kind: trace.Scalar, Name: name, Type: s.name}
	switch {
	case s.key != nil:
		object.Kind = trace.Map
	case s.isList() && (s.elem.isList() || s.elem.kind == reflect.String):
		object.Kind = trace.Grid
	case s.isList():
		object.Kind = trace.List
	}
	v, depth := r.variableNamed(name, s.ifSmall())
	v.objects[depth], object.Scope, object.Parameter, object.Bits = object.ID, v.scope, v.Parameter, v.Bits && object.Kind == trace.Scalar
	if v.function != "" {
		object.Function, object.Depth = v.function, depth
	} else if !v.isGlobal && !s.isSmall() {
		object.Function, object.Depth = r.at.FunctionName, r.depth
	}
	r.Objects = append(r.Objects, object)
	return object.ID
}

func (s *shape) ifSmall() *shape {
	if s.isSmall() {
		return s
	}
	return nil
}

// refer records that the variable at hand, or a field of it, stands for an object, or for none.
func (r *Recorder) refer(name string, object int) {
	if !r.at.Declared.IsValid() || r.Steps() == 0 {
		return
	}
	if v, depth := r.variableNamed(name, nil); v.objects[depth] != object {
		v.objects[depth], r.held = object, r.held+regionBytes
		r.Aliases = append(r.Aliases, trace.Alias{
			Step: r.Steps() - 1, Object: object, Name: name, Function: v.function, Depth: depth, Scope: v.scope, Parameter: v.Parameter,
		})
	}
}

// A referral is a pointer's target, and what else decides the aliases that it makes.
type referral struct {
	target         unsafe.Pointer
	depth, objects int
}

// referThrough gives the name of a pointer to the objects that it leads to.
func (r *Recorder) referThrough(target unsafe.Pointer, s *shape, name string) {
	switch s.kind {
	case reflect.Struct:
		for _, field := range s.fields {
			if field.holdsLists() {
				r.referThrough(unsafe.Add(target, field.offset), field.shape, name+"."+field.name)
			}
		}
	case reflect.Slice:
		if h := r.holders[target]; h != nil && h.region != nil {
			r.refer(name, h.region.object)
		}
	case reflect.Map:
		if state := r.stateOf(pointerAt(target)); state != nil {
			r.refer(name, state.object)
		}
	case reflect.Array:
		for _, g := range r.near(uintptr(target)) {
			if g.single && g.item == nil && g.items.first == target && g.elem.erased == s.erased {
				r.refer(name, g.object)
			}
		}
	}
}
