package hint

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mazebook/mazebook/lessons/internal/shape"
	"github.com/mazebook/mazebook/lessons/judge/internal/problem"
	"github.com/mazebook/mazebook/lessons/judge/internal/trial"
	"github.com/mazebook/mazebook/lessons/run"
)

// indexFault matches what Go and Java say of a bad index. Go gives no length for a negative one.
var indexFault = regexp.MustCompile(`(?i)index (?:out of range:? \[?)?(-?\d+)\]?(?:(?: with| out of bounds for|,) ?length (\d+))?`)

// badIndexOf returns the index at which a program crashed, and the length, or 0 if that is not told.
func badIndexOf(a answer) (index, length int, ok bool) {
	said := a.result.Stderr
	if len(a.result.Diagnostics) > 0 {
		said = a.result.Diagnostics[0].Message + "\n" + said
	}
	match := indexFault.FindStringSubmatch(said)
	if match == nil || !crashed(a) {
		return 0, 0, false
	}
	index, _ = strconv.Atoi(match[1])
	length, _ = strconv.Atoi(match[2])
	return index, length, true
}

func crashed(a answer) bool { return a.result.Status == run.RuntimeError }

// badIndex compares the index of each crash with the size of its board.
func (d *diagnosis) badIndex() problem.Text {
	shown := d.shown()
	if !crashed(shown) {
		return none
	}
	everyCrash := func(fits func(index, length int, b *shape.Board) bool) bool {
		return d.holds(func(a answer) bool {
			index, length, ok := badIndexOf(a)
			return !crashed(a) || ok && fits(index, length, a.board)
		})
	}
	// On an oblong board alone, rows may have been taken for columns. Where there is
	// no route, the index may be an empty queue's.
	isCommon := func() bool {
		return d.count(func(a answer) bool {
			return crashed(a) && a.want != unreached && (a.board.Rows == a.board.Cols || a.board.Kind == "line")
		}) >= 3
	}
	isSide := func(n int, b *shape.Board) bool { return n == b.Rows && b.Kind != "line" || n == b.Cols }
	lastRow := func(index, length int, b *shape.Board) bool {
		return b != nil && index == length && isSide(length+1, b)
	}
	offBoard := func(index, length int, b *shape.Board) bool {
		if b == nil || b.Graph != nil {
			return false
		}
		reach := map[string]int{"knight": 1, "line": b.Cols}[b.Kind] // past one step
		return -1-reach <= index && index < 0 || isSide(length, b) && index <= length+reach
	}
	index, capacity, told := badIndexOf(shown)
	isFull := func(index, length int, _ *shape.Board) bool { return index == capacity && length == capacity }
	switch {
	case everyCrash(lastRow) && isCommon():
		return oneTooShort
	case everyCrash(offBoard) && isCommon():
		return offTheBoard
	case told && index >= 16 && everyCrash(isFull) && d.variety(isRight) >= 3:
		return hintIf(d.count(isRight) > 2*d.count(isWrong), tooShort)
	case strings.Contains(shown.result.Stderr, "IndexError: list") && d.failure.Input.Size() > 3*problem.ByHand:
		// Python tells no index, so only the input's size does.
		return hintIf(d.probe(d.SmallCases, isRight) && d.variety(isRight) >= 3, tooShort)
	}
	return none
}

// levels returns how many states a right search of an input reaches, and the most at one distance.
func (d *diagnosis) levels(stdin string) (states, widest int) {
	for _, b := range d.boardsOf(stdin) {
		if statesOf(&b) > 5*maxStates {
			return 0, 0
		}
		s := d.model.on(&b)
		if s.fill(s.starts, nil); len(s.starts) == 0 {
			s.regions()
		}
		width := map[int32]int{}
		for _, dist := range s.dist {
			if dist >= 0 {
				width[dist]++
				states, widest = states+1, max(widest, width[dist])
			}
		}
	}
	return states, widest
}

// wasQuick reports whether a run was right in a small part of the time that the failure took.
func (d *diagnosis) wasQuick(o trial.Outcome) bool {
	return o.Verdict == trial.Accepted && (d.failure.Result.Status == run.MemoryLimit || 5*o.Result.Millis <= d.failure.Result.Millis)
}

// revisits is for a search that reaches a limit on a small board. It must be seen
// to end elsewhere, or it could be any endless loop.
func (d *diagnosis) revisits() problem.Text {
	if d.model == nil || d.failure.Result.Status == run.OutputLimit {
		return none
	}
	if states, _ := d.levels(d.failure.Stdin); states < 2 || states > 2*smallWork {
		return none
	}
	if d.variety(isRight) >= 2 && slices.ContainsFunc(d.Seen, d.wasQuick) {
		return revisits
	}
	if in, err := d.Problem.Shape.ReadLoosely(d.failure.Stdin); err == nil {
		if walled, ok := in.WalledIn(); ok && len(d.shown().board.Starts) > 0 {
			result, ok := d.try(walled)
			return hintIf(ok && result.Status == run.OK, revisits)
		}
	}
	return none
}

// slowQueue is for a program that is quick on a large board with a short queue,
// and too slow on one with a long queue.
func (d *diagnosis) slowQueue() problem.Text {
	if d.model == nil || d.failure.Result.Status != run.TimeLimit || d.failure.Input.Work() <= smallWork {
		return none
	}
	states, widest := d.levels(d.failure.Stdin)
	return hintIf(widest >= 500 && slices.ContainsFunc(d.Seen, func(o trial.Outcome) bool {
		if !d.wasQuick(o) || 2*o.Input.Work() < d.failure.Input.Work() {
			return false
		}
		passed, width := d.levels(o.Stdin)
		return 3*passed >= states && 50*width < widest
	}), slowQueue)
}
