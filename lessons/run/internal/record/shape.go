package record

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"

	"github.com/mazebook/mazebook/lessons/internal/trace"
	"github.com/mazebook/mazebook/lessons/run/internal/lower"
)

// A shape is what a trace can show of a type. Its erased type has the layout,
// and the reader's type the names.
type shape struct {
	erased reflect.Type
	kind   reflect.Kind
	size   uintptr
	name   string
	// shown is false for what is never part of a value: maps, funcs, interfaces and the like.
	shown bool
	// scalar is true of a basic type, a struct of them, or a pointer to either.
	scalar      bool
	hasPointers bool
	length      int    // of an array
	key         *shape // of a map that is traced
	elem        *shape
	fields      []field
}

type field struct {
	name   string
	offset uintptr
	label  []byte // what comes before its value in JSON, if it is written
	*shape
}

type shapeKey struct {
	erased reflect.Type
	source types.Type
}

// shapeOf takes a nil source for a type that has no struct in it.
func (r *Recorder) shapeOf(erased reflect.Type, source types.Type) *shape {
	if s, ok := r.shapes[shapeKey{erased, source}]; ok {
		return s
	}
	s := &shape{erased: erased, kind: erased.Kind(), size: erased.Size(), name: erased.String(), hasPointers: hasPointers(erased)}
	r.shapes[shapeKey{erased, source}] = s
	var underlying, sourceElem types.Type
	if source != nil {
		underlying = source.Underlying()
		if container, ok := underlying.(interface{ Elem() types.Type }); ok {
			sourceElem = container.Elem()
		}
	}
	fields, isStruct := underlying.(*types.Struct)
	switch {
	case s.kind <= reflect.Complex128 || s.kind == reflect.String:
		s.shown, s.scalar = true, true
	case isStruct && erased.Name() == "":
		s.name, s.scalar = lower.TypeString(source), lower.IsScalar(source)
		for i := range fields.NumFields() {
			f := field{name: fields.Field(i).Name(), offset: erased.Field(i).Offset, shape: r.shapeOf(erased.Field(i).Type, fields.Field(i).Type())}
			if f.shown && f.isSmall() {
				f.label = append(trace.AppendString(nil, f.name), ':')
			}
			s.fields = append(s.fields, f)
		}
		s.shown = s.size > 0
	case s.kind == reflect.Slice:
		s.elem = r.shapeOf(erased.Elem(), sourceElem)
		s.name, s.shown = "[]"+s.elem.name, s.elem.shown
	case s.kind == reflect.Array:
		s.elem, s.length = r.shapeOf(erased.Elem(), sourceElem), erased.Len()
		s.name, s.shown = fmt.Sprintf("[%d]%s", s.length, s.elem.name), s.elem.shown && s.size > 0
	case s.kind == reflect.Map && source != nil && lower.IsTracedMap(source):
		s.key, s.elem = r.shapeOf(erased.Key(), underlying.(*types.Map).Key()), r.shapeOf(erased.Elem(), sourceElem)
		s.name = fmt.Sprintf("map[%s]%s", s.key.name, s.elem.name)
	case s.kind == reflect.Pointer && sourceElem != nil:
		s.elem = r.shapeOf(erased.Elem(), sourceElem)
		s.name, s.scalar = "*"+s.elem.name, lower.IsScalar(sourceElem)
		s.shown = s.scalar
	}
	return s
}

func (s *shape) isList() bool { return s.kind == reflect.Slice || s.kind == reflect.Array }

func (s *shape) isSmall() bool {
	return s.scalar || s.kind == reflect.Array && s.length <= lower.SmallArray && s.elem.scalar
}

func (s *shape) holdsSlices() bool {
	return s.kind == reflect.Slice || s.kind == reflect.Array && s.elem.holdsSlices()
}

func (s *shape) holdsLists() bool {
	return s.isList() && s.shown || s.key != nil || slices.ContainsFunc(s.fields, func(f field) bool { return f.holdsLists() })
}
