package shape

import "slices"

// A cut lowers a number that sizes things, and takes the items from..to out of
// all that it sizes. Numbers that name a row or a node follow what they name.
type cut struct {
	// part is the place, in the order of a walk, of the line that has the number.
	part     int
	name     string
	from, to int
	// merge joins a node to a neighbour, which keeps the routes through it.
	merge bool
}

// apply may leave an input that breaks a rule.
func (c cut) apply(in *Input) {
	i, active := 0, false
	numbers := map[string]*int{}
	in.walk(func(p *part, sc scope) {
		if slices.Contains(p.names, c.name) {
			active = i == c.part // the next case has a number of its own
		}
		i++
		for j, name := range p.names {
			numbers[name] = &p.numbers[j]
			switch {
			case active && name == c.name:
				p.numbers[j] -= c.to - c.from
			case active && in.shape.degrees[name] == 0:
				c.follow(&p.numbers[j], p.ranges[j], sc)
			}
			sc[name] = p.numbers[j]
		}
		if active {
			c.applyTo(p, sc, numbers)
		}
	})
}

func (c cut) applyTo(p *part, sc scope, numbers map[string]*int) {
	switch p.form {
	case listForm:
		p.numbers = cutItems(c, p.numbers, p.count, sc)
		for j := range p.numbers {
			c.follow(&p.numbers[j], p.values, sc)
		}
	case repeatForm:
		p.rounds = cutItems(c, p.rounds, p.count, sc)
	case wordForm:
		if p.values.hi.mentions(c.name) && p.width > p.values.hi.eval(sc) {
			from, to := c.within(p.width, p.values.hi.eval(sc))
			p.cutCells(1, from, to)
		}
	case gridForm, matrixForm:
		for axis, size := range []expr{p.rows, p.cols, p.floors} {
			if size.mentions(c.name) {
				from, to := c.within([]int{p.height, p.width, p.depth}[axis], size.eval(sc))
				p.cutCells(axis, from, to)
			}
		}
	case edgesForm:
		if !p.nodes.hi.mentions(c.name) {
			p.edges = cutItems(c, p.edges, p.count, sc)
			return
		}
		c.cutNodes(p, sc)
		// The count of the edges follows them, if it is a number of its own.
		if count := numbers[p.count.text]; count != nil && p.count.text != c.name {
			*count, sc[p.count.text] = len(p.edges), len(p.edges)
		}
	}
}

// within returns the span to remove so that want of have items are left. It is
// the cut's own unless the size is arithmetic, such as 2*N.
func (c cut) within(have, want int) (from, to int) {
	n := max(0, min(have-want, have))
	from = min(c.from, have-n)
	return from, from + n
}

func cutItems[T any](c cut, items []T, count expr, sc scope) []T {
	if !count.mentions(c.name) {
		return items
	}
	from, to := c.within(len(items), count.eval(sc))
	return slices.Delete(items, from, to)
}

// follow renumbers n if its range ends at the number that is cut.
func (c cut) follow(n *int, values span, sc scope) {
	if !values.hi.mentions(c.name) {
		return
	}
	lo, hi := values.eval(sc)
	if *n >= lo+c.from {
		*n = max(lo+c.from, *n-(c.to-c.from))
	}
	*n = min(*n, hi)
}

func (c cut) cutNodes(p *part, sc scope) {
	first := p.nodes.lo.eval(sc)
	isCut := func(node int) bool { return c.from <= node-first && node-first < c.to }
	if i := slices.IndexFunc(p.edges, func(e [3]int) bool { return isCut(e[0]) != isCut(e[1]) }); c.merge && i >= 0 {
		neighbour := p.edges[i][0] + p.edges[i][1] - (first + c.from)
		p.edges = slices.Delete(p.edges, i, i+1)
		for i := range p.edges {
			for end, node := range p.edges[i][:2] {
				if isCut(node) {
					p.edges[i][end] = neighbour
				}
			}
		}
	}
	p.edges = slices.DeleteFunc(p.edges, func(e [3]int) bool { return isCut(e[0]) || isCut(e[1]) })
	for i := range p.edges {
		c.follow(&p.edges[i][0], p.nodes, sc)
		c.follow(&p.edges[i][1], p.nodes, sc)
	}
}

// cutCells removes rows, columns or floors, for an axis of 0, 1 or 2.
func (p *part) cutCells(axis, from, to int) {
	size := []*int{&p.height, &p.width, &p.depth}[axis]
	stride := []int{p.width, 1, p.width * p.height}[axis]
	kept := p.cells[:0]
	for i, cell := range p.cells {
		if at := i / stride % *size; at < from || at >= to {
			kept = append(kept, cell)
		}
	}
	p.cells, *size = kept, *size-(to-from)
}
