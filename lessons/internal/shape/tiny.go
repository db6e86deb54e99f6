package shape

const (
	// maxTinySize and maxTinyWork end the search for tiny inputs.
	maxTinySize, maxTinyWork = 64, 400_000
	// tinyValues is how many numbers of a range are tried, and tinyIndexes how many
	// of one that names a row or a node.
	tinyValues, tinyIndexes = 3, 5
)

// Tiny lists about so many of the smallest inputs that valid allows, in order of
// Size. It has all of a size, with the simplest few values of each range, for as
// long as they fit, and then a sample of the next size.
func (s *Shape) Tiny(most int, valid func(*Input) bool) (tiny []*Input) {
	for size, work := 0, 0; size <= maxTinySize; size++ {
		var found []*Input
		seen := map[string]bool{} // sorting a list, for one, gives the same input twice
		o := &odometer{most: size, onlyNumbers: s.onlyNumbers}
		for more := true; more && work < maxTinyWork; more = o.advance() {
			in, spent := s.generate(o, size)
			if work += spent; in != nil && in.Size() == size && !seen[in.String()] && valid(in) {
				found, seen[in.String()] = append(found, in), true
			}
		}
		if len(tiny)+len(found) <= most && work < maxTinyWork {
			tiny = append(tiny, found...)
			continue
		}
		n := min(len(found), most/5)
		for i := range n {
			tiny = append(tiny, found[i*len(found)/n])
		}
		break
	}
	return tiny
}

// An odometer goes through every sequence of choices, one for each input made.
type odometer struct {
	// most is the Size aimed at.
	most        int
	onlyNumbers bool
	wheels      []wheel
	// used is how many wheels the current input has read.
	used int
}

type wheel struct{ at, positions int }

// choose returns a number below n.
func (o *odometer) choose(n int) int {
	if o.used == len(o.wheels) {
		o.wheels = append(o.wheels, wheel{0, n})
	}
	o.used++
	return o.wheels[o.used-1].at
}

// advance turns the last wheel that can turn, and reports whether there was one.
func (o *odometer) advance() bool {
	for o.used = 0; len(o.wheels) > 0; o.wheels = o.wheels[:len(o.wheels)-1] {
		last := &o.wheels[len(o.wheels)-1]
		if last.at++; last.at < last.positions {
			return true
		}
	}
	return false
}

func (o *odometer) size(lo, hi, _ int) int { return lo + o.choose(max(lo, min(hi, o.most))-lo+1) }

func (o *odometer) value(lo, hi int, index bool) int {
	n := tinyValues
	switch {
	case o.onlyNumbers:
		n = 2*o.most + 1
	case index:
		n = tinyIndexes
	}
	// The n numbers around the simplest are taken upwards from it, and then the lower ones.
	n, from := min(n, hi-lo+1), simplest(lo, hi)
	first := max(lo, min(from-n/2, hi-n+1))
	return first + (from-first+o.choose(n))%n
}

func (o *odometer) clears(*rule) bool { return false }

func (o *odometer) fillCells(p *part, room int) {
	options := []string{p.blank()}
	for _, s := range p.symbols {
		first, n := 0, min(s.size(), tinyValues)
		if s.role == Key || s.role == Door {
			n = 1
		} else if s.numeric {
			first = max(0, min(simplest(s.lo, s.hi)-s.lo-n/2, s.size()-n))
		}
		for i := range n {
			if cell := s.cell(first + i); cell != options[0] {
				options = append(options, cell)
			}
		}
	}
	// Backwards, so that the cells which change most often are the first.
	for i := len(p.cells) - 1; i >= 0; i-- {
		switch {
		case p.cells[i] != "": // mirrored
		case p.isLoop(i), p.fixedSize() && room == 0:
			p.cells[i] = options[0]
		default:
			if p.cells[i] = options[o.choose(len(options))]; p.cells[i] != options[0] {
				room--
			}
			p.mirror(i)
		}
	}
}

func (o *odometer) fillEdges(p *part, first, last int) {
	for i := range p.edges {
		p.edges[i] = [3]int{first + o.choose(last-first+1), first + o.choose(last-first+1)}
	}
}
