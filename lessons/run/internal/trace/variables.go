package trace

import (
	"go/token"
	"go/types"
	"reflect"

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
	object := Object{ID: len(r.objects) + 1, Kind: Scalar, Name: name, Type: s.name}
	if s.isList() {
		object.Kind = List
		if s.elem.isList() || s.elem.kind == reflect.String {
			object.Kind = Grid
		}
	}
	if r.at.Variable.IsValid() || !s.isSmall() {
		object.Function, object.Depth = r.at.function, r.depth
	}
	r.objects = append(r.objects, object)
	return object.ID
}

// variable returns the object of a small variable, and the op that writes it.
func (r *Recorder) variable(name string, s *shape) (object int, op Op) {
	isSites := name == r.at.Name
	if isSites && r.at.object > 0 && r.at.objectDepth == r.depth {
		return r.at.object, Set
	}
	key := variableKey{declared: r.at.Variable, name: name, shape: s}
	if key.declared.IsValid() {
		key.depth = r.depth
	}
	object, op = r.variables[key], Set
	if object == 0 {
		object, op = r.newObject(name, s), New
		r.variables[key] = object
	}
	if isSites {
		r.at.object, r.at.objectDepth = object, r.depth
	}
	return object, op
}

// wrote records that v, an addressable value, has just been written.
func (r *Recorder) wrote(v reflect.Value, s *shape, name string, mayFollow bool) {
	address := v.Addr().UnsafePointer()
	isPrivate := !r.at.Shared && (s.scalar || s.kind == reflect.Slice) && !r.at.Element
	isComposite := s.kind == reflect.Struct && !s.scalar
	switch {
	case s.size == 0:
	case !isPrivate && (!isComposite || r.at.Element) && r.refresh(address, s.size, true):
	case r.at.Element || name == "":
	case isComposite:
		for i, field := range s.fields {
			r.wrote(v.Field(i), field.shape, name+"."+field.name, mayFollow)
		}
	case s.kind == reflect.Pointer && !s.scalar:
		if mayFollow && s.elem != nil && !v.IsNil() && !r.followed[v.UnsafePointer()] && s.elem.holdsLists() {
			r.followed[v.UnsafePointer()] = true
			r.follow(v.Elem(), s.elem, name)
		}
	case !s.shown:
	case s.kind == reflect.Slice:
		r.assigned(v, s, name)
	default:
		r.declared(v, s, name, isPrivate)
	}
}

// follow records what a pointer leads to, unless that is known already.
func (r *Recorder) follow(v reflect.Value, s *shape, name string) {
	at := r.at
	defer func() { r.at = at }()
	r.at = &site{Event: lower.Event{Shared: true}, function: at.function}
	if s.kind != reflect.Struct {
		if !r.refresh(v.Addr().UnsafePointer(), s.size, false) {
			r.wrote(v, s, name, false)
		}
		return
	}
	for i, field := range s.fields {
		r.follow(v.Field(i), field.shape, name+"."+field.name)
	}
}

// declared records a scalar or an array that no region covers yet.
func (r *Recorder) declared(v reflect.Value, s *shape, name string, isPrivate bool) {
	object, op := 0, New
	if s.isSmall() {
		object, op = r.variable(name, s)
	} else {
		object = r.newObject(name, s)
	}
	r.emitValue(object, op, nil, s, v)
	if !isPrivate {
		r.add(&region{object: object, elem: s, single: true}, reflect.SliceAt(s.erased, v.Addr().UnsafePointer(), 1))
	}
}

func (r *Recorder) emitValue(object int, op Op, index []int, s *shape, v reflect.Value) {
	r.value = s.appendJSON(r.value[:0], v)
	r.emit(object, op, index)
}

// maybeWrote looks for changes behind a pointer or a slice.
func (r *Recorder) maybeWrote(v reflect.Value, s *shape, unbox func(any) (reflect.Value, types.Type)) {
	if s.kind == reflect.Struct && !s.shown { // an interface
		v, _ = unbox(v.Field(0).Interface())
	}
	switch {
	case v.Kind() == reflect.Slice:
		r.refresh(v.UnsafePointer(), uintptr(v.Len())*v.Type().Elem().Size(), false)
	case v.Kind() == reflect.Pointer && s.scalar:
		r.refresh(v.UnsafePointer(), v.Type().Elem().Size(), true)
	default: // such as sort.Reverse, which hides its slice
		r.refreshAll()
	}
}
