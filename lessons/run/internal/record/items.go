package record

import (
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/mazebook/mazebook/lessons/internal/trace"
	"github.com/mazebook/mazebook/lessons/run/internal/instrument"
)

// An item is an element whose value lies partly where no subscript leads: behind
// a pointer, in an interface, or in a slice or map inside it. That memory is its
// parts, and a change to a part sets the whole element.
type item struct {
	object int
	shape  *shape
	// slot is its place in a map or among the nodes of a type, or else as for a row.
	slot int
	// One in a list lies in a region, at an offset and some subscripts within the slot.
	region *region
	offset uintptr
	inner  []int
	// One in a map has its key, and a node its address.
	entries *mapState
	key     reflect.Value
	node    unsafe.Pointer

	parts   []*region
	retired bool
}

// unlisted is the slot of a node whose fields may not be set yet.
const unlisted = -1

func (it *item) isCurrent() bool {
	return !it.retired && (it.region == nil || it.region.shows(it.slot-it.region.dropped))
}

func (it *item) appendPath(path []int) []int {
	if it.region == nil {
		return append(path, it.slot)
	}
	return append(it.region.appendItemPath(path, it.slot-it.region.dropped), it.inner...)
}

func (it *item) retire() {
	if it != nil {
		it.retired = true
		it.dropParts()
	}
}

func (it *item) dropParts() {
	for _, part := range it.parts {
		part.retired = true
	}
	it.parts = nil
}

// addParts finds an item's parts in a value. It goes no further than one pointer
// and the slices behind it.
func (r *Recorder) addParts(it *item, s *shape, value unsafe.Pointer, mayFollow bool) {
	add := func(g *region, items span) {
		g.object, g.item, it.parts = it.object, it, append(it.parts, g)
		r.add(g, items)
	}
	switch {
	case !s.reaches || !s.shown || r.isFull():
	case s.isInterface:
		if inner, at := r.unbox(*(*any)(value)); inner != nil && mayFollow {
			r.addParts(it, inner, at, inner.kind == reflect.Pointer)
		}
	case s.kind == reflect.Pointer:
		if target := pointerAt(value); target != nil && mayFollow && s.elem.size > 0 {
			add(&region{elem: s.elem, single: true}, span{target, 1, 1})
			r.addParts(it, s.elem, target, false)
		}
	case s.kind == reflect.Map:
		r.mapInside(it, s, value)
	case s.kind == reflect.Struct:
		for _, f := range s.fields {
			if f.label != nil && (f.kind != reflect.Slice || spanAt(unsafe.Add(value, f.offset)).len <= longestField) {
				r.addParts(it, f.shape, unsafe.Add(value, f.offset), mayFollow)
			}
		}
	default:
		items := span{value, s.length, s.length}
		if s.kind == reflect.Slice {
			items = spanAt(value)
		}
		if items.cap = items.len; items.len > longestInside {
			return
		} else if s.kind == reflect.Slice && items.len > 0 {
			add(&region{elem: s.elem}, items)
		}
		for i := 0; i < items.len && s.elem.reaches; i++ {
			r.addParts(it, s.elem, s.elem.item(items.first, i), mayFollow)
		}
	}
}

// refreshPart sets a part's item if the stretch has changed what the trace shows
// of it. It reports whether the stretch is in a field that is shown.
func (r *Recorder) refreshPart(g *region, part stretch) bool {
	if !g.item.isCurrent() || g.retired || !part.written && g.elem.same(g.items.first, g.known.first, g.items.len) {
		return false
	}
	g.elem.copy(g.known.first, g.items.first, g.items.len)
	from := max(part.from, g.start())
	if _, isShown := g.elem.fieldAt(from-g.start(), part.to-from); g.single && !isShown || g.item.slot == unlisted && g.item.node != nil {
		return false
	}
	r.restate(g.item, g.elem.reaches)
	return true
}

// restate sets an item to its present value. Its parts may have moved, too.
func (r *Recorder) restate(it *item, moved bool) {
	if it.entries != nil {
		if m := it.entries.identity.Value(); m != nil {
			r.setEntry(it.entries, it.entries.shape.at(unsafe.Pointer(&m)), it.key)
		}
		return
	}
	value := it.node
	if g := it.region; g != nil {
		value = unsafe.Add(g.elem.item(g.items.first, it.slot-g.dropped), it.offset)
	}
	r.emitValue(it.object, trace.Set, it.appendPath(nil), it.shape, value)
	if moved && it.region != nil {
		it.dropParts()
		r.addParts(it, it.shape, value, true)
	}
}

// loadedPart records the load of a field through a pointer as a read of its item.
func (r *Recorder) loadedPart(g *region, address uintptr, loaded *shape) {
	field, isShown := g.elem.fieldAt(address-g.start(), loaded.size)
	if it := g.item; g.single && isShown && it.isCurrent() && it.entries == nil {
		r.listNode(it)
		r.read(it.object, field, it.appendPath(r.path[:0]))
	}
}

// A nodeList is the object that has all the linked nodes of one type.
type nodeList struct{ object, length int }

// nodeMade lists a node, or else leaves that until it is linked or read.
func (r *Recorder) nodeMade(node unsafe.Pointer) {
	s := r.at.operand
	if !slices.ContainsFunc(s.fields, func(f field) bool { return f.label != nil }) {
		return
	}
	it := &item{shape: s, slot: unlisted, node: node}
	r.add(&region{elem: s, single: true, item: it}, span{node, 1, 1})
	if r.at.Final {
		r.listNode(it)
	}
}

func (r *Recorder) nodeLinked(node unsafe.Pointer) {
	for _, g := range r.near(uintptr(node)) {
		if g.item != nil && g.item.node == node {
			r.listNode(g.item)
		}
	}
}

func (r *Recorder) listNode(it *item) {
	if it.node == nil || it.slot != unlisted {
		return
	}
	at := r.at
	r.at = &Site{Event: instrument.Event{FunctionName: at.FunctionName}}
	nodes := r.nodes[it.shape.erased]
	if nodes == nil {
		nodes = &nodeList{object: r.newList(strings.TrimPrefix(it.shape.name, "main."), "[]"+it.shape.name)}
		r.nodes[it.shape.erased] = nodes
	}
	it.object, it.slot = nodes.object, nodes.length
	nodes.length++
	r.emitValue(it.object, trace.Push, nil, it.shape, it.node)
	r.addParts(it, it.shape, it.node, true)
	r.at = at
}
