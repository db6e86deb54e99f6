package scene

import (
	"cmp"
	"slices"

	"github.com/mazebook/mazebook/lessons/internal/trace"
)

// An episode is the part of a run that one search takes.
type episode struct {
	tables           []*table // marked together, the one to show first; none if only its moves show it
	last             int32    // when the last mark was made
	moves            []move
	fromStep, toStep int
}

func episodesOf(j *journal, moves []move, boards []board) []*episode {
	minSweep := 4
	if len(boards) == 1 && boards[0].text != nil {
		minSweep = max(2, min(minSweep, boards[0].rows*boards[0].cols))
	}
	tablesOfKind := func(kind trace.Kind) (tables []*table) {
		for _, object := range j.Objects {
			if object.Kind == kind {
				tables = append(tables, tablesOf(j.Trace, j.notesOn(object), moves, minSweep)...)
			}
		}
		return tables
	}
	tables, flat := tablesOfKind(trace.Grid), []*table(nil)
	tables = slices.DeleteFunc(tables, func(t *table) bool { return t.holdsEntries(boards) })
	for _, t := range tablesOfKind(trace.Map) {
		if t.rank > 1 {
			tables = append(tables, t)
		} else {
			flat = append(flat, t)
		}
	}
	if len(tables) == 0 && len(boards) > 0 {
		tables = append(flat, tablesOfKind(trace.List)...) // a line, or a grid kept flat
	}
	if len(tables) == 0 {
		if len(boards) != 1 || len(moves) == 0 {
			return nil
		}
		return []*episode{{moves: moves}}
	}

	episodes := overlapping(tables, moves)
	// Beside a real search, a plain loop of writes is only drawing or setting up.
	isPlain := func(e *episode) bool {
		first := e.tables[0]
		return !first.recursive && len(first.marks) > 1 && firstMoveFrom(moves, first.first()) == firstMoveFrom(moves, e.last)
	}
	if real := slices.DeleteFunc(slices.Clone(episodes), isPlain); len(real) > 0 {
		episodes = real
	}
	for i, e := range episodes {
		e.moves, e.toStep = moves, j.Steps.Len()
		if i+1 < len(episodes) {
			begin := episodes[i+1].begin(e.last, moves)
			cut := firstMoveFrom(moves, begin.at)
			e.moves, moves = moves[:cut], moves[cut:]
			e.toStep, episodes[i+1].fromStep = int(begin.step), int(begin.step)
		}
		e.moves = withoutLateLists(e.moves, e.last)
		slices.SortStableFunc(e.tables, func(a, b *table) int { return cmp.Compare(b.steadiness(), a.steadiness()) })
	}
	return episodes
}

// overlapping groups the tables that are marked in the same stretch of the run.
func overlapping(tables []*table, moves []move) (episodes []*episode) {
	slices.SortFunc(tables, func(a, b *table) int { return cmp.Compare(a.first(), b.first()) })
	var e *episode
	for _, t := range tables {
		joins := e != nil && (t.first() < e.last ||
			// In a very short search, one table's last mark comes just before the other's first.
			(len(e.tables[0].marks) == 1 || len(t.marks) == 1) && t.object != e.tables[0].object &&
				t.filled.at < e.last && !popsBetween(moves, e.last, t.first()))
		if !joins {
			e = &episode{}
			episodes = append(episodes, e)
		}
		e.tables, e.last = append(e.tables, t), max(e.last, t.last())
	}
	return episodes
}

// begin finds where an episode starts, after the last mark of the one before:
// where its table is filled or its start is pushed, or else at its first mark.
func (e *episode) begin(after int32, moves []move) moment {
	first := e.tables[0]
	begin := first.marks[0].moment
	if first.filled.at > after {
		begin = first.filled
	}
	pops := 0
	for i := firstMoveFrom(moves, first.first()) - 1; i >= 0 && moves[i].at > after && pops <= 1; i-- {
		if m := moves[i]; m.isPop() {
			pops++
		} else if m.fresh && m.at < begin.at && first.marks[0].namedBy(m.entry, first.rank) {
			if !popsBetween(moves, m.at, first.filled.at) {
				return m.moment
			}
		}
	}
	return begin
}

// namedBy reports whether an entry has every subscript of the mark.
func (m mark) namedBy(entry []byte, rank int) bool {
	f, n := fieldsOf(entry)
	for _, subscript := range m.index[:rank] {
		if !slices.Contains(f[:n], int(subscript)) {
			return false
		}
	}
	return true
}
