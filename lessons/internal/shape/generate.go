package shape

import "slices"

// A chooser decides the values of a new input: by chance, or each in turn.
type chooser interface {
	// size picks a number that sizes something, with the degree of [Shape.degrees].
	size(lo, hi, degree int) int
	// value picks any other number. An index names a row, a node or the like.
	value(lo, hi int, index bool) int
	// fillCells sets p.cells. On a grid of a fixed size, at most room are not blank.
	fillCells(p *part, room int)
	// fillEdges sets the ends of p.edges.
	fillEdges(p *part, first, last int)
	// clears reports whether to take away a wall that lies under a place.
	clears(place *rule) bool
}

// A generator makes one input.
type generator struct {
	*Shape
	chooser
	scope scope
	// grids has the last part made for each rule of a grid.
	grids map[*rule]*part
	// room is how much the input's Size may still grow. Below 0 the input is given up.
	room int
	// work counts parts and their items, whatever their Size.
	work int
}

// generate returns nil if the choices give an input that is larger than limit or
// breaks a rule. It also says how much it made, for a caller that tries again.
func (s *Shape) generate(c chooser, limit int) (_ *Input, work int) {
	g := generator{Shape: s, chooser: c, scope: scope{}, grids: map[*rule]*part{}, room: limit}
	in := &Input{s, g.block(s.rules)}
	if g.room < 0 || in.Check() != nil {
		return nil, g.work
	}
	return in, g.work
}

func (g *generator) require(ok bool) bool {
	if !ok {
		g.room = -1
	}
	return g.room >= 0
}

// reserve reports whether n items may be made.
func (g *generator) reserve(n int, counted bool) bool {
	if g.require(0 <= n && g.work+n <= maxItems && (n <= g.room || !counted)) {
		g.work += n
	}
	return g.room >= 0
}

func (g *generator) block(rules []*rule) []part {
	parts := make([]part, len(rules))
	for i := 0; i < len(rules) && g.reserve(1, false); i++ {
		p := &parts[i]
		p.rule = rules[i]
		if g.fill(p); g.room >= 0 {
			g.room -= g.ownSize(p, g.scope)
		}
	}
	return parts
}

func (g *generator) fill(p *part) {
	switch sc := g.scope; p.form {
	case numbersForm:
		for i, name := range p.names {
			if degree := g.degrees[name]; degree == 0 {
				sc[name] = g.pick(p.ranges[i])
			} else if lo, hi := p.ranges[i].eval(sc); g.require(lo <= hi) {
				sc[name] = g.size(lo, hi, degree)
			}
			p.numbers = append(p.numbers, sc[name])
		}
	case listForm:
		if n := p.count.eval(sc); g.reserve(n, true) {
			g.fillList(p, n)
		}
	case wordForm:
		if lo, hi := p.values.eval(sc); g.require(max(1, lo) <= hi) {
			g.fillGrid(p, 1, g.size(max(1, lo), hi, 1), 1)
		}
	case gridForm, matrixForm:
		g.fillGrid(p, p.rows.eval(sc), p.cols.eval(sc), p.floors.eval(sc))
	case edgesForm:
		first, last := p.nodes.eval(sc)
		if n := p.count.eval(sc); g.require(n == 0 && first <= last+1 || n > 0 && first <= last) && g.reserve(min(last-first+1, maxNumber)+n, true) {
			p.edges = make([][3]int, n)
			g.fillEdges(p, first, last)
			for i := range p.edges {
				p.edges[i][2] = g.pick(p.values)
			}
		}
	case repeatForm:
		n := p.count.eval(sc)
		for g.reserve(n, true); n > 0 && g.require(n <= g.room); n-- {
			before := g.room
			p.rounds = append(p.rounds, g.block(p.body))
			g.room = min(g.room, before-1)
		}
	case placeForm:
		if at, inside := p.locate(sc); inside && p.on.form == gridForm {
			grid := g.grids[p.on]
			ground := slices.IndexFunc(grid.symbols, func(s symbol) bool { return s.role == Floor || s.role == Plain })
			if cell := &grid.cells[grid.cellAt(at)]; ground >= 0 && grid.roleOf(*cell) == Wall && g.clears(p.rule) {
				*cell = grid.symbols[ground].cell(0)
			}
		}
	}
}

func (g *generator) pick(values span) int {
	lo, hi := values.eval(g.scope)
	if !g.require(lo <= hi) {
		return lo
	}
	return g.value(lo, hi, len(values.hi.names) > 0)
}

func (g *generator) fillList(p *part, n int) {
	lo, hi := p.values.eval(g.scope)
	if !g.require(!p.distinct || n <= hi-lo+1) {
		return
	}
	// A taken item gives way to the next free one, which the forest finds.
	taken := forest{}
	for range n {
		item := g.pick(p.values)
		if p.distinct {
			if item = taken.root(item); item > hi {
				item = taken.root(lo)
			}
			taken[item] = item + 1
		}
		p.numbers = append(p.numbers, item)
	}
	if p.sorted {
		slices.Sort(p.numbers)
	}
}

func (g *generator) fillGrid(p *part, height, width, depth int) {
	n := times(times(height, width), depth)
	if !g.require(min(height, width, depth) >= 0) || !g.reserve(n, !p.fixedSize()) {
		return
	}
	p.height, p.width, p.depth, p.cells = height, width, depth, make([]string, n)
	g.fillCells(p, g.room)
	g.grids[p.rule] = p
}

// mirror makes an undirected matrix symmetric again after a change to cell i.
func (p *part) mirror(i int) {
	if p.form == matrixForm && !p.directed {
		p.cells[i%p.width*p.width+i/p.width] = p.cells[i]
	}
}

// isLoop reports whether cell i joins a matrix's node to itself.
func (p *part) isLoop(i int) bool { return p.form == matrixForm && i/p.width == i%p.width }
