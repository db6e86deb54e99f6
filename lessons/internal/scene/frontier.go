package scene

import (
	"cmp"
	"slices"
	"sort"

	"github.com/mazebook/mazebook/lessons/internal/trace"
)

// A move is a Push, PopFront, PopBack or Clear on a list that may be a frontier.
type move struct {
	moment
	op     int8
	fresh  bool  // the first push since the list was made
	object int32 // 0 if the move is deduced
	entry  []byte
}

func (m move) isPop() bool { return m.op == PopFront || m.op == PopBack }

// movesOf returns, in order, the moves of the lists that are taken from.
func movesOf(j *journal) []move {
	var lists [][]move
	for _, object := range j.Objects {
		if object.Kind == trace.Queue || object.Kind == trace.Stack {
			if moves := listMoves(j.Trace, object, j.notesOn(object)); moves != nil {
				lists = append(lists, moves)
			}
		}
	}
	return inOrder(zipped(lists))
}

// listMoves returns nil for what cannot be a frontier.
func listMoves(t trace.Trace, object trace.Object, notes []note) []move {
	moves := make([]move, 0, len(notes)+1)
	fresh := true
	add := func(n note, op int8, entry []byte) {
		moves = append(moves, move{n.moment, op, fresh && op == Push, int32(object.ID), entry})
		fresh = op == Clear
	}
	shallowest, deepest := t.Steps.Len(), 0
	for _, n := range notes {
		switch {
		case len(n.Index) > 0: // a heap, or a list that is sorted
			return nil
		case n.Op == trace.Push:
			depth := t.Steps.At(int(n.step)).Depth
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

// withoutLateLists drops, in place, the lists that are filled only after the last mark,
// such as a stack that turns the route round.
func withoutLateLists(moves []move, lastMark int32) []move {
	late := firstMoveFrom(moves, lastMark)
	pushes := map[int32]int{}
	for _, m := range moves[late:] {
		pushes[m.object] += oneIf(m.op == Push)
	}
	for i, m := range moves[:late] {
		if i == 0 || m.object != moves[i-1].object {
			delete(pushes, m.object)
		}
	}
	// One push may be that of the last mark.
	kept := slices.DeleteFunc(moves[late:], func(m move) bool { return pushes[m.object] > 1 })
	return moves[:late+len(kept)]
}

// takesInTurn reports whether each pop gets the cell that was pushed to that
// end, which fails for lists that only look like one frontier.
func takesInTurn(moves []move, form entryForm) bool {
	var waiting [][3]int32
	for _, m := range moves {
		f, _ := fieldsOf(m.entry)
		switch index := form.index(f); {
		case m.op == Push:
			waiting = append(waiting, index)
		case m.op == Clear || len(waiting) == 0:
			waiting = nil
		case m.op == PopFront && waiting[0] == index:
			waiting = waiting[1:]
		case m.op == PopBack && waiting[len(waiting)-1] == index:
			waiting = waiting[:len(waiting)-1]
		default:
			return false
		}
	}
	return true
}

// firstMoveFrom returns the place of the first move at or after a moment.
func firstMoveFrom(moves []move, at int32) int {
	return sort.Search(len(moves), func(i int) bool { return moves[i].at >= at })
}

// popsBetween reports whether an entry is taken between two moments.
func popsBetween(moves []move, from, to int32) bool {
	return slices.ContainsFunc(moves[firstMoveFrom(moves, from):firstMoveFrom(moves, max(from, to))], move.isPop)
}

// onlyPushesBetween reports whether entries join between two moments, and none is taken.
func onlyPushesBetween(moves []move, from, to int32) bool {
	return firstMoveFrom(moves, from) < firstMoveFrom(moves, to) && !popsBetween(moves, from, to)
}
