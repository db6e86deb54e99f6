package trace

import "iter"

// Steps is a list of steps. They stay encoded, which takes a tenth of the memory
// and saves most of the time of a long trace. The zero Steps is empty.
type Steps struct {
	records []byte
	// starts holds where each step begins in records, and then their end.
	starts []int32
	lines  []place
	names  []string
}

// A Step is one visit to a line.
type Step struct {
	// Cell is the id of a used cell, or empty for the request's own source.
	Cell string
	Line int
	// Depth counts the reader's functions on the stack, so main is 1.
	Depth int
}

// Len returns the number of steps.
func (s Steps) Len() int { return max(len(s.starts)-1, 0) }

// Size returns about how many bytes of memory the steps take.
func (s Steps) Size() int { return len(s.records) + 4*len(s.starts) }

// At returns step i.
func (s Steps) At(i int) Step {
	c := cursor{s.records, int(s.starts[i]) + 1}
	at := s.lines[c.next()]
	return Step{at.Cell, at.Line, c.next()}
}

// Writes returns what step i wrote, in order.
func (s Steps) Writes(i int) iter.Seq[Write] {
	return func(yield func(Write) bool) {
		for c, end := s.writesOf(i); c.at < end; {
			if !yield(c.write(s.names)) {
				return
			}
		}
	}
}

// writesOf returns where the writes of step i begin and end.
func (s Steps) writesOf(i int) (c cursor, end int) {
	c = cursor{s.records, int(s.starts[i]) + 1}
	c.skip(2) // its line and depth
	return c, int(s.starts[i+1])
}

// The methods of Steps are public through package run, and these two need not be.

// Cut returns the first n steps.
func Cut(s Steps, n int) Steps {
	s.starts = s.starts[:n+1]
	return s
}

// Select visits the writes to the objects that are wanted, by id, and tells how
// many writes came before each. It passes quickly over the others.
func Select(s Steps, wanted []bool, visit func(step, before int, w *Write)) {
	var room []Write
	before := 0
	for step := range s.Len() {
		for c, end := s.writesOf(step); c.at < end; before++ {
			if object := (cursor{c.records, c.at + 1}); !wanted[object.next()] {
				c.skipWrite()
				continue
			}
			if len(room) == 0 {
				room = make([]Write, 256)
			}
			room[0] = c.write(s.names)
			visit(step, before, &room[0])
			room = room[1:]
		}
	}
}

// A Record is a write or a read.
type Record struct {
	Step, Object int
	Op           Op
	Index        []int
	// Field is the number of the one field that a Read loaded, or -1.
	Field int
	Value []byte
}

// Records yields every record in order, without allocating: the Record and its
// Index are reused. It passes quickly over objects that are not wanted, by id.
// A nil wanted means all.
func Records(s Steps, wanted []bool) iter.Seq[*Record] {
	return func(yield func(*Record) bool) {
		r := Record{Field: -1}
		for r.Step = range s.Len() {
			for c, end := s.writesOf(r.Step); c.at < end; {
				if object := (cursor{c.records, c.at + 1}); wanted != nil && !wanted[object.next()] {
					c.skipWrite()
					continue
				}
				r.Op, r.Object, r.Index = ops[c.next()], c.next(), r.Index[:0]
				c.skip(1)
				for range c.next() {
					r.Index = append(r.Index, c.next())
				}
				if r.Value = c.value(); !yield(&r) {
					return
				}
			}
		}
	}
}
