package synth

import (
	"slices"
	"strings"
)

// Shrink removes statements from a program for as long as it fails. Building
// is slow, so fails judges many candidates at a time.
func Shrink(p Program, fails func([]Program) []bool) Program {
	for {
		var cuts []cut
		var candidates []Program
		for _, c := range p.cuts() {
			if smaller := p.without(c); smaller.isValid() {
				cuts, candidates = append(cuts, c), append(candidates, smaller)
			}
		}
		// The cuts that work alone are then tried together: one, two, and so on.
		var working []cut
		var combined []Program
		for i, failed := range fails(candidates) {
			if failed && p.without(append(working, cuts[i])...).isValid() {
				working = append(working, cuts[i])
				combined = append(combined, p.without(working...))
			}
		}
		if len(combined) == 0 {
			return p
		}
		p = combined[0]
		for i, failed := range fails(combined) {
			if failed {
				p = combined[i]
			}
		}
	}
}

// A cut lists lines to remove.
type cut []int

// cuts returns each statement, and the first and last line of each block.
func (p Program) cuts() (cuts []cut) {
	for first := range p.lines {
		var whole cut
		for last, depth := first, 0; last < len(p.lines) && depth >= 0; last++ {
			whole = append(whole, last)
			if depth += strings.Count(p.lines[last], "{") - strings.Count(p.lines[last], "}"); depth == 0 {
				if cuts = append(cuts, whole); last > first+1 {
					cuts = append(cuts, cut{first, last})
				}
				break
			}
		}
	}
	return cuts
}

func (p Program) without(cuts ...cut) (smaller Program) {
	gone := slices.Concat(cuts...)
	for i, line := range p.lines {
		if !slices.Contains(gone, i) {
			smaller.lines = append(smaller.lines, line)
		}
	}
	return smaller
}
