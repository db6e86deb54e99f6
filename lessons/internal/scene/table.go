package scene

import (
	"bytes"
	"slices"

	"github.com/mazebook/mazebook/lessons/internal/trace"
)

// A table is one life of an array: from being made or filled, through the marks
// that a search leaves in it, until it is filled again.
type table struct {
	object int
	filled moment // when the filling began
	// unreached is the JSON that it was filled with, or nil if it holds the input.
	unreached []byte
	// whole and row are the values that it and its first row were made with.
	whole, row []byte
	rank       int // subscripts of a cell
	boolean    bool
	recursive  bool // marked at more than one depth
	marks      []mark
}

// A mark is a write to one cell of a table.
type mark struct {
	moment
	index [3]int32
	value int
}

func (t *table) first() int32 { return t.marks[0].at }
func (t *table) last() int32  { return t.marks[len(t.marks)-1].at }

// tablesOf splits the writes to an array into its lives. A sweep of at least
// minSweep cells fills it.
func tablesOf(t trace.Trace, notes []note, moves []move, minSweep int) (tables []*table) {
	var now table
	var depth int
	filling, mixed := false, false // mixed: the rows of this filling differ
	finish := func() {
		if len(now.marks) > 0 {
			done := now
			tables = append(tables, &done)
		}
		now.marks, now.recursive = nil, false
	}
	fill := func(n note, unreached []byte) {
		// Starts may be marked and pushed while the rest of the table is still being filled.
		if len(n.Index) == 0 || !onlyPushesBetween(moves, now.filled.at, n.at) {
			finish()
		}
		if !filling && now.marks == nil {
			now.filled = n.moment
		}
		now.unreached, filling = unreached, true
	}
	for i := 0; i < len(notes); i++ {
		n := notes[i]
		now.object = n.Object
		value, isCell := numberOf(n.Value)
		switch {
		case n.Op != trace.New && n.Op != trace.Set || !isCell:
			leaf := onlyLeaf(n.Value)
			if len(n.Index) == 0 && n.Op != trace.Push {
				now.whole, now.row = n.Value, nil
			} else if len(n.Index) <= 1 {
				if filling && now.row != nil && !bytes.Equal(n.Value, now.row) {
					mixed = true
				}
				now.row = n.Value
			}
			if mixed = mixed && filling && now.row != nil; mixed {
				leaf = nil
			}
			fill(n, leaf)
		case len(n.Index) == 0 || len(n.Index) > len(mark{}.index):
		default:
			if length := sweepLength(t, notes[i:], moves, now.marks); length >= minSweep {
				fill(n, sameValue(notes[i:i+length]))
				i += length - 1
				continue
			}
			if now.marks == nil {
				now.rank, now.boolean = len(n.Index), n.Value[0] == 't' || n.Value[0] == 'f'
				depth = t.Steps.At(int(n.step)).Depth
			}
			filling = false
			m := mark{moment: n.moment, value: value}
			for axis, subscript := range n.Index {
				m.index[axis] = int32(subscript)
			}
			now.marks = append(doubled(now.marks), m)
			now.recursive = now.recursive || t.Steps.At(int(n.step)).Depth != depth
		}
	}
	finish()
	return tables
}

// sweepLength counts the first writes that nested loops made: one line fills a
// whole box from a corner, cell by cell, while nothing is taken from a queue.
func sweepLength(t trace.Trace, notes []note, moves []move, before []mark) int {
	corner, first := notes[0].Index, t.Steps.At(int(notes[0].step))
	if slices.Max(corner) > 1 {
		return 0
	}
	// A search may fill a box by chance: in the midst of its marks, or along a
	// corridor from just beside the corner.
	if n := len(before); n > 0 && (t.Steps.At(int(before[n-1].step)) == first || len(corner) == 2 && corner[0] != corner[1]) {
		return 0
	}
	previous, extent := corner, [3]int{1, 1, 1}
	cells, length := 1, 1
	for i := 1; i < len(notes); i++ {
		n, step := notes[i], t.Steps.At(int(notes[i].step))
		if len(n.Index) > 0 && len(n.Index) < len(corner) {
			continue // the next row is made just before it is filled
		}
		if step != first || !follows(n.Index, previous, corner) || i < 4 && popsBetween(moves, notes[0].at, n.at) {
			return length
		}
		for axis, subscript := range n.Index {
			extent[axis] = max(extent[axis], subscript-corner[axis]+1)
		}
		previous = n.Index
		if cells++; cells == extent[0]*extent[1]*extent[2] || t.Truncated {
			length = i + 1
		}
	}
	return length
}

// follows reports whether one subscript went up by one, and each other stayed or went back.
func follows(index, previous, corner []int) bool {
	if len(index) != len(previous) {
		return false
	}
	raised := 0
	for axis, subscript := range index {
		switch subscript {
		case previous[axis] + 1:
			raised++
		case previous[axis], corner[axis]:
		default:
			return false
		}
	}
	return raised == 1
}

// sameValue returns what a sweep wrote everywhere, or nil.
func sameValue(sweep []note) []byte {
	for _, n := range sweep {
		if len(n.Index) == len(sweep[0].Index) && !bytes.Equal(n.Value, sweep[0].Value) {
			return nil
		}
	}
	return sweep[0].Value
}

// size returns the lengths of the first two dimensions, or 0 where unknown.
func (t *table) size() (rows, cols int) {
	all, row := elementsOf(t.whole), t.row
	if row == nil && len(all) > 0 {
		row = all[0]
	}
	return len(all), len(elementsOf(row))
}

// holdsEntries reports whether the array is too long and narrow for the boards,
// as a queue of pairs is.
func (t *table) holdsEntries(boards []board) bool {
	rows, cols := t.size()
	longest := 8 * cols
	if len(boards) == 1 {
		longest = max(boards[0].rows, boards[0].cols, cols) + 2
	}
	return t.rank == 2 && cols > 1 && cols <= 4 && rows > longest
}

// isUniform reports whether all the marks have one value.
func (t *table) isUniform() bool {
	return !slices.ContainsFunc(t.marks, func(m mark) bool { return m.value != t.marks[0].value })
}

// looksSearched tells a search whose frontier is unknown from an array that a
// program merely writes to, such as a graph's matrix.
func (t *table) looksSearched() bool {
	return t.recursive || len(t.marks) > 2 && !t.isUniform() && t.steadiness() > 0
}

// steadiness is how much a table's marks look like distances, which grow by
// one. It tells them from the parents and directions kept beside them.
func (t *table) steadiness() (score int) {
	if t.boolean {
		return 0
	}
	for i, m := range t.marks[1:min(len(t.marks), 200)] {
		switch m.value - t.marks[i].value {
		case 0:
		case 1:
			score += 2
		default:
			score--
		}
	}
	if score == 0 && t.marks[0].value <= 1 {
		return 1 // too few to tell
	}
	return score
}
