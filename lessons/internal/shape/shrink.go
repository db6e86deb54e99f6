package shape

import (
	"iter"
	"slices"
	"strconv"
)

// maxTidied is the most cells or numbers that are worth a run each.
const maxTidied = 100

// Smaller lists inputs of the same shape that are simpler, the boldest changes
// first: fewer cases, rows, columns, floors, nodes, edges, items and letters, and
// then plainer cells and numbers. Taking any of them again and again comes to an end.
func (in *Input) Smaller() iter.Seq[*Input] {
	return func(yield func(*Input) bool) {
		s := &shrinker{in: in, yield: yield}
		for _, step := range []func(int, *part, scope){s.dropCases, s.dropItems, s.tidyCells, s.lowerNumbers} {
			i := 0
			in.walk(func(p *part, sc scope) {
				if !s.stopped {
					step(i, p, sc)
				}
				i++
			})
		}
	}
}

// A shrinker's steps get each part, with its place in the order of a walk.
type shrinker struct {
	in      *Input
	yield   func(*Input) bool
	stopped bool
}

// offer yields a changed copy, if that keeps the rules.
func (s *shrinker) offer(change func(*Input)) {
	if s.stopped {
		return
	}
	smaller := s.in.Clone()
	change(smaller)
	s.stopped = smaller.Check() == nil && !s.yield(smaller)
}

// offerPart changes only the i-th part.
func (s *shrinker) offerPart(i int, change func(*part)) {
	s.offer(func(in *Input) {
		in.walk(func(p *part, _ scope) {
			if i == 0 {
				change(p)
			}
			i--
		})
	})
}

func (s *shrinker) offerCuts(cuts ...cut) {
	s.offer(func(in *Input) {
		for _, c := range cuts {
			c.apply(in)
		}
	})
}

// dropCases tries each test case alone.
func (s *shrinker) dropCases(i int, p *part, _ scope) {
	for j, name := range p.names {
		if n := p.numbers[j]; n > 2 && (s.in.shape.degrees[name] == caseCount || i == 0 && s.in.Cases() != nil) {
			for kept := range n {
				s.offerCuts(cut{part: i, name: name, from: kept + 1, to: n}, cut{part: i, name: name, to: kept})
			}
		}
	}
}

func (s *shrinker) dropItems(i int, p *part, sc scope) {
	if p.form == wordForm && p.values.lo.text != p.values.hi.text {
		for from, to := range spans(p.width) {
			s.offerPart(i, func(p *part) { p.cutCells(1, from, to) })
		}
	}
	var sizes []string
	for j, name := range p.names {
		if s.in.shape.degrees[name] == 0 {
			continue
		}
		sizes = append(sizes, name)
		for from, to := range spans(p.numbers[j]) {
			if p.numbers[j]-(to-from) >= p.ranges[j].lo.eval(sc) {
				s.offerCuts(cut{part: i, name: name, from: from, to: to})
			}
		}
		if p.numbers[j] <= maxTidied && countsNodes(s.in.shape.rules, name) {
			for node := range p.numbers[j] {
				s.offerCuts(cut{part: i, name: name, from: node, to: node + 1, merge: true})
			}
		}
	}
	// Some faults need a square, or a route that neither cut alone leaves whole.
	if len(sizes) > 1 {
		for at := range min(sc[sizes[0]], sc[sizes[1]], maxSpans) {
			s.offerCuts(cut{part: i, name: sizes[0], from: at, to: at + 1}, cut{part: i, name: sizes[1], from: at, to: at + 1})
		}
	}
}

func countsNodes(rules []*rule, name string) bool {
	return slices.ContainsFunc(rules, func(r *rule) bool {
		return r.form == edgesForm && r.nodes.hi.mentions(name) || countsNodes(r.body, name)
	})
}

func (s *shrinker) tidyCells(i int, p *part, _ scope) {
	if len(p.cells) == 0 || len(p.cells) > maxTidied && !p.fixedSize() {
		return
	}
	set := func(cell string, at ...int) {
		s.offerPart(i, func(p *part) {
			for _, i := range at {
				p.cells[i] = cell
				p.mirror(i)
			}
		})
	}
	marked := p.marked()
	for from, to := range spans(len(marked)) {
		set(p.blank(), marked[from:to]...)
	}
	if len(marked) > maxTidied {
		return
	}
	s.renameLetters(i, p)
	for _, at := range marked {
		if which, index := p.symbolOf(p.cells[at]); which >= 0 && p.symbols[which].numeric {
			symbol := p.symbols[which]
			for n := range towards(symbol.lo+index, simplest(symbol.lo, symbol.hi)) {
				set(strconv.Itoa(n), at)
			}
		}
	}
	if p.form == gridForm && !p.fixedSize() {
		s.gatherCells(i, p, marked)
	}
}

// gatherCells moves what is no wall up or left, which may free a row or a column.
func (s *shrinker) gatherCells(i int, p *part, marked []int) {
	for _, at := range marked {
		for _, to := range []int{at - p.width, at - min(1, at%p.width)} {
			if to >= 0 && p.cells[to] == p.blank() && p.roleOf(p.cells[at]) != Wall {
				s.offerPart(i, func(p *part) { p.cells[at], p.cells[to] = p.cells[to], p.cells[at] })
			}
		}
	}
}

// renameLetters gives a letter the name of an earlier one that is free, in every
// range at once, so that a key still opens its doors.
func (s *shrinker) renameLetters(i int, p *part) {
	letterOf := func(cell string) (symbol, int) {
		which, index := p.symbolOf(cell)
		if which < 0 || p.symbols[which].numeric || p.symbols[which].size() == 1 {
			return symbol{}, -1
		}
		return p.symbols[which], index
	}
	var used []int
	for _, cell := range p.cells {
		_, letter := letterOf(cell)
		used = append(used, letter)
	}
	for _, letter := range slices.Compact(slices.Sorted(slices.Values(used))) {
		for free := range min(letter, maxKeys) {
			if slices.Contains(used, free) {
				continue
			}
			s.offerPart(i, func(p *part) {
				for at, cell := range p.cells {
					if symbol, index := letterOf(cell); index == letter {
						p.cells[at] = symbol.cell(free)
					}
				}
			})
		}
	}
}

// lowerNumbers moves the numbers that size nothing towards the simplest of their range.
func (s *shrinker) lowerNumbers(i int, p *part, sc scope) {
	// A value is one of the part's numbers, or the weight of one of its edges.
	value := func(p *part, j int) *int {
		if p.form == edgesForm {
			return &p.edges[j][2]
		}
		return &p.numbers[j]
	}
	var loose []int
	targets, farthest := make([]int, len(p.numbers)+len(p.edges)), 0
	for j := range targets {
		values := p.values
		if p.form == numbersForm {
			if values = p.ranges[j]; s.in.shape.degrees[p.names[j]] != 0 {
				continue
			}
		}
		targets[j] = simplest(values.eval(sc))
		if gap := *value(p, j) - targets[j]; gap != 0 {
			loose, farthest = append(loose, j), max(farthest, gap, -gap)
		}
	}
	move := func(which []int, closer func(gap int) int) {
		s.offerPart(i, func(p *part) {
			for _, j := range which {
				*value(p, j) = targets[j] + closer(*value(p, j)-targets[j])
			}
		})
	}
	for from, to := range spans(len(loose)) {
		move(loose[from:to], func(int) int { return 0 })
	}
	if len(loose) > 1 { // together, since a fault may depend on how they compare
		move(loose, func(gap int) int { return gap / 2 })
		for step := farthest / 2; step > 0; step /= 2 {
			move(loose, func(gap int) int { return gap - max(-step, min(gap, step)) })
		}
	}
	if len(loose) > maxTidied {
		return
	}
	for _, j := range loose {
		for gap := range towards(*value(p, j)-targets[j], 0) {
			move([]int{j}, func(int) int { return gap })
		}
	}
}

// towards lists numbers from the target to just before n, halving what is left.
func towards(n, target int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for step := n - target; step != 0 && yield(n-step); step /= 2 {
		}
	}
}

// maxSpans bounds how many spans of one length are tried in a long list.
const maxSpans = 4

// spans lists the parts of n things to try leaving out: all of them, halves,
// quarters and so on down to each one. A long list gets only a few of each length.
func spans(n int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for length := n; length > 0; length /= 2 {
			count := (n + length - 1) / length
			tried := count
			if n > 50 {
				tried = min(count, maxSpans)
			}
			for i := range tried {
				from := i * (count - 1) / max(1, tried-1) * length
				if !yield(from, min(n, from+length)) {
					return
				}
			}
		}
	}
}
