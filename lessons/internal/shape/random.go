package shape

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Random makes an input whose Size is at most size and mostly near it, or a
// small one if there is none such. The same numbers from rng give the same input
// on every machine. The error is for a shape whose rules no try could meet.
func (s *Shape) Random(rng *rand.Rand, size int) (*Input, error) {
	const tries, compared = 300, 5
	size = max(0, min(size, maxItems))
	var best *Input
	for try, found, work := 0, 0, 0; try < tries && found < compared && work < 2*maxItems; try++ {
		c, limit := &dice{Rand: rng, scale: size * 10 / (10 + try/3)}, size
		if try >= tries/3 {
			if best != nil {
				break
			}
			c.scale, limit = try-tries/3, maxNumber
		}
		// Close values make ties, and far ones overflow.
		c.spread = []int{2, 9, max(9, c.scale), maxNumber}[rng.IntN(4)]
		if s.onlyNumbers {
			c.spread = c.scale
		}
		in, spent := s.generate(c, limit)
		if work += spent; in == nil {
			continue
		}
		if found++; best == nil || in.Size() > best.Size() {
			best = in
		}
	}
	if best == nil {
		return nil, errorf("no input could be made that keeps all the rules of the shape", "입력 형식의 조건을 모두 만족하는 입력을 만들지 못했습니다")
	}
	return best, nil
}

// dice choose by chance. They use no floating point but a square root, which
// is the same on every processor.
type dice struct {
	*rand.Rand
	// scale is the Size aimed at, and spread how far a value may be from the simplest.
	scale, spread int
}

func (d *dice) between(lo, hi int) int { return lo + d.IntN(hi-lo+1) }

func (d *dice) size(lo, hi, degree int) int {
	most := d.scale
	switch {
	case degree == caseCount:
		most = lo + 2
	case degree > 1 && d.IntN(5) > 0: // or else a long, thin grid
		most = 2 * int(math.Sqrt(float64(d.scale))) / (degree - 1)
	}
	return d.between(lo, max(lo, min(hi, most)))
}

func (d *dice) value(lo, hi int, index bool) int {
	switch from := simplest(lo, hi); {
	case index:
		return d.between(lo, hi)
	case d.spread == maxNumber && d.IntN(3) == 0:
		return []int{lo, hi}[d.IntN(2)]
	default:
		return d.between(max(lo, from-d.spread), min(hi, from+d.spread))
	}
}

func (d *dice) clears(place *rule) bool { return place.open || d.IntN(10) > 0 }

func (d *dice) fillCells(p *part, room int) {
	if p.form == matrixForm {
		d.fillMatrix(p)
		return
	}
	// Keys and doors share a few letters, or few doors would ever open.
	letters := d.Perm(maxKeys)[:d.between(1, 3)]
	cellOf := func(s symbol) string {
		if s.role == Key || s.role == Door {
			return s.cell(letters[d.IntN(len(letters))] % s.size())
		}
		if s.numeric {
			return s.cell(d.value(s.lo, s.hi, s.hi-s.lo < 10 && d.spread > 2) - s.lo)
		}
		return s.cell(d.value(0, s.size()-1, false))
	}
	var bag []symbol // each as often as it is likely
	for _, s := range p.symbols {
		bag = append(bag, slices.Repeat([]symbol{s}, d.weight(s))...)
	}
	if len(bag) == 0 {
		bag = p.symbols
	}
	for i := range p.cells {
		p.cells[i] = cellOf(bag[d.IntN(len(bag))])
	}
	free := d.Perm(len(p.cells))
	if p.fixedSize() {
		for _, i := range free[min(len(free), max(0, room)):] {
			p.cells[i] = p.blank()
		}
	}
	for _, s := range p.symbols {
		if !s.isRare() {
			continue
		}
		// More starts or goals make routes short, so half the grids have the fewest.
		n := max(1, s.least)
		if s.role == Key || d.IntN(2) == 0 {
			n += d.IntN(3 + len(p.cells)/200)
		}
		if s.least == 0 && d.IntN(8) == 0 {
			n = 0
		}
		n = min(n, s.most, len(free), max(s.least, 1, len(p.cells)/4))
		for _, i := range free[:n] {
			p.cells[i] = cellOf(s)
		}
		free = free[n:]
	}
}

// isRare reports whether a grid gets a few of the symbol, and not a share.
func (s symbol) isRare() bool {
	return s.role == Start || s.role == Goal || s.role == Key || s.least > 0 || s.most < maxNumber
}

// weight is a symbol's share of a grid's cells, where floor has 20.
func (d *dice) weight(s symbol) int {
	switch {
	case s.isRare():
		return 0
	case s.role == Wall:
		return d.between(2, 18)
	case s.role == Door:
		return d.between(1, 6)
	}
	return 20
}

func (d *dice) fillMatrix(p *part) {
	weights, tenths := p.symbols[0], d.between(1, 8)
	for i := range p.cells {
		if p.cells[i] = "0"; !p.isLoop(i) && weights.hi > 0 && d.IntN(10) < tenths {
			p.cells[i] = weights.cell(d.value(1, weights.hi, false))
		}
		p.mirror(i)
	}
}

func (d *dice) fillEdges(p *part, first, last int) {
	// Edges are made between ranks. One from a lower rank to a higher closes no cycle.
	nodes := d.Perm(last - first + 1)
	tree := p.connected || p.acyclic && !p.directed || d.IntN(3) == 0
	simple := p.simple || d.IntN(2) == 0
	reach := []int{2, len(nodes)}[d.IntN(2)] // a deep tree, or a bushy one
	seen := map[[2]int]bool{}
	for i := range p.edges {
		var e [3]int
		if tree && i+1 < len(nodes) {
			e = [3]int{d.between(max(0, i+1-reach), i), i + 1}
		} else {
			for range 20 {
				e = [3]int{d.IntN(len(nodes)), d.IntN(len(nodes))}
				if p.acyclic {
					e = [3]int{min(e[0], e[1]), max(e[0], e[1])}
				}
				if !(e[0] == e[1] && (simple || p.acyclic) || simple && seen[p.ends(e)]) {
					break
				}
			}
		}
		if seen[p.ends(e)] = true; !p.directed && d.IntN(2) == 0 {
			e[0], e[1] = e[1], e[0]
		}
		p.edges[i] = [3]int{first + nodes[e[0]], first + nodes[e[1]]}
	}
	d.Shuffle(len(p.edges), func(i, j int) { p.edges[i], p.edges[j] = p.edges[j], p.edges[i] })
}
