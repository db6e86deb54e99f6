package problem

import (
	"iter"
	"slices"
)

// maxTidiedCells is the largest grid whose single cells are worth a run each.
const maxTidiedCells = 100

// Smaller drops rows and columns, and then makes cells plain.
func (g grid) Smaller() iter.Seq[Input] {
	return func(yield func(Input) bool) {
		offer := func(smaller grid) bool { return smaller.validate() != nil || yield(smaller) }
		if !g.rules.fixedSize() && !g.cuts(offer) || len(g.cells) > maxTidiedCells {
			return
		}
		var marked []int
		for i, mark := range g.cells {
			if mark != g.rules.plain {
				marked = append(marked, i)
			}
		}
		for from, to := range spans(len(marked)) {
			if !offer(g.with(g.rules.plain, marked[from:to]...)) {
				return
			}
		}
		if g.rules.variants != nil {
			_ = slices.ContainsFunc(g.rules.variants(g), func(v grid) bool { return !offer(v) })
		}
	}
}

// cuts offers the grid without some rows or columns, until offer returns false.
func (g grid) cuts(offer func(grid) bool) bool {
	for from, to := range spans(g.rows) {
		if !offer(g.withoutRows(from, to)) {
			return false
		}
	}
	turned := g.transposed()
	for from, to := range spans(g.cols) {
		if !offer(turned.withoutRows(from, to).transposed()) {
			return false
		}
	}
	// Some faults need a square, or a route that neither cut alone leaves whole.
	for i := range min(g.rows, g.cols, maxSpans) {
		if !offer(turned.withoutRows(i, i+1).transposed().withoutRows(i, i+1)) {
			return false
		}
	}
	return true
}

func (g grid) withoutRows(from, to int) grid {
	g.cells = slices.Concat(g.cells[:from*g.cols], g.cells[to*g.cols:])
	g.rows -= to - from
	return g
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
