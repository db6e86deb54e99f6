package record

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"unsafe"

	"github.com/mazebook/mazebook/lessons/internal/trace"
)

// An element is written whole at each change, so a list inside one is shown only
// up to a length. A path kept in every entry of a queue would fill the trace.
const (
	anyLength     = math.MaxInt
	longestInside = 256 // in a map, an interface or behind a pointer
	longestField  = 64
	tooLong       = `"…"`
)

// shortestRun is the fewest equal items that are written as ITEM*N.
const shortestRun = 8

// A writer makes the JSON for the next record.
type writer struct {
	value []byte
	// spared is how much longer it would be without runs.
	spared int
	// boxes counts the interfaces around the part at hand, which may hold themselves.
	boxes int
}

func (w *writer) text(s string) { w.value = append(w.value, s...) }

func (w *writer) separate() { w.value = trace.Separate(w.value) }

// put writes the value at an address. Of a struct it writes the labelled fields only.
func (r *Recorder) put(s *shape, value unsafe.Pointer, longest int) {
	switch {
	case s.kind == reflect.Int:
		r.value = trace.AppendInt(r.value, *(*int)(value))
	case s.kind == reflect.Bool:
		r.value = strconv.AppendBool(r.value, *(*bool)(value))
	case s.kind == reflect.String:
		r.value = trace.AppendString(r.value, *(*string)(value))
	case s.kind == reflect.Struct && s.size == 0:
		r.text("{}")
	case !s.shown:
		r.text("null")
	case s.isInterface:
		if inner, at := r.unbox(*(*any)(value)); inner == nil || r.boxes > 1 {
			r.text("null")
		} else {
			r.boxes++
			r.put(inner, at, min(longest, longestInside))
			r.boxes--
		}
	case s.kind == reflect.Array:
		r.putList(s.elem, span{first: value, len: s.length}, longest)
	case s.kind == reflect.Slice:
		r.putList(s.elem, spanAt(value), longest)
	case s.kind == reflect.Map:
		r.putMap(s, s.at(value), longestInside)
	case s.kind == reflect.Pointer && pointerAt(value) == nil:
		r.text("null")
	case s.kind == reflect.Pointer:
		r.put(s.elem, pointerAt(value), min(longest, longestInside))
	case s.kind == reflect.Struct:
		r.text("{")
		for i := range s.fields {
			if field := &s.fields[i]; field.label != nil {
				r.value = append(trace.Separate(r.value), field.label...)
				r.put(field.shape, unsafe.Add(value, field.offset), longestField)
			}
		}
		r.text("}")
	default:
		r.value = appendNumber(r.value, s.at(value))
	}
}

// unbox returns the shape and the address of a copy of what an interface holds, or nil.
func (r *Recorder) unbox(x any) (*shape, unsafe.Pointer) {
	v, source := r.program.Unbox(x)
	if !v.IsValid() {
		return nil, nil
	}
	return r.shapeOf(v.Type(), source), addressOf(v)
}

// addressOf returns the address of a copy.
func addressOf(v reflect.Value) unsafe.Pointer {
	held := reflect.New(v.Type())
	held.Elem().Set(v)
	return held.UnsafePointer()
}

func (r *Recorder) putList(elem *shape, items span, longest int) {
	if items.first == nil {
		r.text("null")
		return
	} else if items.len > longest {
		r.text(tooLong)
		return
	}
	r.text("[")
	for i := 0; i < items.len && len(r.value) <= trace.MaxBytes; i++ {
		r.separate()
		before := len(r.value) + r.spared
		r.put(elem, elem.item(items.first, i), longest)
		if run := elem.runAt(items, i); run >= shortestRun {
			r.spared += (run - 1) * (len(r.value) + r.spared - before + len(","))
			r.value = trace.AppendInt(append(r.value, '*'), run)
			i += run - 1
		}
	}
	r.text("]")
}

// putMap writes a list of [key, value], and returns the keys in its order.
func (r *Recorder) putMap(s *shape, m reflect.Value, longest int) (keys []reflect.Value) {
	if m.IsNil() {
		r.text("null")
		return nil
	} else if m.Len() > longest {
		r.text(tooLong)
		return nil
	}
	type entry struct {
		key, value reflect.Value
		order      []byte
	}
	var entries []entry
	for key, value := range m.Seq2() {
		start := len(r.value)
		r.put(s.key, addressOf(key), anyLength)
		entries, r.value = append(entries, entry{key, value, bytes.Clone(r.value[start:])}), r.value[:start]
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(len(a.order), len(b.order)), bytes.Compare(a.order, b.order))
	})
	r.text("[")
	for _, e := range entries {
		r.separate()
		r.putEntry(s, addressOf(e.key), addressOf(e.value))
		keys = append(keys, e.key)
	}
	r.text("]")
	return keys
}

func (r *Recorder) putEntry(s *shape, key, value unsafe.Pointer) {
	r.text("[")
	r.put(s.key, key, anyLength)
	r.text(",")
	r.put(s.elem, value, longestInside)
	r.text("]")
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
