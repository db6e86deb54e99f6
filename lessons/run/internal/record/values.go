package record

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"unsafe"

	"github.com/mazebook/mazebook/lessons/internal/trace"
)

// appendJSON writes the value at an address. Of a struct it writes the small fields only.
func (s *shape) appendJSON(out []byte, value unsafe.Pointer) []byte {
	if s.kind == reflect.Struct && s.size == 0 {
		return append(out, "{}"...)
	} else if !s.shown {
		return append(out, "null"...)
	}
	switch s.kind {
	case reflect.Int:
		return trace.AppendInt(out, *(*int)(value))
	case reflect.Bool:
		return strconv.AppendBool(out, *(*bool)(value))
	case reflect.String:
		return trace.AppendString(out, *(*string)(value))
	case reflect.Array:
		return s.elem.appendList(out, span{first: value, len: s.length})
	case reflect.Slice:
		return s.elem.appendList(out, spanAt(value))
	case reflect.Pointer:
		if target := *(*unsafe.Pointer)(value); target != nil {
			return s.elem.appendJSON(out, target)
		}
		return append(out, "null"...)
	case reflect.Struct:
		out = append(out, '{')
		for i := range s.fields {
			if field := &s.fields[i]; field.label != nil {
				out = field.appendJSON(append(trace.Separate(out), field.label...), unsafe.Add(value, field.offset))
			}
		}
		return append(out, '}')
	}
	return appendNumber(out, reflect.NewAt(s.erased, value).Elem())
}

// appendCopy writes a value that has no address.
func (s *shape) appendCopy(out []byte, v reflect.Value) []byte {
	held := reflect.New(s.erased)
	held.Elem().Set(v)
	return s.appendJSON(out, held.UnsafePointer())
}

func (s *shape) appendList(out []byte, items span) []byte {
	if items.first == nil {
		return append(out, "null"...)
	}
	out = append(out, '[')
	for i := 0; i < items.len && len(out) <= trace.MaxBytes; i++ {
		out = s.appendJSON(trace.Separate(out), s.item(items.first, i))
	}
	return append(out, ']')
}

func appendNumber(out []byte, v reflect.Value) []byte {
	switch {
	case v.CanInt():
		return strconv.AppendInt(out, v.Int(), 10)
	case v.CanUint():
		return strconv.AppendUint(out, v.Uint(), 10)
	case v.CanFloat() && !math.IsNaN(v.Float()) && !math.IsInf(v.Float(), 0):
		return strconv.AppendFloat(out, v.Float(), 'g', -1, v.Type().Bits())
	}
	return trace.AppendString(out, fmt.Sprint(v))
}
