package scene

import (
	"bytes"

	"github.com/mazebook/mazebook/lessons/run/internal/trace"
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
	filling := false
	finish := func() {
		if len(now.marks) > 0 {
			done := now
			tables = append(tables, &done)
		}
		now.marks, now.recursive = nil, false
	}
	fill := func(n note, unreached []byte) {
		finish()
		if !filling {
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
			if len(n.Index) == 0 && n.Op != trace.Push {
				now.whole, now.row = n.Value, nil
			} else if len(n.Index) <= 1 {
				now.row = n.Value
			}
			fill(n, firstLeaf(n.Value))
		case len(n.Index) == 0 || len(n.Index) > len(mark{}.index):
		default:
			if length := sweepLength(t, notes[i:], moves); length >= minSweep {
				fill(n, sameValue(notes[i:i+length]))
				i += length - 1
				continue
			}
			if now.marks == nil {
				now.rank, now.boolean = len(n.Index), n.Value[0] == 't' || n.Value[0] == 'f'
				depth, filling = t.Steps[n.step].Depth, false
			}
			m := mark{moment: n.moment, value: value}
			for axis, subscript := range n.Index {
				m.index[axis] = int32(subscript)
			}
			now.marks = append(doubled(now.marks), m)
			now.recursive = now.recursive || t.Steps[n.step].Depth != depth
		}
	}
	finish()
	return tables
}

// sweepLength counts the first writes that nested loops made: one line walks
// from a corner, cell by cell, while nothing is taken from a queue.
func sweepLength(t trace.Trace, notes []note, moves []move) int {
	corner, first := notes[0].Index, &t.Steps[notes[0].step]
	for _, subscript := range corner {
		if subscript > 1 {
			return 0
		}
	}
	length := 1
	for i := 1; i < len(notes); i++ {
		n, step := notes[i], &t.Steps[notes[i].step]
		if len(n.Index) > 0 && len(n.Index) < len(corner) {
			continue // the next row is made just before it is filled
		}
		if step.Line != first.Line || step.Depth != first.Depth || step.Cell != first.Cell || !follows(n.Index, notes[length-1].Index, corner) {
			break
		}
		if i < 4 && popsBetween(moves, notes[0].at, n.at) {
			break
		}
		length = i + 1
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
