package trace

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"slices"
)

// An encoded trace is records, a JSON header, the header's length, and a byte that
// is 1 if it is truncated. A record is a byte and then varints: 0, line, depth for
// a step, or else an op's number, object, name, the count of subscripts, those, and
// the value's length and bytes. It passes only between two copies of one binary.

var ops = []Op{1: Set, New, Push, PopFront, PopBack}

type header struct {
	Steps   int
	Lines   []place
	Names   []string
	Objects []Object
}

type place struct {
	Cell string
	Line int
}

type encoder struct {
	records []byte
	// value is the JSON for the next write.
	value           []byte
	steps, writes   int
	overflowed      bool
	line, lineDepth int

	lines       []place
	lineIndexes map[place]int
	names       []string
	nameIndexes map[string]int
	objects     []Object
}

func newEncoder() encoder {
	return encoder{line: -1, lineIndexes: map[place]int{}, nameIndexes: map[string]int{}, names: []string{""}, objects: []Object{}}
}

func intern[T comparable](list *[]T, indexes map[T]int, item T) int {
	index, ok := indexes[item]
	if !ok {
		index, *list = len(*list), append(*list, item)
		indexes[item] = index
	}
	return index
}

func (e *encoder) lineIndex(cell string, line int) int {
	return intern(&e.lines, e.lineIndexes, place{cell, line})
}

func (e *encoder) nameIndex(name string) int { return intern(&e.names, e.nameIndexes, name) }

// room returns the records with space for more. A page costs time only once it is
// written, so few copies matter more than a close fit.
func (e *encoder) room() []byte {
	if cap(e.records)-len(e.records) < 100 {
		e.records = append(make([]byte, 0, len(e.records)+min(3*len(e.records)+4096, maxBytes/2)), e.records...)
	}
	return e.records
}

func appendCount(out []byte, n int) []byte { return binary.AppendUvarint(out, uint64(n)) }

// step starts a step, unless the last one is at the same line of the same call.
func (e *encoder) step(line, depth int) {
	if line != e.line || depth != e.lineDepth {
		e.line, e.lineDepth = line, depth
		e.steps++
		e.records = appendCount(appendCount(append(e.room(), 0), line), max(depth, 0))
	}
}

func (e *encoder) write(object int, op Op, name int, index []int) {
	if e.overflowed = e.overflowed || len(e.records)+len(e.value) > maxBytes; e.overflowed || e.steps == 0 {
		return
	}
	e.writes++
	out := appendCount(appendCount(append(e.room(), byte(slices.Index(ops, op))), object), name)
	out = appendCount(out, len(index))
	for _, subscript := range index {
		out = appendCount(out, subscript)
	}
	e.records = append(appendCount(out, len(e.value)), e.value...)
}

func (e *encoder) encode(truncated bool) []byte {
	// Nothing in a header can fail to marshal.
	text, _ := json.Marshal(header{e.steps, e.lines, e.names, e.objects})
	data := binary.LittleEndian.AppendUint32(append(e.records, text...), uint32(len(text)))
	if truncated {
		return append(data, 1)
	}
	return append(data, 0)
}

// IsTruncated tells that much of an encoded trace without decoding it.
func IsTruncated(data []byte) bool { return bytes.HasSuffix(data, []byte{1}) }
