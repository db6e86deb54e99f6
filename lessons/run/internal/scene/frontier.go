package scene

import (
	"bytes"
	"cmp"
	"slices"
	"sort"

	"github.com/mazebook/mazebook/lessons/run/internal/trace"
)

// A move is a Push, PopFront, PopBack or Clear on a list that may be a frontier.
type move struct {
	moment
	op     int8
	fresh  bool // the first push since the list was made
	object int32
	entry  []byte
}

func (m move) isPop() bool { return m.op == PopFront || m.op == PopBack }

// movesOf returns, in order, the moves of the lists that are taken from.
func movesOf(j *journal) []move {
	listsOf := func(kinds ...trace.Kind) (lists [][]move) {
		for _, object := range j.Objects {
			if slices.Contains(kinds, object.Kind) {
				if moves := listMoves(j.Trace, object, j.notesOn(object)); moves != nil {
					lists = append(lists, moves)
				}
			}
		}
		return lists
	}
	if popped := listsOf(trace.Queue, trace.Stack); popped != nil {
		return inOrder(zipped(popped))
	}
	return withTakes(j.Trace, inOrder(listsOf(trace.List, trace.Grid)))
}

// listMoves returns nil for what cannot be a frontier.
func listMoves(t trace.Trace, object trace.Object, notes []note) []move {
	grows := slices.ContainsFunc(notes, func(n note) bool { return n.Op != trace.New && n.Op != trace.Set })
	if !grows && len(notes) > 1 {
		return storesInTurn(notes)
	}
	// The first level of a search by levels is made with its one entry.
	if !grows && (len(notes) != 1 || len(notes[0].Value) > 100 || len(elementsOf(notes[0].Value)) != 1) {
		return nil
	}
	moves := make([]move, 0, len(notes)+1)
	fresh := true
	add := func(n note, op int8, entry []byte) {
		moves = append(moves, move{n.moment, op, fresh && op == Push, int32(object.ID), entry})
		fresh = op == Clear
	}
	shallowest, deepest := len(t.Steps), 0
	for _, n := range notes {
		switch {
		case len(n.Index) > 0:
		case n.Op == trace.Push:
			depth := t.Steps[n.step].Depth
			shallowest, deepest = min(shallowest, depth), max(deepest, depth)
			add(n, Push, n.Value)
		case n.Op == trace.PopFront:
			add(n, PopFront, n.Value)
		case n.Op == trace.PopBack:
			add(n, PopBack, n.Value)
		default:
			if len(moves) > 0 {
				add(n, Clear, nil)
			}
			for _, entry := range elementsOf(n.Value) {
				add(n, Push, entry)
			}
		}
	}
	// A list that grows at many depths is the path of a recursion.
	if len(moves) == 0 || deepest-shallowest > 2 {
		return nil
	}
	return moves
}

// storesInTurn reads an array with a tail index, whose entries are stored one
// after another, as pushes.
func storesInTurn(notes []note) (moves []move) {
	tail := 0
	for _, n := range notes[1:] {
		if len(n.Index) != 1 || n.Index[0] != tail && n.Index[0] != 0 {
			return nil
		}
		if _, count := fieldsOf(n.Value); count < 2 || count == maxFields {
			return nil
		}
		moves, tail = append(moves, move{n.moment, Push, n.Index[0] == 0, int32(n.Object), n.Value}), n.Index[0]+1
	}
	return moves
}

// zipped joins lists of single numbers that move in step, such as one of rows
// and one of columns.
func zipped(lists [][]move) (out [][]move) {
	for _, list := range lists {
		if len(out) == 0 || !inStep(out[len(out)-1], list) {
			out = append(out, list)
			continue
		}
		first := out[len(out)-1]
		for i := range first {
			first[i].entry = slices.Concat(first[i].entry, []byte(","), list[i].entry)
		}
	}
	return out
}

func inStep(a, b []move) bool {
	_, single := numberOf(b[0].entry)
	return single && len(a) == len(b) && b[0].at < a[len(a)-1].at && a[0].at < b[len(b)-1].at &&
		slices.EqualFunc(a, b, func(x, y move) bool { return x.op == y.op })
}

func inOrder(lists [][]move) []move {
	if len(lists) == 1 {
		return lists[0]
	}
	moves := slices.Concat(lists...)
	slices.SortStableFunc(moves, func(a, b move) int { return cmp.Compare(a.at, b.at) })
	return moves
}

// withTakes adds the pops of a search that only reads its lists, as one by
// levels does: an entry is taken when a variable gets its value. It returns nil
// if none is.
func withTakes(t trace.Trace, pushes []move) (moves []move) {
	pushes = slices.DeleteFunc(pushes, func(m move) bool { return m.op != Push })
	if len(pushes) == 0 {
		return nil
	}
	entryType := t.Objects[pushes[len(pushes)-1].object-1].Type
	pushes = slices.DeleteFunc(pushes, func(m move) bool { return t.Objects[m.object-1].Type != entryType })
	var at int32
	pushed, taken := 0, 0
	for step := range t.Steps {
		for i := range t.Steps[step].Writes {
			for ; pushed < len(pushes) && pushes[pushed].at < at; pushed++ {
				moves = append(moves, pushes[pushed])
			}
			if w := &t.Steps[step].Writes[i]; taken < pushed && len(w.Index) == 0 && bytes.Equal(w.Value, pushes[taken].entry) {
				moves = append(moves, move{moment{at, int32(step)}, PopFront, false, pushes[taken].object, w.Value})
				taken++
			}
			at++
		}
	}
	if taken == 0 {
		return nil
	}
	return append(moves, pushes[pushed:]...)
}

// firstMoveFrom returns the place of the first move at or after a moment.
func firstMoveFrom(moves []move, at int32) int {
	return sort.Search(len(moves), func(i int) bool { return moves[i].at >= at })
}

// popsBetween reports whether an entry is taken between two moments.
func popsBetween(moves []move, from, to int32) bool {
	return slices.ContainsFunc(moves[firstMoveFrom(moves, from):firstMoveFrom(moves, max(from, to))], move.isPop)
}
