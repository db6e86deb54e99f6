package record

import (
	"reflect"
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

// refresh records some values in memory: all of them if they were surely written,
// or else those that changed. It reports whether any object is there.
func (r *Recorder) refresh(first unsafe.Pointer, s *shape, count int, written bool) (found bool) {
	part := stretch{uintptr(first), uintptr(first) + uintptr(count)*s.size, written}
	for _, g := range r.around(part.from, part.to) {
		switch {
		case part.from >= g.end(g.items.len) || part.to <= g.start() || g.retired:
		case g.item != nil: // a list in an item can be an object as well
			found = r.refreshPart(g, part) && s.scalar || found
		default:
			found = true
			r.refreshRegion(g, part)
		}
	}
	return found
}

func (r *Recorder) refreshAll() {
	at := r.at
	r.at = &Site{}
	for _, g := range r.all {
		if all := (stretch{g.start(), g.end(g.items.len), false}); g.item != nil {
			r.refreshPart(g, all)
		} else if g.isCurrent() {
			r.refreshRegion(g, all)
		}
	}
	r.at = at
}

func (r *Recorder) refreshRegion(g *region, part stretch) {
	first, end := part.within(g.start(), g.elem.size, min(g.items.len, g.known.len))
	for i := first; i < end && !r.isFull(); i++ {
		if !part.written {
			i = g.elem.firstDifference(g.items.first, g.known.first, i, end)
		}
		if i < end && g.shows(i) {
			value, known := g.elem.item(g.items.first, i), g.elem.item(g.known.first, i)
			path := g.appendItemPath(make([]int, 0, 4), i)
			r.refreshValue(g, i, path, len(path), value, known, g.elem, part)
		}
	}
}

// refreshValue is given item i, or the part of it at path[outer:].
func (r *Recorder) refreshValue(g *region, i int, path []int, outer int, value, known unsafe.Pointer, s *shape, part stretch) {
	isWhole := part.written && part.from <= uintptr(value) && uintptr(value)+s.size <= part.to
	if s.kind == reflect.Array && !(isWhole && s.length > 1) {
		first, end := part.within(uintptr(value), s.elem.size, s.length)
		for j := first; j < end && !r.isFull(); j++ {
			if !part.written {
				j = s.elem.firstDifference(value, known, j, end)
			}
			if j < end {
				r.refreshValue(g, i, append(path, j), outer, s.elem.item(value, j), s.elem.item(known, j), s.elem, part)
			}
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
	if s.reaches {
		r.adopt(g, i, path[outer:], value, s)
	}
}
