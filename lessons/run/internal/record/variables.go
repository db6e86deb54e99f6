package record

import (
	"go/token"
	"reflect"
	"unsafe"

	"github.com/mazebook/mazebook/lessons/internal/trace"
	"github.com/mazebook/mazebook/lessons/run/internal/lower"
)

// A variableKey is what activations of one variable have in common.
type variableKey struct {
	declared token.Pos
	name     string
	shape    *shape
	depth    int
}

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
	if r.at.Variable.IsValid() || !s.isSmall() {
		object.Function, object.Depth = r.at.function, r.depth
	}
	r.Objects = append(r.Objects, object)
	return object.ID
}

// variable returns the object of a small variable, and the op that writes it.
func (r *Recorder) variable(name string, s *shape) (object int, op trace.Op) {
	isSites := name == r.at.Name
	if isSites && r.at.object > 0 && r.at.objectDepth == r.depth {
		return r.at.object, trace.Set
	}
	key := variableKey{declared: r.at.Variable, name: name, shape: s}
	if key.declared.IsValid() {
		key.depth = r.depth
	}
	object, op = r.variables[key], trace.Set
	if object == 0 {
		object, op = r.newObject(name, s), trace.New
		r.variables[key] = object
	}
	if isSites {
		r.at.object, r.at.objectDepth = object, r.depth
	}
	return object, op
}

// wrote records that the value at an address has just been written.
func (r *Recorder) wrote(address unsafe.Pointer, s *shape, name string, mayFollow bool) {
	isPrivate := !r.at.Shared && (s.scalar || s.kind == reflect.Slice) && !r.at.Element
	isComposite := s.kind == reflect.Struct && !s.scalar
	switch {
	case s.size == 0:
	case !isPrivate && (!isComposite || r.at.Element) && r.refresh(address, s.size, true):
	case r.at.Element || name == "":
	case isComposite:
		for _, field := range s.fields {
			r.wrote(unsafe.Add(address, field.offset), field.shape, name+"."+field.name, mayFollow)
		}
	case s.kind == reflect.Pointer && !s.scalar:
		if target := *(*unsafe.Pointer)(address); mayFollow && s.elem != nil && target != nil && !r.followed[target] && s.elem.holdsLists() {
			r.followed[target] = true
			r.follow(target, s.elem, name)
		}
	case s.key != nil:
		r.mapAssigned(address, s, name)
	case !s.shown:
	case s.kind == reflect.Slice:
		r.assigned(address, s, name)
	default:
		r.declared(address, s, name, isPrivate)
	}
}

// follow records what a pointer leads to, unless that is known already.
func (r *Recorder) follow(address unsafe.Pointer, s *shape, name string) {
	at := r.at
	defer func() { r.at = at }()
	r.at = &Site{Event: lower.Event{Shared: true}, function: at.function}
	if s.kind != reflect.Struct {
		if !r.refresh(address, s.size, false) {
			r.wrote(address, s, name, false)
		}
		return
	}
	for _, field := range s.fields {
		r.follow(unsafe.Add(address, field.offset), field.shape, name+"."+field.name)
	}
}

// declared records a scalar or an array that no region covers yet.
func (r *Recorder) declared(address unsafe.Pointer, s *shape, name string, isPrivate bool) {
	object, op := 0, trace.New
	if s.isSmall() {
		object, op = r.variable(name, s)
	} else {
		object = r.newObject(name, s)
	}
	r.emitValue(object, op, nil, s, address)
	if !isPrivate {
		r.add(&region{object: object, elem: s, single: true}, span{address, 1, 1})
	}
}

func (r *Recorder) emitValue(object int, op trace.Op, index []int, s *shape, value unsafe.Pointer) {
	r.value = s.appendJSON(r.value[:0], value)
	r.emit(object, op, index)
}

// maybeWrote looks for changes behind a pointer, a slice or a map.
func (r *Recorder) maybeWrote(v reflect.Value, s *shape) {
	if s.kind == reflect.Struct && !s.shown { // an interface
		v, _ = r.program.Unbox(v.Field(0).Interface())
	}
	switch {
	case v.Kind() == reflect.Map:
		r.mapChanged(v)
	case v.Kind() == reflect.Slice:
		r.refresh(v.UnsafePointer(), uintptr(v.Len())*v.Type().Elem().Size(), false)
	case v.Kind() == reflect.Pointer && s.scalar:
		r.refresh(v.UnsafePointer(), v.Type().Elem().Size(), true)
	default: // such as sort.Reverse, which hides its slice
		r.refreshAll()
	}
}
