package trace

import (
	"reflect"
	"unsafe"
)

// A slice is a view, so many variables may show one object. One of them owns
// it: when that is appended to or resliced, the object is pushed or popped.

// A holder is a variable or a field that holds a slice.
type holder struct {
	variable reflect.Value
	shape    *shape
	region   *region
	// last is the slice that it held when last assigned.
	last  reflect.Value
	depth int
}

// A loan lets a callee edit its caller's slice, as in backtracking. When it
// returns, the object goes back to what the caller's variable holds.
type loan struct {
	region *region
	owner  *holder
	depth  int
}

func sameSlice(a, b reflect.Value) bool {
	return a.UnsafePointer() == b.UnsafePointer() && a.Len() == b.Len() && a.Type() == b.Type()
}

// assigned records that the slice variable v has been given a value.
func (r *Recorder) assigned(v reflect.Value, s *shape, name string) {
	address := v.Addr().UnsafePointer()
	h := r.holders[address]
	if h == nil || h.region == nil || !sameSlice(h.last, h.region.items) || !r.editThrough(h, name) {
		if h != nil && h.region != nil && h.region.owner == h {
			h.region.owner = nil
		}
		h = r.bind(v, s, name)
		if h == nil {
			return
		}
		r.holders[address] = h
	}
	h.last = v.Slice(0, v.Len())
}

// bind finds or makes the object that v now shows.
func (r *Recorder) bind(v reflect.Value, s *shape, name string) *holder {
	shown, isView := r.regionOf(v)
	depth := 0
	if r.at.Variable.IsValid() {
		depth = r.depth
	}
	hasLiveOwner := shown != nil && shown.owner != nil && shown.owner.depth <= r.depth
	if r.at.Final && (hasLiveOwner || isView || v.IsNil()) {
		return nil
	}
	h := &holder{variable: v, shape: s, region: shown, depth: depth}
	switch {
	case shown != nil && !hasLiveOwner:
		shown.owner = h
	case shown != nil, v.IsNil(), isView && !r.at.Edit:
	case r.at.Edit && !isView: // appended to while it was nil
		r.create(h, name, v.Slice(0, 0))
		r.edit(h.region, v, true)
	default:
		r.create(h, name, v)
	}
	return h
}

// regionOf returns the object that is exactly v, or else whether v is part of one.
func (r *Recorder) regionOf(v reflect.Value) (exact *region, isView bool) {
	start := uintptr(v.UnsafePointer())
	for _, g := range r.near(start) {
		if g.parent == nil && !g.single && sameSlice(g.items, v) {
			return g, false
		}
		isView = isView || g.start() <= start && start+uintptr(v.Len())*g.elem.size <= g.end(g.items.Len()) && v.Len() > 0 ||
			g.single && g.start() <= start && start < g.end(1)
	}
	return nil, isView
}

func (r *Recorder) create(h *holder, name string, items reflect.Value) {
	h.region = &region{object: r.newObject(name, h.shape), elem: h.shape.elem, owner: h}
	r.emitValue(h.region.object, New, nil, h.shape, items)
	r.add(h.region, items)
}

// editThrough applies a holder's new value to the object that it showed, if
// that value continues it.
func (r *Recorder) editThrough(h *holder, name string) bool {
	g := h.region
	switch owner := g.owner; {
	case sameSlice(h.variable, g.items):
		return true
	case owner == h:
	case !r.at.Edit:
		return false
	case owner == nil || owner.depth > r.depth:
		g.owner = h
	case owner.depth < h.depth:
		r.loans, g.owner = append(r.loans, loan{g, owner, h.depth}), h
	default: // the owner still holds the old slice
		r.create(h, name, h.last)
	}
	return r.edit(h.region, h.variable, r.at.Edit)
}

func (r *Recorder) settleLoans() {
	for len(r.loans) > 0 && r.loans[len(r.loans)-1].depth > r.depth {
		l := r.loans[len(r.loans)-1]
		r.loans = r.loans[:len(r.loans)-1]
		g, now := l.region, l.owner.variable
		g.owner, l.owner.last = l.owner, now.Slice(0, now.Len())
		at := r.at
		r.at = &site{}
		if !sameSlice(now, g.items) && !r.edit(g, now, false) {
			g.dropped, g.taken = g.dropped+g.items.Len(), 0
			r.emitValue(g.object, New, nil, l.owner.shape, now)
			r.move(g, now)
			r.extend(g, 0)
		}
		r.at = at
	}
}

// edit records the pops and pushes that turn the region into the slice now, if
// there are any such. When trusted, now is known to be its append or reslice.
func (r *Recorder) edit(g *region, now reflect.Value, trusted bool) bool {
	path, ok := g.path()
	start, had := uintptr(now.UnsafePointer()), g.items.Len()
	inPlace := now.Cap() > 0 && g.start() <= start && start <= g.end(had) && start+uintptr(now.Cap())*g.elem.size <= g.end(g.items.Cap())
	front := 0
	switch {
	case !ok || now.IsNil() || g.known.Len() != had:
		return false
	case inPlace:
		front = int((start - g.start()) / g.elem.size)
	case trusted && now.Cap() == 0:
		front = had
	case !trusted && (had == 0 || now.Len() == 0 || !samePrefix(now, g.known, g.elem.size)):
		return false
	}
	kept := min(had-front, now.Len())
	for i := g.taken; i < front; i++ {
		r.pop(g, PopFront, path, i)
	}
	for i := had - 1; i >= max(front+kept, g.taken); i-- {
		r.pop(g, PopBack, path, i)
	}
	g.dropped, g.taken, g.known = g.dropped+front, min(max(g.taken-front, 0), kept), g.known.Slice(front, front+kept)
	if inPlace {
		g.items = now.Slice(0, now.Len())
	} else {
		r.move(g, now)
	}
	if !trusted {
		r.refreshRegion(g, stretch{g.start(), g.end(kept), false})
	}
	for i := kept; i < now.Len() && !r.isFull(); i++ {
		r.emitValue(g.object, Push, path, g.elem, now.Index(i))
	}
	r.extend(g, kept)
	if now.Len() > kept { // other objects may share the memory that was appended to
		r.refresh(unsafe.Add(now.UnsafePointer(), kept*int(g.elem.size)), uintptr(now.Len()-kept)*g.elem.size, false)
	}
	return true
}

func samePrefix(a, b reflect.Value, size uintptr) bool {
	length := min(a.Len(), b.Len()) * int(size)
	return unsafe.String((*byte)(a.UnsafePointer()), length) == unsafe.String((*byte)(b.UnsafePointer()), length)
}

func (r *Recorder) pop(g *region, op Op, path []int, item int) {
	if g.parent == nil {
		r.popped(g.object, op)
	}
	r.emitValue(g.object, op, path, g.elem, g.known.Index(item))
}

func (r *Recorder) popped(id int, op Op) {
	if object := &r.objects[id-1]; op == PopFront {
		object.Kind = Queue
	} else if object.Kind != Queue {
		object.Kind = Stack
	}
}

// readHead takes the read of a queue's first item for a pop.
func (r *Recorder) readHead(item unsafe.Pointer) {
	for _, g := range r.near(uintptr(item)) {
		if g.parent == nil && !g.single && g.taken < g.items.Len() && g.end(g.taken) == uintptr(item) {
			r.pop(g, PopFront, nil, g.taken)
			g.taken++
		}
	}
}
