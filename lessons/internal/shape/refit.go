package shape

import (
	"math/rand/v2"
	"slices"
)

// newSide is the size of a grid that is made from nothing.
const newSide = 7

// starter returns a small input for a reader who has none that can be read.
func (s *Shape) starter(rng *rand.Rand) (*Input, error) {
	in := &Input{shape: s}
	in.refit(rng)
	return s.ReadLoosely(in.String())
}

// A refitter changes what it must for an input to follow its own numbers.
type refitter struct {
	rng   *rand.Rand
	scope scope
	grids map[*rule]*part
	// sides has the names that give a grid its size.
	sides map[string]int
	// room is how many more items the input may have.
	room int
}

// refit gives up, and returns false, on an input that grows too large to paint.
func (in *Input) refit(rng *rand.Rand) bool {
	f := refitter{rng, scope{}, map[*rule]*part{}, map[string]int{}, maxPaintedBytes}
	eachRule(in.shape.rules, func(r *rule) { countNames(f.sides, []expr{r.rows, r.cols}) })
	in.parts = f.block(in.shape.rules, in.parts)
	return f.room >= 0
}

// take returns n, or 0 if there is no room for so many.
func (f *refitter) take(n int) int {
	if f.room -= max(0, min(n, maxItems)); f.room < 0 {
		return 0
	}
	return max(0, n)
}

func (f *refitter) within(n int, values span) int {
	lo, hi := values.eval(f.scope)
	return max(lo, min(n, hi))
}

func resized[T any](items []T, n int) []T {
	return append(items, make([]T, max(0, n-len(items)))...)[:n]
}

func (f *refitter) block(rules []*rule, parts []part) []part {
	parts = resized(parts, len(rules))
	for i := range parts {
		p := &parts[i]
		isNew := p.rule == nil
		f.take(1)
		switch p.rule = rules[i]; p.form {
		case numbersForm:
			p.numbers = resized(p.numbers, len(p.names))
			for j, name := range p.names {
				if isNew {
					p.numbers[j] = max(1, newSide*min(1, f.sides[name]))
				}
				p.numbers[j] = f.within(p.numbers[j], p.ranges[j])
				f.scope[name] = p.numbers[j]
			}
		case listForm:
			f.list(p)
		case wordForm:
			f.grid(p, 1, f.within(p.width, p.values), 1)
		case gridForm, matrixForm:
			f.grid(p, p.rows.eval(f.scope), p.cols.eval(f.scope), p.floors.eval(f.scope))
		case edgesForm:
			p.edges = resized(p.edges, f.take(p.count.eval(f.scope)))
			for j, e := range p.edges {
				p.edges[j] = [3]int{f.within(e[0], p.nodes), f.within(e[1], p.nodes), f.within(e[2], p.values)}
			}
		case repeatForm:
			p.rounds = resized(p.rounds, f.take(p.count.eval(f.scope)))
			for j := range p.rounds {
				p.rounds[j] = f.block(p.body, p.rounds[j])
			}
		case placeForm:
			f.clear(p)
		}
	}
	return parts
}

func (f *refitter) list(p *part) {
	p.numbers = resized(p.numbers, f.take(p.count.eval(f.scope)))
	taken := map[int]bool{}
	spare, _ := p.values.eval(f.scope)
	for i, n := range p.numbers {
		for n = f.within(n, p.values); p.distinct && taken[n]; spare++ {
			n = spare
		}
		p.numbers[i], taken[n] = n, true
	}
	if p.sorted {
		slices.Sort(p.numbers)
	}
}

// grid keeps the cells that a new size has room for.
func (f *refitter) grid(p *part, height, width, depth int) {
	old := *p
	p.cells = slices.Repeat([]string{p.blank()}, f.take(times(height, times(width, depth))))
	if p.height, p.width, p.depth = height, width, depth; len(p.cells) == 0 {
		p.height = 0
	}
	for i := range p.cells {
		at := [3]int{i / width % height, i % width, i / width / height}
		if at[0] < old.height && at[1] < old.width && at[2] < old.depth {
			if which, _ := p.symbolOf(old.cells[old.cellAt(at)]); which >= 0 {
				p.cells[i] = old.cells[old.cellAt(at)]
			}
		}
	}
	for _, s := range p.symbols {
		f.count(p, s)
	}
	f.grids[p.rule] = p
}

// count gives a symbol as many cells as it may have. A start that was cut off comes
// back at the first cell that is free, and anything else at the last.
func (f *refitter) count(p *part, s symbol) {
	found := p.find(s)
	f.rng.Shuffle(len(found), func(i, j int) { found[i], found[j] = found[j], found[i] })
	for _, i := range found[min(len(found), max(0, s.most)):] {
		p.cells[i] = p.blank()
	}
	for n, missing := 0, s.least-len(found); n < len(p.cells) && missing > 0; n++ {
		i := len(p.cells) - 1 - n
		if s.role == Start {
			i = n
		}
		if which, _ := p.symbolOf(p.cells[i]); which >= 0 && p.symbols[which].least == 0 {
			p.cells[i] = s.cell(0)
			missing--
		}
	}
}

// clear takes the wall from a place that must be open.
func (f *refitter) clear(place *part) {
	at, inside := place.locate(f.scope)
	grid := f.grids[place.on]
	if !place.open || !inside || len(grid.cells) == 0 || grid.roleOf(grid.cells[grid.cellAt(at)]) != Wall {
		return
	}
	if i := slices.IndexFunc(grid.symbols, func(s symbol) bool { return s.role == Floor || s.role == Plain }); i >= 0 {
		grid.cells[grid.cellAt(at)] = grid.symbols[i].cell(0)
	}
}
