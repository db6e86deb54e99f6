package scene

import (
	"math"
	"slices"
)

// maxCells bounds a board, whose size the input only has to claim.
const maxCells = 1 << 20

// A layout says how a view lies on a board. A cell is a row, a column, and a floor or a layer.
type layout struct {
	view
	axes   [3]int // of a spot, for each of a cell's
	offset point  // the subscripts of the first cell
	width  int32  // above 0 if the one subscript is row*width + column
	size   point  // rows, columns and floors; 0 floors if there are layers instead
	block  *block // nil if the input has none
	cost   float64
}

func (l *layout) cellOf(spot point) point {
	if l.width > 0 {
		return point{spot[0] / l.width, spot[0] % l.width, spot[2]}.minus(l.offset)
	}
	return point{spot[l.axes[0]], spot[l.axes[1]], spot[l.axes[2]]}.minus(l.offset)
}

func (l *layout) cell(node point) point { return l.cellOf(l.spot(node)) }

// subscripts returns those of a cell in the view's table.
func (l *layout) subscripts(cell point) (index point) {
	cell = cell.minus(point{}.minus(l.offset))
	if l.width > 0 {
		return point{cell[0]*l.width + cell[1]}
	}
	for axis, subscript := range cell[:l.form.rank] {
		index[l.axes[axis]] = subscript
	}
	return index
}

func (l *layout) holds(cell point) bool {
	return cell[0] >= 0 && cell[0] < l.size[0] && cell[1] >= 0 && cell[1] < l.size[1] && cell[2] >= 0 && (l.size[2] == 0 || cell[2] < l.size[2])
}

// layoutsOn lists the ways in which a view may lie on a block, the usual first.
func layoutsOn(v view, b *block) (layouts []layout) {
	size, rank := b.size, v.form.rank
	hasFloors := rank == 3 && (v.table != nil || size[2] > 1)
	if !hasFloors {
		if size[2] > 1 {
			return nil
		}
		size[2] = 0
	}
	add := func(axes [3]int, offset, width int32) {
		layouts = append(layouts, layout{view: v, axes: axes, offset: point{offset, offset, offset * int32(oneIf(hasFloors))}, width: width, size: size, block: b})
	}
	if rank == 1 {
		add([3]int{}, 0, size[1])
		add([3]int{}, 1, size[1]+2)
		return layouts
	}
	all := [][3]int{{0, 1, 2}, {1, 0, 2}, {1, 2, 0}, {2, 1, 0}, {0, 2, 1}, {2, 0, 1}}
	if hasFloors {
		all[1], all[2] = all[2], all[1]
		all[0], all[1] = all[1], all[0]
	}
	for _, axes := range all[:2+4*oneIf(rank == 3)] {
		add(axes, 0, 0)
		add(axes, 1, 0)
	}
	return layouts
}

// mismatch says how badly the view's table, as the search began, agrees with the block.
func (l *layout) mismatch(began moment) float64 {
	last := point{l.size[0] - 1, l.size[1] - 1, max(l.size[2]-1, 0)}
	if l.Kind != "map" && l.at(l.subscripts(last), began) == absent {
		return 1
	}
	cost := l.block.agreement(&l.j.names, func(cell point) int { return l.at(l.subscripts(cell), began) })
	written := func(cell point) moment {
		at, depth := l.lastWrite(part{l.subscripts(cell), int32(l.rank)}, began)
		if depth == 0 || l.at(l.subscripts(cell), began) == absent {
			return never
		}
		return at
	}
	first, end := written(point{}), written(last)
	// The line that read the board in did not go on past the block.
	for _, beyond := range []point{{last[0] + 1, 0, last[2]}, {last[0], last[1] + 1, last[2]}} {
		if at := written(beyond); end != never && at > end && l.block.board == nil && l.j.flowAt(at).line == l.j.flowAt(end).line && l.j.flowAt(at).call == l.j.flowAt(end).call {
			return 1
		}
	}
	// Where all else is equal, the board is the part of the array that was written.
	// A program fills its table in the order of the input: along a row, then down, then the next floor.
	right, below, above := written(point{0, 1}), written(point{1}), written(point{0, 0, 1})
	if l.size[0] > 1 && below != never && (l.size[1] > 1 && below < right || l.size[2] > 1 && above != never && above < below) {
		cost += 0.002
	}
	isWider := l.width == 0 && l.Kind != "map" && l.at(l.subscripts(point{0, last[1] + 1}), began) != absent && written(point{0, last[1] + 1}) == first
	return cost + 0.002*float64(oneIf(isWider && first != never)+oneIf(first == never)+oneIf(end == never || end < first)+3*oneIf(!l.block.announced))
}

// maxMismatch allows for cells that a program changes before it searches.
const maxMismatch = 0.27

// onInput finds the block of the input that one of the views holds.
func (d *drawer) onInput(s *search, views []view, f *footprint) (best *layout) {
	for i, v := range views[:len(views)-1] {
		for k := range d.input.blocks {
			// Of cases that are alike, the next is the one.
			b := d.input.blocks[(d.block+k)%len(d.input.blocks)]
			for _, l := range layoutsOn(v, b) {
				l.cost = 0.001*float64(i) + 0.02*float64(oneIf(v.plane == s.marks))
				if best != nil && best.cost <= l.cost || !l.holds(l.cell(f.nodes[0])) || f.strays(&l, 0) > 0 {
					continue
				}
				if l.cost += l.mismatch(s.from()); l.cost <= maxMismatch && (best == nil || l.cost < best.cost) {
					best = &l
				}
			}
			if best != nil && best.cost < 0.0015 {
				break
			}
		}
	}
	if best != nil {
		d.block = slices.Index(d.input.blocks, best.block)
	}
	return best
}

// onShape finds the shape's board that the search fits best.
func (d *drawer) onShape(s *search, views []view, f *footprint) (best *layout) {
	at := 0
	for k := range d.boards {
		i := (d.board + k) % len(d.boards)
		if d.boards[i].Floors == nil {
			continue
		}
		b := blockOf(&d.boards[i])
		for _, v := range views {
			for n, l := range layoutsOn(v, b) {
				strays, leaps := f.strays(&l, 0.3), f.leaps(&l, v.table != nil)
				if strays > 0.3 || leaps > 0.1 {
					continue
				}
				if l.cost = maxMismatch; v.table != nil {
					if l.cost = l.mismatch(s.from()) + 0.02*float64(oneIf(v.plane == s.marks)); l.cost > maxMismatch {
						continue
					}
				}
				l.cost += 2*strays + leaps + 0.1*f.climbs(&l) + l.misfit(s, f) + 0.001*float64(n)
				if best == nil || l.cost < best.cost-0.0005 {
					best, at = &l, i
				}
			}
		}
		if best != nil && best.cost < maxMismatch+0.02 && best.table == nil || k > 300 {
			break
		}
	}
	if best != nil {
		d.board = at + 1
	}
	return best
}

// misfit is the cost of starting elsewhere than a shape says, and of walking on its walls.
func (l *layout) misfit(s *search, f *footprint) (cost float64) {
	board, start := l.block.board, l.cell(s.node(s.starts[0]))
	if len(board.Starts) > 0 && !slices.Contains(board.Starts, [3]int{int(start[0]), int(start[1]), int(start[2]) * oneIf(l.size[2] > 0)}) {
		cost = 0.15
	}
	// Of two cases with one start, a program may have skipped the one that begins on its goal.
	if len(f.moves) > 0 && len(board.Starts) == 1 && slices.Equal(board.Starts, board.Goals) {
		cost += 0.03
	}
	walls, all := 0, 0
	for node := range spread(f.nodes, 100) {
		if cell := l.cell(*node); l.holds(cell) && (l.size[2] > 0 || cell[2] == start[2]) {
			walls, all = walls+oneIf(board.Floors[int(cell[2])*oneIf(l.size[2] > 0)][cell[0]][cell[1]] == '#'), all+1
		}
	}
	return cost + 0.5*float64(walls)/float64(max(all, 1))
}

// onItsOwn is for a board that the input does not spell out. An array is often larger
// than its board, so something must confirm its size.
func (d *drawer) onItsOwn(s *search, v view, isOnlyView bool, f *footprint) *layout {
	if v.form.rank == 1 || isOnlyView && v.plane == s.marks && s.consultsMoreThan(v.table) {
		return nil
	}
	var l *layout
	for _, axes := range [][3]int{{0, 1, 2}, {1, 2, 0}}[:v.form.rank-1] {
		next := &layout{view: v, axes: axes}
		if next.cost = f.leaps(next, false)*10 + f.climbs(next); l == nil || next.cost < l.cost {
			l = next
		}
	}
	// What the program touched, from setting up the board to going through it afterwards.
	low, high := point{math.MaxInt32, math.MaxInt32}, point{-1, -1}
	touched := map[[2]int32]bool{}
	for _, at := range between(v.accesses, d.endOn(v.table), moment(len(s.j.log))) {
		a := &s.j.log[at]
		if at >= s.to() && a.op != reads {
			break
		} else if cell := l.cellOf(a.index); v.isCell(a) {
			low, high = point{min(low[0], cell[0]), min(low[1], cell[1])}, point{max(high[0], cell[0]), max(high[1], cell[1])}
			touched[[2]int32(cell[:2])] = true
		}
	}
	if len(touched) == 0 {
		return nil
	}
	box := high.minus(low).minus(point{-1, -1})
	whole := v.table.size(v.spot(f.nodes[0]), s.from())
	whole = point{whole[l.axes[0]], whole[l.axes[1]]}
	fits := func(offset int32, size point) bool {
		l.offset, l.size = point{offset, offset}, size
		// An array of just the size that the input opens with is the board, whatever lines follow.
		isDeclared := size == whole && box == whole && size[0] != size[1] && d.input.opensWith(size[0], size[1])
		return (isDeclared || d.input.allows(size)) && min(size[0], size[1]) > 0 && size != point{1, 1} && size[0] <= maxCells/size[1] && f.strays(l, 0) == 0
	}
	isFromCorner := low == point{} || low == point{1, 1}
	switch {
	case isFromCorner && len(touched) == int(box[0]*box[1]) && (d.input.states(box[0], box[1]) || box == whole && len(d.input.lines) == 0) && fits(low[0], box),
		v.isLiteral(s.from()) && fits(0, whole),
		isOnlyView && v.plane == s.marks && isFromCorner && s.coversAll() && fits(low[0], box):
		return l
	}
	var sizes []layout
	for spare := range int32(3) {
		for offset := range min(spare, 1) + 1 {
			if size := whole.minus(point{spare, spare}); d.input.states(size[0], size[1]) && fits(offset, size) && (spare < 2 || offset == 1) {
				sizes = append(sizes, *l)
			}
		}
	}
	// An array that is made as the program runs is seldom larger for no reason.
	if len(sizes) == 1 || len(sizes) > 1 && sizes[0].size == whole && (low[0] == 0 || low[1] == 0) && (high[0] == whole[0]-1 || high[1] == whole[1]-1 || len(sizes) == 2 && d.input.leads(whole[0])) {
		return &sizes[0]
	}
	if len(sizes) > 1 && sizes[0].size == whole && d.input.leads(whole[0]) && !d.input.leads(whole[0]-1) {
		return &sizes[0]
	}
	return nil
}

// isLiteral reports whether the table was made with differing cells, or is rows of text.
func (t *table) isLiteral(at moment) bool {
	whole := t.lookUp(part{}, at)
	first := whole.at(0)
	for row := range min(whole.length(), 100) {
		for col := range min(first.length(), 100) {
			if cell := whole.at(row).at(col); cell.kind != 0 && cell.number != first.at(0).number {
				return true
			}
		}
	}
	return false
}

// consultsMoreThan reports whether the search reads another table that was filled cell by
// cell. That may be its board, kept in a way that was not understood.
func (s *search) consultsMoreThan(only *table) bool {
	j := s.j
	for t := range s.turns {
		for at := t.from; at < t.to; at++ {
			table := j.tableAt(at)
			isFilled := len(table.writes) > 3 && table.writes[3] < s.from() && j.log[table.writes[3]].depth > 0 && table.isCell(&j.log[at])
			if isFilled && (t.hand.list == nil || table != t.hand.list.table) && table != only {
				return true
			}
		}
	}
	return false
}

// coversAll reports whether the search went on until nothing was left, with nothing in its way.
func (s *search) coversAll() bool {
	for v := range s.visits {
		if !v.taken {
			return false
		}
	}
	for t := range s.turns {
		for _, at := range between(s.marks.accesses, t.from, t.to) {
			if _, isMarked := s.marked[s.j.log[at].index]; !isMarked && s.marks.isCell(&s.j.log[at]) && s.j.log[at].index != s.node(s.starts[0]) {
				return false
			}
		}
	}
	_, stopped := s.stoppedAt()
	return !s.j.truncated && len(s.marked) > 3 && (!stopped || s.starts[0].list == nil)
}
