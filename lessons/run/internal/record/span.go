package record

import (
	"reflect"
	"slices"
	"unsafe"
)

// A span is a slice of any type, laid out as Go lays one out. Through reflect,
// every reslice would cost an allocation.
type span struct {
	first    unsafe.Pointer
	len, cap int
}

func spanAt(variable unsafe.Pointer) span { return *(*span)(variable) }

func pointerAt(variable unsafe.Pointer) unsafe.Pointer { return *(*unsafe.Pointer)(variable) }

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
	const page = 4096
	switch target, source := s.bytes(to, count), s.bytes(from, count); {
	case s.kind == reflect.Slice && count == 1:
		*(*span)(to) = spanAt(from)
	case s.hasPointers: // the collector has to be told
		reflect.Copy(reflect.SliceAt(s.erased, to, count), reflect.SliceAt(s.erased, from, count))
	case len(source) < 16*page:
		copy(target, source)
	default: // most of a large array is never touched, and then takes no memory
		for at := 0; at < len(source); at += page {
			if piece := source[at:min(at+page, len(source))]; string(piece) != string(target[at:][:len(piece)]) {
				copy(target[at:], piece)
			}
		}
	}
}

// firstDifference returns the first item from one up to another that differs in two lists, or else the latter.
func (s *shape) firstDifference(a, b unsafe.Pointer, from, to int) int {
	for stride := 1; from < to; {
		count := min(stride, to-from)
		if s.same(s.item(a, from), s.item(b, from), count) {
			from, stride = from+count, 2*stride
		} else if stride = count / 2; count == 1 {
			break
		}
	}
	return from
}

// runAt counts the items from i on that are all alike.
func (s *shape) runAt(items span, i int) int {
	if items.len-i < shortestRun {
		return 1
	}
	return 1 + s.firstDifference(s.item(items.first, i), s.item(items.first, i+1), 0, items.len-i-1)
}

func (s *shape) same(a, b unsafe.Pointer, count int) bool {
	return string(s.bytes(a, count)) == string(s.bytes(b, count))
}

func (s *shape) isZero(value unsafe.Pointer) bool {
	return !slices.ContainsFunc(s.bytes(value, 1), func(b byte) bool { return b != 0 })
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
