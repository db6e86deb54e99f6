package hint

import (
	"slices"

	"github.com/mazebook/mazebook/lessons/judge/internal/problem"
	"github.com/mazebook/mazebook/lessons/run"
)

// A Step is the place in a trace of the counterexample where a search goes wrong.
type Step struct {
	// Index is into the trace's steps.
	Index int `json:"index"`
	// Cell is a row and a column, from 0. On a number line the row is 0.
	Cell [2]int `json:"cell"`
	// Line is 0 if the trace came without its steps, or the step is in another cell.
	Line int `json:"-"`
}

// A mark is the value that a search left in a cell, and the step that wrote it.
type mark struct{ value, step int }

// firstWrongDistance compares what a traced run left in its table with the true distances.
func (d *diagnosis) firstWrongDistance(traced problem.Program) Hint {
	shown, answers := d.shown(), d.answersOf(d.failure)
	want, got, ok := shown.numbers()
	if !ok || traced == nil || !d.canModel(shown) || d.model.asks > daysToFill || d.failure.Input.Work() > smallWork {
		return Hint{}
	}
	result, err := traced(d.ctx, d.failure.Stdin)
	if err != nil || result.Trace == nil || result.Trace.Truncated || len(result.Trace.Scene.Searches) != len(answers) ||
		!problem.SameOutput(result.Stdout, d.failure.Result.Stdout) {
		return Hint{}
	}
	theirs, truth := result.Trace.Scene.Searches[slices.IndexFunc(answers, isWrong)], d.model.on(shown.board)
	if truth.Kind != "line" && (theirs.Rows != truth.Rows || theirs.Cols != truth.Cols) {
		return Hint{}
	}
	order := truth.fill(truth.starts, nil)
	marks, taken, ok := marksOf(theirs, truth)
	if !ok {
		return Hint{}
	}
	at := func(cell, step int) *Step {
		s := &Step{Index: step, Cell: [2]int{cell / truth.cols, cell % truth.cols}}
		if steps := result.Trace.Steps; step < steps.Len() && steps.At(step).Cell == "" {
			s.Line = steps.At(step).Line
		}
		return s
	}

	if base, ok := baseOf(marks, truth); ok && (theirs.Marks == "distance" || theirs.Marks == "number") {
		first := -1
		for cell, m := range marks {
			wrong := !slices.Contains(truth.starts, cell) && m.value > 0 && (truth.nearest(cell) < 0 || m.value != base+truth.nearest(cell))
			if wrong && (first < 0 || m.step < marks[first].step || m.step == marks[first].step && cell < first) {
				first = cell
			}
		}
		if first >= 0 && explains(marks, truth, base, got) {
			step := at(first, marks[first].step)
			return Hint{wrongDistance(truth, step.Cell, marks[first].value, base), step}
		}
	}
	// A search that gave up has left out some cell beside one that it took.
	if got > 0 || want <= 0 || slices.Max(order) >= truth.cells || theirs.Marks == "none" {
		return Hint{}
	}
	for _, from := range order {
		missed := -1
		truth.next(from, func(to int) {
			_, marked := marks[to]
			if _, inHand := taken[to]; missed < 0 && !marked && !inHand && !slices.Contains(truth.starts, to) {
				missed = to
			}
		})
		if step, ok := taken[from]; missed >= 0 && ok {
			s := at(missed, step)
			return Hint{neverReached(truth, s.Cell, at(from, step).Cell), s}
		} else if missed >= 0 || truth.isGoal(from) {
			break
		}
	}
	return Hint{}
}

// marksOf returns each cell's last mark, or of several layers the least, and the
// step at which each cell was first taken from the frontier.
func marksOf(s run.Search, truth *search) (marks map[int]mark, taken map[int]int, ok bool) {
	byLayer, taken := map[[2]int]mark{}, map[int]int{}
	for _, e := range s.Events {
		at := e.Place()
		cell := at[0]*s.Cols + at[1]
		if at[0] < 0 || at[1] < 0 || at[1] >= s.Cols || cell >= truth.cells {
			continue
		}
		switch _, before := taken[cell]; e.Op() {
		case run.EventMark:
			byLayer[[2]int{cell, at[2]}] = mark{e.Value(), e.Step()}
		case run.EventUnmark:
			return nil, nil, false // backtracking leaves no table of distances
		case run.EventPopFront, run.EventPopBack, run.EventTake:
			if !before {
				taken[cell] = e.Step()
			}
		}
	}
	marks = map[int]mark{}
	for place, m := range byLayer {
		if least, ok := marks[place[0]]; !ok || m.value < least.value || m.value == least.value && m.step < least.step {
			marks[place[0]] = m
		}
	}
	return marks, taken, true
}

// baseOf returns what the table calls the start's distance, 0 or 1, if the search
// began there. The start's own mark may be missing, or written over.
func baseOf(marks map[int]mark, truth *search) (base int, ok bool) {
	for _, start := range truth.starts {
		if m, marked := marks[start]; marked && (m.value == 0 || m.value == 1) {
			return m.value, true
		}
	}
	first := -1
	for cell, m := range marks {
		if !slices.Contains(truth.starts, cell) && (first < 0 || m.step < marks[first].step) {
			first = cell
		}
	}
	if first < 0 || truth.nearest(first) != 1 {
		return 0, false
	}
	base = marks[first].value - 1
	return base, base == 0 || base == 1
}

// explains reports whether the program's answer comes from this table, which shows
// that its numbers are meant as distances.
func explains(marks map[int]mark, truth *search, base, got int) bool {
	moves := got
	if truth.asks == fewestCells {
		moves--
	}
	farthest := 0
	for cell, m := range marks {
		if farthest = max(farthest, m.value); truth.findsRoute() && truth.isGoal(cell) && m.value-base == moves {
			return true
		}
	}
	return truth.asks == daysToFill && farthest-base == moves
}
