package shape

import "slices"

// Size is how much a reader has to look at: cells, items, letters, nodes and
// edges. An empty board counts its side, and a grid of a fixed size only the cells
// that are not blank. An input of nothing but numbers counts their magnitudes.
func (in *Input) Size() int { return in.shape.sizeOf(in.parts, scope{}) }

func (s *Shape) sizeOf(parts []part, sc scope) (size int) {
	for i := range parts {
		p := &parts[i]
		p.bind(sc)
		size += s.ownSize(p, sc)
		for _, round := range p.rounds {
			size = min(maxNumber, size+max(1, s.sizeOf(round, sc)))
		}
		size = min(maxNumber, size)
	}
	return size
}

// ownSize leaves out a repeat's rounds.
func (s *Shape) ownSize(p *part, sc scope) (size int) {
	switch p.form {
	case numbersForm:
		for i, n := range p.numbers {
			if s.onlyNumbers && s.degrees[p.names[i]] == 0 {
				size = min(maxNumber, size+max(n, -n))
			}
		}
		return size
	case edgesForm:
		lo, hi := p.nodes.eval(sc)
		return hi - lo + 1 + len(p.edges)
	case boardForm:
		return max(p.rows.eval(sc), p.cols.eval(sc))
	}
	if p.fixedSize() {
		return len(p.marked())
	}
	return len(p.numbers) + len(p.cells)
}

func (r *rule) fixedSize() bool {
	return r.form == gridForm && len(r.rows.names)+len(r.cols.names)+len(r.floors.names) == 0
}

// marked lists the indexes of the cells that are not blank.
func (p *part) marked() (marked []int) {
	blank := p.blank()
	for i, cell := range p.cells {
		if cell != blank {
			marked = append(marked, i)
		}
	}
	return marked
}

// caseCount is the degree of a number of test cases, of which a few are enough.
const caseCount = -1

// measure notes which numbers are sizes, and reports whether the rules hold
// anything but numbers.
func (s *Shape) measure(rules []*rule) (sized bool) {
	for _, r := range rules {
		degree, sizes := 1, []expr{r.count, r.rows, r.cols, r.floors, r.nodes.lo, r.nodes.hi}
		switch r.form {
		case numbersForm, lineForm, placeForm:
			continue
		case wordForm:
			sizes = []expr{r.values.lo, r.values.hi}
		case gridForm, matrixForm:
			degree = len(slices.DeleteFunc([]expr{r.rows, r.cols, r.floors}, func(e expr) bool { return len(e.names) == 0 }))
		case repeatForm:
			if s.measure(r.body) {
				degree = caseCount
			}
		}
		sized = sized || r.form != repeatForm || degree == caseCount
		for _, e := range sizes {
			for _, name := range e.names {
				if old := s.degrees[name]; old == 0 || degree > old {
					s.degrees[name] = degree
				}
			}
		}
	}
	return sized
}

// Cases splits an input that is a count and then a repeat into inputs of one
// case each. It returns nil for any other input.
func (in *Input) Cases() (cases []*Input) {
	if len(in.parts) != 2 || len(in.parts[0].names) != 1 || in.parts[1].form != repeatForm || in.parts[1].count.text != in.parts[0].names[0] {
		return nil
	}
	for _, round := range in.parts[1].rounds {
		cases = append(cases, &Input{in.shape, []part{
			{rule: in.parts[0].rule, numbers: []int{1}},
			{rule: in.parts[1].rule, rounds: [][]part{cloneParts(round)}},
		}})
	}
	return cases
}
