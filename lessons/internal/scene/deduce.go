package scene

import (
	"fmt"
	"math"
	"slices"

	"github.com/mazebook/mazebook/lessons/internal/trace"
)

// A trace has no pops for an array with a head and a tail, a channel, linked
// nodes or a search by levels. But each of them has a line that puts the next
// cell in variables. If that line gets the marked cells exactly as a queue or a
// stack would give them, the marks are the pushes and its visits are the pops.

// A visit is a step that wrote variables, with the numbers last written, newest first.
type visit struct {
	step  int32
	fresh int32 // how many of them this step wrote
	fields
}

// deduceMoves returns the moves that explain a table's marks, or nil.
func deduceMoves(visits [][]visit, t *table) ([]move, entryForm) {
	for _, line := range visits {
		for form := range formsOf(t.rank, maxFields) {
			if slices.Min(form.field[:t.rank]) >= int(line[0].fresh) {
				continue // an earlier line got the cell
			}
			for _, pop := range []int8{PopFront, PopBack} {
				if cells, moves := replayVisits(line, form, pop, t.marks); moves != nil {
					return withEntries(moves, cells, form)
				}
			}
		}
	}
	return nil, entryForm{distance: -1}
}

// visitsByLine groups the steps from one place to another by line, in order of
// first visit. It leaves out the lines of a recursion, and those visited more
// than most times or too seldom to prove anything.
func visitsByLine(steps trace.Steps, from, to, most int) (lines [][]visit) {
	type site struct {
		cell string
		line int
	}
	places := map[site]int{}
	var recent fields
	for i := from; i < to; i++ {
		fresh := 0
		for w := range steps.Writes(i) {
			if len(w.Index) == 0 && (w.Op == trace.New || w.Op == trace.Set) {
				f, n := fieldsOf(w.Value)
				copy(recent[n:], recent[:])
				copy(recent[:], f[:n])
				fresh += n
			}
		}
		if fresh == 0 {
			continue
		}
		step := steps.At(i)
		s := site{step.Cell, step.Line}
		place, known := places[s]
		if !known {
			place, places[s], lines = len(lines), len(lines), append(lines, nil)
		}
		if len(lines[place]) <= most {
			lines[place] = append(lines[place], visit{int32(i), int32(fresh), recent})
		}
	}
	return slices.DeleteFunc(lines, func(line []visit) bool {
		isDeeper := func(v visit) bool { return steps.At(int(v.step)).Depth != steps.At(int(line[0].step)).Depth }
		return len(line) < 4 || len(line) > most || slices.ContainsFunc(line, isDeeper)
	})
}

// A waiter is a cell that joined a deduced frontier.
type waiter struct {
	index  [3]int32
	parent int    // the waiter in hand when it joined, or -1
	taken  *visit // nil if it never was
}

// A turn is a move of a waiter.
type turn struct {
	moment
	op     int8
	waiter int
}

// replayVisits takes each visit for a pop. It returns nil unless every one gets
// the right cell, and some pop had a choice: one cell at a time shows no order.
func replayVisits(visits []visit, form entryForm, pop int8, marks []mark) (cells []waiter, turns []turn) {
	var waiting []int
	var at int32
	inHand, hadChoice := -1, false
	join := func(when moment, index [3]int32, parent int) int {
		turns = append(turns, turn{when, Push, len(cells)})
		cells = append(cells, waiter{index: index, parent: parent})
		return len(cells) - 1
	}
	// joinBefore fails at a mark that the cell in hand cannot have led to.
	joinBefore := func(step int32) bool {
		for ; len(marks) > 0 && marks[0].step < step; marks = marks[1:] {
			m := marks[0]
			if inHand < 0 && m.value < 0 { // a wall, written before the search
				continue
			}
			if inHand >= 0 && !isMove(cells[inHand].index, m.index, form.rank) {
				if len(waiting) > 0 || m.index == cells[inHand].index {
					return false
				}
				inHand = -1 // the search starts again
			}
			at = m.at + 1
			waiting = append(waiting, join(moment{at, m.step}, m.index, inHand))
		}
		return true
	}
	for i := range visits {
		v := &visits[i]
		if !joinBefore(v.step) {
			return nil, nil
		}
		index, now := form.index(v.fields), moment{at, v.step}
		hadChoice = hadChoice || len(waiting) > 1 && cells[waiting[len(waiting)-1]].parent >= 0
		switch {
		case pop == PopBack && inHand < 0 && len(waiting) > 1: // any line just after a mark would pass
			return nil, nil
		case i == 0 && len(waiting) == 0: // a start that the table had already
			inHand = join(now, index, -1)
		case len(waiting) == 0:
			return nil, nil
		case pop == PopFront:
			inHand, waiting = waiting[0], waiting[1:]
		default:
			inHand, waiting = waiting[len(waiting)-1], waiting[:len(waiting)-1]
		}
		if cells[inHand].index != index {
			return nil, nil
		}
		cells[inHand].taken, turns = v, append(turns, turn{now, pop, inHand})
	}
	// A few visits that leave cells waiting may be those of a counter.
	if !hadChoice || !joinBefore(math.MaxInt32) || len(waiting) > 0 && len(visits) < 6 {
		return nil, nil
	}
	return cells, turns
}

// isMove reports whether a knight could reach as far, layers aside. On a line
// any other number may be next.
func isMove(from, to [3]int32, rank int) bool {
	far := 0
	for axis := range rank {
		far += oneIf(max(from[axis]-to[axis], to[axis]-from[axis]) > 2)
	}
	return from != to && far <= rank%2
}

// withEntries writes each cell as an entry: its subscripts, and then its
// distance if the line also got that.
func withEntries(turns []turn, cells []waiter, read entryForm) ([]move, entryForm) {
	form := entryForm{rank: read.rank, field: [3]int{0, 1, 2}, distance: -1}
	distances := make([]int, len(cells))
	for field := range maxFields {
		if !slices.Contains(read.field[:read.rank], field) && countsMoves(cells, field, distances) {
			form.distance = 3
			break
		}
	}
	moves := make([]move, len(turns))
	for i, t := range turns {
		index := cells[t.waiter].index
		moves[i] = move{moment: t.moment, op: t.op, entry: fmt.Appendf(nil, "%d,%d,%d,%d", index[0], index[1], index[2], distances[t.waiter])}
	}
	return moves, form
}

// countsMoves reports whether a field is one more for each cell than for its
// parent, and fills in the distances that it gives.
func countsMoves(cells []waiter, field int, distances []int) bool {
	for i, cell := range cells {
		switch {
		case cell.parent >= 0:
			distances[i] = distances[cell.parent] + 1
		case cell.taken != nil:
			distances[i] = cell.taken.fields[field]
		}
		if cell.taken != nil && cell.taken.fields[field] != distances[i] {
			return false
		}
	}
	return true
}
