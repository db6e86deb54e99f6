package trace

import (
	"bytes"
	"reflect"
	"slices"
	"unsafe"
)

// A region is memory that belongs to an object: its elements, one of its rows,
// or a whole variable. Regions may overlap, as when two rows share an array.
type region struct {
	object int
	elem   *shape
	// items is the memory, and known is a copy of what the trace says of it.
	items, known reflect.Value
	// single means that the one item is the object itself.
	single bool
	// dropped counts the items resliced away, and taken those that a head index
	// has passed since.
	dropped, taken int
	retired        bool
	owner          *holder

	// A row lies in its parent's item number slot, at the subscripts inner.
	parent *region
	slot   int
	inner  []int
	rows   map[uintptr]*region
}

// memory finds regions by address. It keeps them alive, so no address is reused.
type memory struct {
	pages map[uintptr][]*region
	all   []*region
	held  int
}

const pageBits = 9

func (g *region) start() uintptr { return uintptr(g.items.UnsafePointer()) }

func (g *region) end(count int) uintptr { return g.start() + uintptr(count)*g.elem.size }

func (r *Recorder) add(g *region, items reflect.Value) {
	r.all = append(r.all, g)
	g.known = reflect.Zero(items.Type())
	r.move(g, items)
	if !r.isFull() {
		r.extend(g, 0)
	}
}

// move points a region at other memory.
func (r *Recorder) move(g *region, items reflect.Value) {
	g.items = items.Slice(0, items.Len()) // a copy of the header
	if r.held += items.Cap() * int(g.elem.size); r.isFull() || items.Cap() == 0 {
		return
	}
	for page := g.start() >> pageBits; page <= (g.end(items.Cap())-1)>>pageBits; page++ {
		if !slices.Contains(r.pages[page], g) {
			r.pages[page] = append(r.pages[page], g)
		}
	}
}

// extend takes note of the items from the given one on, and of their rows.
func (r *Recorder) extend(g *region, from int) {
	g.known = reflect.AppendSlice(g.known.Slice(0, from), g.items.Slice(from, g.items.Len()))
	for i := from; i < g.items.Len() && g.elem.holdsSlices(); i++ {
		r.adoptRows(g, i, nil, g.items.Index(i), g.elem)
	}
}

// rowKey stays the same when the region's memory moves.
func (g *region) rowKey(header reflect.Value) uintptr {
	return header.UnsafeAddr() - g.start() + uintptr(g.dropped)*g.elem.size
}

func (r *Recorder) adoptRows(g *region, i int, inner []int, v reflect.Value, s *shape) {
	if s.kind == reflect.Array {
		for j := range v.Len() {
			r.adoptRows(g, i, append(slices.Clip(inner), j), v.Index(j), s.elem)
		}
		return
	}
	if old := g.rows[g.rowKey(v)]; old != nil {
		old.retired = true
		delete(g.rows, g.rowKey(v))
	}
	if !v.IsNil() {
		row := &region{object: g.object, elem: s.elem, parent: g, slot: g.dropped + i, inner: slices.Clone(inner)}
		if g.rows == nil {
			g.rows = map[uintptr]*region{}
		}
		g.rows[g.rowKey(v)] = row
		r.add(row, v)
	}
}

// path returns the subscripts of the region, if it is still part of its object.
func (g *region) path() ([]int, bool) {
	if g.parent == nil || g.retired {
		return make([]int, 0, 4), !g.retired
	}
	path, ok := g.parent.pathOf(g.slot - g.parent.dropped)
	return append(path, g.inner...), ok
}

func (g *region) pathOf(item int) ([]int, bool) {
	path, ok := g.path()
	if g.single {
		return path, ok
	}
	return append(path, item-g.taken), ok && item >= g.taken && item < g.items.Len()
}

// near returns the regions that may hold the address.
func (r *Recorder) near(address uintptr) []*region {
	page := r.pages[address>>pageBits]
	if slices.ContainsFunc(page, func(g *region) bool { return g.retired }) {
		page = slices.DeleteFunc(slices.Clone(page), func(g *region) bool { return g.retired })
		r.pages[address>>pageBits] = page
	}
	return page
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
		if from < g.end(g.items.Len()) && from+size > g.start() {
			found = true
			r.refreshRegion(g, stretch{from, from + size, written})
		}
	}
	return found
}

func (r *Recorder) refreshAll() {
	at := r.at
	r.at = &site{}
	for _, g := range r.all {
		r.refreshRegion(g, stretch{g.start(), g.end(g.items.Len()), false})
	}
	r.at = at
}

type stretch struct {
	from, to uintptr
	written  bool
}

// within returns which of count items from start on overlap the stretch.
func (s stretch) within(start, size uintptr, count int) (first, end int) {
	return int((max(s.from, start) - start) / size), min(count, int((max(s.to, start)-start+size-1)/size))
}

func (r *Recorder) refreshRegion(g *region, part stretch) {
	first, end := part.within(g.start(), g.elem.size, min(g.items.Len(), g.known.Len()))
	for i := first; i < end && !r.isFull(); i++ {
		v, known := g.items.Index(i), g.known.Index(i)
		if !part.written && sameBytes(v, known) {
			continue
		}
		if path, ok := g.pathOf(i); ok {
			r.refreshValue(g, i, path, len(path), v, known, g.elem, part)
		}
	}
}

// refreshValue is given item i, or the part of it at path[outer:].
func (r *Recorder) refreshValue(g *region, i int, path []int, outer int, v, known reflect.Value, s *shape, part stretch) {
	if !part.written && sameBytes(v, known) {
		return
	}
	isWhole := part.written && part.from <= v.UnsafeAddr() && v.UnsafeAddr()+s.size <= part.to
	if s.kind == reflect.Array && !(isWhole && v.Len() > 1) {
		first, end := part.within(v.UnsafeAddr(), s.elem.size, v.Len())
		for j := first; j < end && !r.isFull(); j++ {
			r.refreshValue(g, i, append(path, j), outer, v.Index(j), known.Index(j), s.elem, part)
		}
		return
	}
	known.Set(v)
	if row := g.rows[g.rowKey(v)]; s.kind == reflect.Slice && row != nil && r.at.Edit && r.edit(row, v, true) {
		return
	}
	r.emitValue(g.object, Set, path, s, v)
	if s.holdsSlices() {
		r.adoptRows(g, i, path[outer:], v, s)
	}
}

func sameBytes(a, b reflect.Value) bool {
	view := func(v reflect.Value) []byte { return unsafe.Slice((*byte)(v.Addr().UnsafePointer()), v.Type().Size()) }
	return bytes.Equal(view(a), view(b))
}
