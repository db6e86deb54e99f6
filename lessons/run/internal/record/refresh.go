package record

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/mazebook/mazebook/lessons/internal/trace"
)

// A stretch is memory that was surely written, or else may have been.
type stretch struct {
	from, to uintptr
	written  bool
}

// within returns which of count items from start on overlap the stretch.
func (s stretch) within(start, size uintptr, count int) (first, end int) {
	return int((max(s.from, start) - start) / size), min(count, int((max(s.to, start)-start+size-1)/size))
}

// refresh records the values in a stretch of memory: all of them if it was
// surely written, or else those that changed. It reports whether any object is there.
func (r *Recorder) refresh(pointer unsafe.Pointer, size uintptr, written bool) (found bool) {
	from := uintptr(pointer)
	regions := r.near(from)
	for page := from>>pageBits + 1; size > 0 && page <= (from+size-1)>>pageBits; page++ {
		for _, g := range r.near(page << pageBits) {
			if !slices.Contains(regions, g) {
				regions = append(slices.Clip(regions), g)
			}
		}
	}
	for _, g := range regions {
		if from < g.end(g.items.len) && from+size > g.start() {
			found = true
			r.refreshRegion(g, stretch{from, from + size, written})
		}
	}
	return found
}

func (r *Recorder) refreshAll() {
	at := r.at
	r.at = &Site{}
	for _, g := range r.all {
		r.refreshRegion(g, stretch{g.start(), g.end(g.items.len), false})
	}
	r.at = at
}

func (r *Recorder) refreshRegion(g *region, part stretch) {
	first, end := part.within(g.start(), g.elem.size, min(g.items.len, g.known.len))
	for i := first; i < end && !r.isFull(); i++ {
		value, known := g.elem.item(g.items.first, i), g.elem.item(g.known.first, i)
		if (part.written || !g.elem.same(value, known, 1)) && g.shows(i) {
			path := g.appendItemPath(make([]int, 0, 4), i)
			r.refreshValue(g, i, path, len(path), value, known, g.elem, part)
		}
	}
}

// refreshValue is given item i, or the part of it at path[outer:].
func (r *Recorder) refreshValue(g *region, i int, path []int, outer int, value, known unsafe.Pointer, s *shape, part stretch) {
	if !part.written && s.same(value, known, 1) {
		return
	}
	isWhole := part.written && part.from <= uintptr(value) && uintptr(value)+s.size <= part.to
	if s.kind == reflect.Array && !(isWhole && s.length > 1) {
		first, end := part.within(uintptr(value), s.elem.size, s.length)
		for j := first; j < end && !r.isFull(); j++ {
			r.refreshValue(g, i, append(path, j), outer, s.elem.item(value, j), s.elem.item(known, j), s.elem, part)
		}
		return
	}
	s.copy(known, value, 1)
	if s.kind == reflect.Slice && r.at.Edit {
		if row := g.rows[g.rowKey(value)]; row != nil && r.edit(row, spanAt(value), true) {
			return
		}
	}
	r.emitValue(g.object, trace.Set, path, s, value)
	if s.holdsSlices() {
		r.adoptRows(g, i, path[outer:], value, s)
	}
}
