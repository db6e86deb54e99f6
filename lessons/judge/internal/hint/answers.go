package hint

import (
	"slices"

	"github.com/mazebook/mazebook/lessons/internal/shape"
	"github.com/mazebook/mazebook/lessons/judge/internal/problem"
	"github.com/mazebook/mazebook/lessons/judge/internal/trial"
)

// smallWork is so few states that a model tries them at no cost, and that only an
// exponential or endless program reaches a limit on them.
const smallWork = 1000

// carryOver is for cases that are right alone and wrong together.
func (d *diagnosis) carryOver() problem.Text {
	answers, alone := d.answersOf(d.failure), 0
	if len(answers) < 2 || len(answers) > 4 || !answers[0].right {
		return none
	}
	d.Probe(d.ctx, slices.Values(d.failure.Input.Parts()), func(o trial.Outcome) bool {
		if o.Verdict == trial.Accepted {
			alone++
		}
		return true
	})
	return hintIf(alone == len(answers), laterCase)
}

func hintIf(holds bool, hint problem.Text) problem.Text {
	if holds {
		return hint
	}
	return none
}

func (d *diagnosis) offByOne() problem.Text {
	want, got, ok := d.shown().numbers()
	offset := got - want
	if !ok || want == -1 || offset*offset != 1 {
		return none
	}
	fits := func(a answer) bool {
		want, got, ok := a.numbers()
		return ok && (got == want+offset && !a.right || want == -1 && -2 <= got && got <= 0)
	}
	if !d.holds(fits) || d.variety(func(a answer) bool { return a.want != unreached }) < 3 {
		return none
	}
	switch m := d.model; {
	case m != nil && m.asks == fewestCells && offset < 0:
		return movesForCells
	case m != nil && m.asks == fewestMoves && offset > 0:
		return cellsForMoves
	case m != nil && m.asks == daysToFill && offset > 0:
		return oneDayMore
	case offset > 0:
		return oneMore
	}
	return oneLess
}

func (d *diagnosis) zeroForNone() problem.Text {
	fits := func(a answer) bool {
		if a.want == unreached {
			return a.ended() && a.got == "0"
		}
		return a.right && a.want != "" && a.want[0] != '-' // with other negative answers, -1 is just a number
	}
	if !d.holds(fits) || d.count(isWrong) < 2 || d.variety(isRight) < 2 {
		return none
	} else if d.model == nil {
		return zeroForMinusOne
	}
	return zeroForUnreached
}

// A variant is the problem's model with one mistake in it.
type variant struct {
	model
	hint problem.Text
	// lacks has the moves that it does not make.
	lacks []move
}

// variants lists the simplest first.
func (m model) variants() (list []variant) {
	add := func(hint problem.Text, lacks []move, change func(*model)) {
		v := variant{m, hint, lacks}
		v.moves = slices.DeleteFunc(slices.Clone(m.moves), func(each move) bool { return slices.Contains(lacks, each) })
		change(&v.model)
		list = append(list, v)
	}
	add(firstDoorOnly, nil, func(m *model) { m.firstDoorOnly = true })
	add(firstStartOnly, nil, func(m *model) { m.firstStartOnly = true })
	add(countedTwice, nil, func(m *model) { m.marksLate = true })
	if len(m.moves) == len(sides) {
		add(cornersJoin, nil, func(m *model) { m.moves = append(m.moves, corners...) })
	}
	sets := [][]move{}
	for i, one := range m.moves {
		sets = slices.Insert(sets, i, []move{one})
		for _, other := range m.moves[:i] {
			sets = append(sets, []move{other, one})
		}
	}
	if len(m.moves) > len(sides) {
		sets = append(sets, m.moves[len(sides):])
	}
	for _, lacks := range sets {
		add(m.lacking(lacks), lacks, func(*model) {})
	}
	for _, meant := range m.moves {
		for n := -3; n <= 3 && !meant.doubles; n++ {
			for _, typed := range []move{{rows: n, cols: meant.cols}, {rows: meant.rows, cols: n}} {
				if typed != (move{}) && !slices.Contains(m.moves, typed) {
					add(m.mistyped(meant, typed), []move{meant}, func(m *model) { m.moves = append(m.moves, typed) })
				}
			}
		}
	}
	return list
}

// gives reports whether a program that searches so could give the answer.
func (d *diagnosis) gives(m model, a answer) bool {
	if !d.canModel(a) {
		return false
	} else if own := m.answer(a.board); own != unreached {
		return a.ended() && a.got == own
	}
	// A program that never gets there prints what it likes, but not a likely length.
	_, got, ok := a.numbers()
	return !problem.AtLimit(a.result) && (!ok || got <= 0 || got > 4*a.board.Rows*a.board.Cols)
}

// otherSearch is for a program whose answers are exactly those of a variant.
func (d *diagnosis) otherSearch() problem.Text {
	if !d.canModel(d.shown()) || d.failure.Input.Work() > smallWork {
		return none
	}
	left := d.model.variants()
	fits := func(a answer) bool {
		left = slices.DeleteFunc(left, func(v variant) bool { return !d.gives(v.model, a) })
		return len(left) > 0
	}
	// The wrong answer must come from the mistake, and not from how the program says -1.
	shown := d.shown()
	left = slices.DeleteFunc(left, func(v variant) bool { return v.answer(shown.board) == shown.want })
	if !d.holds(fits) {
		return none
	}
	// Few inputs need any one move, so it takes chosen ones to show that it is never made.
	for tested := (problem.Text{}); tested != left[0].hint; {
		v := left[0]
		tested = v.hint
		shows := func(b *shape.Board) bool { return d.model.suits(b) && v.answer(b) != d.model.answer(b) }
		parts := func(b *shape.Board) bool {
			return d.model.suits(b) && len(left) > 1 && slices.ContainsFunc(left[1:], func(other variant) bool { return other.answer(b) != v.answer(b) })
		}
		if !d.probe(d.boards(12, shows), fits) || len(left) > 1 && !d.probe(d.boards(8, parts), fits) {
			return none
		}
	}
	v := left[0]
	disagrees := func(other variant) bool {
		return len(v.lacks) == 0 || slices.ContainsFunc(v.lacks, func(m move) bool { return !slices.Contains(other.lacks, m) })
	}
	shows := func(a answer) bool { return v.answer(a.board) != a.want }
	predicted := func(a answer) bool { return v.answer(a.board) != unreached }
	// A program that always prints the same is no search at all.
	varies := d.variety(predicted) >= 3 || d.count(predicted) >= 6 && d.count(func(a answer) bool { return !predicted(a) }) >= 3
	return hintIf(!slices.ContainsFunc(left[1:], disagrees) && d.count(shows) >= 3 && varies, v.hint)
}

func (d *diagnosis) oneVisitedArray() problem.Text {
	m := d.model
	if !d.canModel(d.shown()) || !m.findsRoute() || d.failure.Input.Work() > smallWork {
		return none
	}
	needs := func(b *shape.Board) bool { return m.suits(b) && m.needsLayers(b) == yes }
	fits := func(a answer) bool {
		want, got, ok := a.numbers()
		if !ok || !d.canModel(a) {
			return false
		} else if a.right {
			return !needs(a.board)
		}
		return m.needsLayers(a.board) != no && (got == -1 || got > want)
	}
	switch {
	case !d.holds(fits), !d.probe(d.boards(8, needs), fits), d.count(func(a answer) bool { return needs(a.board) }) < 3, d.variety(isRight) < 3:
		return none
	case m.breaks:
		return revisitUnbroken
	}
	return revisitWithKey
}

func (d *diagnosis) notShortest() problem.Text {
	m := d.model
	if !d.canModel(d.shown()) || !m.findsRoute() || d.failure.Input.Work() > smallWork {
		return none
	}
	route := func(a answer) finding {
		want, got, ok := a.numbers()
		// Where every move changes a checkerboard's colour, routes to one goal differ by an even number.
		keepsColour := slices.ContainsFunc(m.moves, func(m move) bool { return (m.rows+m.cols)%2 == 0 })
		if !ok || !d.canModel(a) || want < 0 || got <= want || !keepsColour && len(a.board.Goals) == 1 && (got-want)%2 != 0 {
			return no
		} else if m.asks == fewestCells {
			got--
		}
		s := m.on(a.board)
		if s.cols < a.board.Cols { // the search leaves out the far part of a number line
			return unknown
		}
		return s.hasRoute(got)
	}
	fits := func(a answer) bool { return a.right || route(a) != no }
	return hintIf(route(d.shown()) == yes && d.holds(fits) && d.count(isWrong) >= 3 && d.variety(isRight) >= 2, longerRoute)
}

// squaresOnly is for a program that takes rows for columns somewhere.
func (d *diagnosis) squaresOnly() problem.Text {
	isSquare := func(b *shape.Board) bool { return b != nil && b.Rows == b.Cols && b.Rows > 1 }
	isOblong := func(b *shape.Board) bool { return b != nil && b.Rows != b.Cols && min(b.Rows, b.Cols) > 1 }
	fits := func(a answer) bool { return a.board != nil && (a.right || a.board.Rows != a.board.Cols) }
	if shown := d.shown(); !fits(shown) || shown.board.Graph != nil || shown.board.Kind == "line" || d.count(func(a answer) bool { return !fits(a) }) > 0 {
		return none
	}
	// A rare fault could miss all the squares by chance, so it has to be common on the rest.
	oblongs := slices.Collect(d.boards(16, isOblong))
	if !d.probe(slices.Values(oblongs), fits) {
		return none
	}
	failed := 0
	for _, in := range oblongs {
		if slices.ContainsFunc(d.known[in.String()], isWrong) {
			failed++
		}
	}
	onSquare := func(a answer) bool { return isSquare(a.board) }
	switch {
	case failed < 4, !d.probe(d.boards(30, isSquare), fits), !d.holds(fits), d.count(onSquare) < 20, d.variety(onSquare) < 3:
		return none
	case d.isRightIn(shape.Style{Header: shape.OneSide}, nil) != nil:
		return oneSideOnly
	}
	return squaresOnly
}
