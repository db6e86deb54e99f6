package record

import (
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
	items, known span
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

func (g *region) start() uintptr { return g.items.start() }

func (g *region) end(count int) uintptr { return g.start() + uintptr(count)*g.elem.size }

func (r *Recorder) add(g *region, items span) {
	r.all = append(r.all, g)
	r.move(g, items)
	if !r.isFull() {
		r.extend(g, 0)
	}
}

// move points a region at other memory.
func (r *Recorder) move(g *region, items span) {
	g.items = items
	if r.held += items.cap * int(g.elem.size); r.isFull() || items.cap == 0 {
		return
	}
	for page := g.start() >> pageBits; page <= (g.end(items.cap)-1)>>pageBits; page++ {
		if !slices.Contains(r.pages[page], g) {
			r.pages[page] = append(r.pages[page], g)
		}
	}
}

// extend takes note of the items from the given one on, and of their rows.
func (r *Recorder) extend(g *region, from int) {
	g.known.len = from
	g.known = g.elem.append(g.known, g.elem.slice(g.items, from, g.items.len))
	for i := from; i < g.items.len && g.elem.holdsSlices(); i++ {
		r.adoptRows(g, i, nil, g.elem.item(g.items.first, i), g.elem)
	}
}

// rowKey stays the same when the region's memory moves.
func (g *region) rowKey(header unsafe.Pointer) uintptr {
	return uintptr(header) - g.start() + uintptr(g.dropped)*g.elem.size
}

func (r *Recorder) adoptRows(g *region, i int, inner []int, value unsafe.Pointer, s *shape) {
	if s.kind == reflect.Array {
		for j := range s.length {
			r.adoptRows(g, i, append(slices.Clip(inner), j), s.elem.item(value, j), s.elem)
		}
		return
	}
	if old := g.rows[g.rowKey(value)]; old != nil {
		old.retired = true
		delete(g.rows, g.rowKey(value))
	}
	if items := spanAt(value); items.first != nil {
		row := &region{object: g.object, elem: s.elem, parent: g, slot: g.dropped + i, inner: append([]int(nil), inner...)}
		if g.rows == nil {
			g.rows = map[uintptr]*region{}
		}
		g.rows[g.rowKey(value)] = row
		r.add(row, items)
	}
}

// isCurrent reports whether the region is still part of its object.
func (g *region) isCurrent() bool {
	return !g.retired && (g.parent == nil || g.parent.shows(g.slot-g.parent.dropped))
}

func (g *region) shows(item int) bool {
	return g.isCurrent() && (g.single || item >= g.taken && item < g.items.len)
}

// appendPath appends the subscripts of the region, and appendItemPath those of an item.
func (g *region) appendPath(path []int) []int {
	if g.parent == nil {
		return path
	}
	return append(g.parent.appendItemPath(path, g.slot-g.parent.dropped), g.inner...)
}

func (g *region) appendItemPath(path []int, item int) []int {
	if g.single {
		return path
	}
	return append(g.appendPath(path), item-g.taken)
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
