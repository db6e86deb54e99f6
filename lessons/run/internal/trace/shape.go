package trace

import (
	"fmt"
	"go/types"
	"math"
	"reflect"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/mazebook/mazebook/lessons/run/internal/lower"
)

// A shape is what a trace can show of a type. Its erased type has the layout,
// and the reader's type the names.
type shape struct {
	erased reflect.Type
	kind   reflect.Kind
	size   uintptr
	name   string
	// shown is false for maps, funcs, interfaces and the like.
	shown bool
	// scalar is true of a basic type, a struct of them, or a pointer to either.
	scalar bool
	elem   *shape
	fields []field
}

type field struct {
	name   string
	offset uintptr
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
	s := &shape{erased: erased, kind: erased.Kind(), size: erased.Size(), name: erased.String()}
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
			part := r.shapeOf(erased.Field(i).Type, fields.Field(i).Type())
			s.fields = append(s.fields, field{fields.Field(i).Name(), erased.Field(i).Offset, part})
		}
		s.shown = s.size > 0
	case s.kind == reflect.Slice:
		s.elem = r.shapeOf(erased.Elem(), sourceElem)
		s.name, s.shown = "[]"+s.elem.name, s.elem.shown
	case s.kind == reflect.Array:
		s.elem = r.shapeOf(erased.Elem(), sourceElem)
		s.name, s.shown = fmt.Sprintf("[%d]%s", erased.Len(), s.elem.name), s.elem.shown && s.size > 0
	case s.kind == reflect.Pointer && sourceElem != nil:
		s.elem = r.shapeOf(erased.Elem(), sourceElem)
		s.name, s.scalar = "*"+s.elem.name, lower.IsScalar(sourceElem)
		s.shown = s.scalar
	}
	return s
}

func (s *shape) isList() bool { return s.kind == reflect.Slice || s.kind == reflect.Array }

// isSmall is true of what is used like a scalar, such as a [2]int.
func (s *shape) isSmall() bool {
	return s.scalar || s.kind == reflect.Array && s.erased.Len() <= 4 && s.elem.scalar
}

func (s *shape) holdsSlices() bool {
	return s.kind == reflect.Slice || s.kind == reflect.Array && s.elem.holdsSlices()
}

func (s *shape) holdsLists() bool {
	return s.isList() && s.shown || slices.ContainsFunc(s.fields, func(f field) bool { return f.holdsLists() })
}

// appendJSON writes a value. Of a struct it writes the small fields only.
func (s *shape) appendJSON(out []byte, v reflect.Value) []byte {
	switch {
	case v.CanInt():
		return strconv.AppendInt(out, v.Int(), 10)
	case v.CanUint():
		return strconv.AppendUint(out, v.Uint(), 10)
	case v.CanFloat() && !math.IsNaN(v.Float()) && !math.IsInf(v.Float(), 0):
		return strconv.AppendFloat(out, v.Float(), 'g', -1, s.erased.Bits())
	case v.CanFloat() || v.CanComplex():
		return appendString(out, fmt.Sprint(v))
	case s.kind == reflect.Bool:
		return strconv.AppendBool(out, v.Bool())
	case s.kind == reflect.String:
		return appendString(out, v.String())
	case !s.shown || s.kind != reflect.Struct && s.kind != reflect.Array && v.IsNil():
		return append(out, "null"...)
	case s.kind == reflect.Pointer:
		return s.elem.appendJSON(out, v.Elem())
	case s.kind == reflect.Struct:
		out = append(out, '{')
		for i, field := range s.fields {
			if field.shown && field.isSmall() {
				out = append(appendString(separate(out), field.name), ':')
				out = field.appendJSON(out, v.Field(i))
			}
		}
		return append(out, '}')
	}
	out = append(out, '[')
	for i := 0; i < v.Len() && len(out) <= maxBytes; i++ {
		out = s.elem.appendJSON(separate(out), v.Index(i))
	}
	return append(out, ']')
}

func separate(out []byte) []byte {
	if last := out[len(out)-1]; last == '[' || last == '{' {
		return out
	}
	return append(out, ',')
}

func appendString(out []byte, text string) []byte {
	out = append(out, '"')
	for _, c := range text[:min(len(text), maxBytes)] {
		if c < ' ' || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&' {
			out = fmt.Appendf(out, `\u%04x`, c)
		} else {
			out = utf8.AppendRune(out, c)
		}
	}
	return append(out, '"')
}
