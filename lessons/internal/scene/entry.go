package scene

import (
	"iter"
	"slices"
	"sort"
)

// An entryForm says how the numbers of a frontier's entry give a table's subscripts.
type entryForm struct {
	rank  int
	field [3]int // for each subscript
	// width is above 0 if field[0] alone is row*width + column.
	width int
	// distance is the field that counts moves, or -1.
	distance int
}

func (form entryForm) index(f fields) (index [3]int32) {
	if v := f[form.field[0]]; form.width > 0 {
		return [3]int32{int32(v / form.width), int32(v % form.width)}
	}
	for axis := range form.rank {
		index[axis] = int32(f[form.field[axis]])
	}
	return index
}

// formsOf yields each way to pick the subscripts from some fields.
func formsOf(rank, count int) iter.Seq[entryForm] {
	return func(yield func(entryForm) bool) {
		var assign func(form entryForm, axis int) bool
		assign = func(form entryForm, axis int) bool {
			if axis == rank {
				return yield(form)
			}
			for field := range count {
				form.field[axis] = field
				if !slices.Contains(form.field[:axis], field) && !assign(form, axis+1) {
					return false
				}
			}
			return true
		}
		assign(entryForm{rank: rank}, 0)
	}
}

// A sighting is an entry, with the marks made just before and after it moved.
type sighting struct {
	fields
	before, after [3]int32
	pop           bool
}

const maxSightings = 40

// formOf finds the form under which entries name the cells that are marked as
// they are pushed or popped. It fails for a list that is about something else.
func formOf(moves []move, t *table) (best entryForm, ok bool) {
	sightings, count := sightingsOf(moves, t.marks)
	bestScore, bestOf := 0, 1
	try := func(form entryForm) {
		// A program marks before it pushes, after it pushes or after it pops.
		var hits, total [3]int
		for _, s := range sightings {
			index := form.index(s.fields)
			if s.pop {
				hits[2], total[2] = hits[2]+oneIf(index == s.after), total[2]+1
			} else {
				hits[0], total[0] = hits[0]+oneIf(index == s.before), total[0]+1
				hits[1], total[1] = hits[1]+oneIf(index == s.after), total[1]+1
			}
		}
		for i, score := range hits {
			if score > bestScore {
				best, bestScore, bestOf = form, score, total[i]
			}
		}
	}
	for form := range formsOf(t.rank, count) {
		try(form)
	}
	if t.rank == 2 && count <= 2 {
		for _, width := range widthsOf(sightings) {
			try(entryForm{rank: 2, width: width})
		}
	}
	best.distance = distanceField(moves, best, count)
	return best, bestScore*3 >= bestOf && takesInTurn(moves, best)
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// sightingsOf samples the moves, and says how many numbers an entry has.
func sightingsOf(moves []move, marks []mark) (sightings []sighting, count int) {
	// The stride is odd, because pushes and pops may alternate.
	for i := 0; i < len(moves); i += len(moves)/maxSightings | 1 {
		m := moves[i]
		if m.op == Clear {
			continue
		}
		next := sort.Search(len(marks), func(i int) bool { return marks[i].at > m.at })
		f, n := fieldsOf(m.entry)
		count = max(count, n)
		sightings = append(sightings, sighting{f, marks[max(next-1, 0)].index, marks[min(next, len(marks)-1)].index, m.isPop()})
	}
	return sightings, count
}

// widthsOf lists what the first number might be packed with.
func widthsOf(sightings []sighting) []int {
	widths := []int{maxCells} // for a search that stays in its first row
	for _, s := range sightings {
		for _, index := range [][3]int32{s.before, s.after} {
			row, col := int(index[0]), int(index[1])
			if rest := s.fields[0] - col; row > 0 && rest%row == 0 && rest/row > col && !slices.Contains(widths, rest/row) {
				widths = append(widths, rest/row)
			}
		}
	}
	return widths
}

// distanceField finds a spare field that is always one more than in the entry last taken.
func distanceField(moves []move, form entryForm, count int) int {
	used := form.field[:form.rank]
	for field := range count {
		if slices.Contains(used, field) {
			continue
		}
		taken, agreed, differed := -1, 0, 0
		for _, m := range moves[:min(len(moves), 200)] {
			switch f, _ := fieldsOf(m.entry); {
			case m.isPop():
				taken = f[field]
			case m.op != Push || taken < 0:
			case f[field] == taken+1:
				agreed++
			default:
				differed++
			}
		}
		if agreed > 0 && differed == 0 {
			return field
		}
	}
	return -1
}
