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

var ops = []Op{1: Set, New, Push, PopFront, PopBack, Read, PushFront}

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

// An Encoder writes a trace, a record at a time.
type Encoder struct {
	records         []byte
	steps, writes   int
	overflowed      bool
	line, lineDepth int

	lines       []place
	lineIndexes map[place]int
	names       []string
	nameIndexes map[string]int
	Objects     []Object
}

// NewEncoder returns an Encoder with no records.
func NewEncoder() Encoder {
	return Encoder{line: -1, lineIndexes: map[place]int{}, nameIndexes: map[string]int{}, names: []string{""}, Objects: []Object{}}
}

func intern[T comparable](list *[]T, indexes map[T]int, item T) int {
	index, ok := indexes[item]
	if !ok {
		index, *list = len(*list), append(*list, item)
		indexes[item] = index
	}
	return index
}

func (e *Encoder) LineIndex(cell string, line int) int {
	return intern(&e.lines, e.lineIndexes, place{cell, line})
}

func (e *Encoder) NameIndex(name string) int { return intern(&e.names, e.nameIndexes, name) }

// room returns the records with space for more. A page costs time only once it is
// written, so few copies matter more than a close fit.
func (e *Encoder) room() []byte {
	if cap(e.records)-len(e.records) < 100 {
		e.records = append(make([]byte, 0, len(e.records)+min(3*len(e.records)+4096, MaxBytes/2)), e.records...)
	}
	return e.records
}

func appendCount(out []byte, n int) []byte { return binary.AppendUvarint(out, uint64(n)) }

// Step starts a step, unless the last one is at the same line of the same call.
func (e *Encoder) Step(line, depth int) {
	if line != e.line || depth != e.lineDepth {
		e.line, e.lineDepth = line, depth
		e.steps++
		e.records = appendCount(appendCount(append(e.room(), 0), line), max(depth, 0))
	}
}

func (e *Encoder) Write(object int, op Op, name int, index []int, value []byte) {
	if e.overflowed = e.overflowed || len(e.records)+len(value) > MaxBytes; e.overflowed || e.steps == 0 {
		return
	}
	e.writes++
	out := appendCount(appendCount(append(e.room(), byte(slices.Index(ops, op))), object), name)
	out = appendCount(out, len(index))
	for _, subscript := range index {
		out = appendCount(out, subscript)
	}
	e.records = append(appendCount(out, len(value)), value...)
}

func (e *Encoder) Encode(truncated bool) []byte {
	// Nothing in a header can fail to marshal.
	text, _ := json.Marshal(header{e.steps, e.lines, e.names, e.Objects})
	data := binary.LittleEndian.AppendUint32(append(e.records, text...), uint32(len(text)))
	if truncated {
		return append(data, 1)
	}
	return append(data, 0)
}

// IsTruncated tells that much of an encoded trace without decoding it.
func IsTruncated(data []byte) bool { return bytes.HasSuffix(data, []byte{1}) }

// MaxBytes is the most that an Encoder takes.
const MaxBytes = 24 << 20

// Events counts the steps and writes so far.
func (e *Encoder) Events() int { return e.steps + e.writes }

// Overflowed reports whether a write did not fit.
func (e *Encoder) Overflowed() bool { return e.overflowed }
