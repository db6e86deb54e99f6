package record

import (
	"reflect"
	"unsafe"
)

// A span is a slice of any type, laid out as Go lays one out. Through reflect,
// every reslice would cost an allocation.
type span struct {
	first    unsafe.Pointer
	len, cap int
}

func spanAt(variable unsafe.Pointer) span { return *(*span)(variable) }

func (s span) start() uintptr { return uintptr(s.first) }

func (s span) sameAs(other span) bool { return s.first == other.first && s.len == other.len }

// item returns the address of item i of those that start at first.
func (s *shape) item(first unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(first, uintptr(i)*s.size)
}

// slice is items[from:to].
func (s *shape) slice(items span, from, to int) span {
	if from == items.cap { // no pointer may lead past its array
		return span{first: items.first}
	}
	return span{s.item(items.first, from), to - from, items.cap - from}
}

// append is append(items, more...).
func (s *shape) append(items, more span) span {
	if more.len == 0 {
		return items
	}
	if needed := items.len + more.len; needed > items.cap {
		room := needed + items.len
		grown := reflect.MakeSlice(reflect.SliceOf(s.erased), room, room).UnsafePointer()
		s.copy(grown, items.first, items.len)
		items.first, items.cap = grown, room
	}
	s.copy(s.item(items.first, items.len), more.first, more.len)
	items.len += more.len
	return items
}

func (s *shape) copy(to, from unsafe.Pointer, count int) {
	if s.hasPointers { // the collector has to be told
		reflect.Copy(reflect.SliceAt(s.erased, to, count), reflect.SliceAt(s.erased, from, count))
	} else {
		copy(s.bytes(to, count), s.bytes(from, count))
	}
}

func (s *shape) same(a, b unsafe.Pointer, count int) bool {
	return string(s.bytes(a, count)) == string(s.bytes(b, count))
}

func (s *shape) bytes(first unsafe.Pointer, count int) []byte {
	return unsafe.Slice((*byte)(first), uintptr(count)*s.size)
}

func hasPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return hasPointers(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if hasPointers(field.Type) {
				return true
			}
		}
		return false
	}
	return t.Kind() > reflect.Complex128
}
