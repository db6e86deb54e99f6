// Package hint names a program's likely mistake from what it does, never from its text.
//
// Each hint is a theory of the program's answers. It is given only if it explains
// the counterexample, no run goes against it, and enough runs speak for it. To find
// out, the program is run on more inputs, chosen to tell the theories apart.
//
//	model.go    what a problem asks of its board, and the same search with a mistake in it
//	answers.go  theories of wrong answers
//	stops.go    theories of crashes and limits
//	format.go   programs that read another input
//	trace.go    the first wrong distance, where no theory holds
package hint

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/mazebook/mazebook/lessons/internal/shape"
	"github.com/mazebook/mazebook/lessons/judge/internal/problem"
	"github.com/mazebook/mazebook/lessons/judge/internal/trial"
	"github.com/mazebook/mazebook/lessons/run"
)

// A Hint is advice in both languages. The zero Hint is none.
type Hint struct {
	problem.Text
	// Step is set if the hint is about one step of the program's trace.
	Step *Step
}

// Infer returns the hint for a counterexample, or none. It may run the program
// more. Traced, which may be nil, runs it with a trace.
func Infer(ctx context.Context, t *trial.Trial, failure trial.Outcome, traced problem.Program) Hint {
	if failure.Result.Status == run.CompileError || failure.Result.Status == run.Unsupported || t.Err != nil {
		return Hint{}
	}
	d := &diagnosis{Trial: t, ctx: ctx, failure: failure, rng: problem.Seeded("hint"), known: map[string][]answer{}}
	d.model = d.findModel()
	theories := []func() problem.Text{d.carryOver, d.offByOne, d.zeroForNone, d.otherSearch, d.oneVisitedArray, d.notShortest}
	switch failure.Result.Status {
	case run.RuntimeError:
		theories = []func() problem.Text{d.otherSearch}
	case run.TimeLimit, run.MemoryLimit, run.OutputLimit:
		theories = []func() problem.Text{d.revisits, d.slowQueue}
	}
	for _, theory := range append(theories, d.otherFormat, d.squaresOnly, d.badIndex) {
		if text := theory(); text != none || t.Err != nil {
			return Hint{Text: text}
		}
	}
	return d.firstWrongDistance(traced)
}

// A diagnosis is the search for one hint.
type diagnosis struct {
	*trial.Trial
	ctx     context.Context
	failure trial.Outcome
	// model is nil unless the problem is known to be a search of its board.
	model *model

	rng  *rand.Rand
	pool []sample
	// known has the answers of each run, by its input.
	known map[string][]answer
	// millis and limits are what the further runs have cost.
	millis float64
	limits int
}

// maxMillis ends the diagnosis of a program that is slow to start.
const maxMillis = 25_000

// An answer is what the program did with a single case.
type answer struct {
	// board is nil if the case has none, or several.
	board     *shape.Board
	want, got string
	right     bool
	result    run.Result
}

func (a answer) ended() bool { return a.result.Status == run.OK }

// numbers is false unless both answers are one number.
func (a answer) numbers() (want, got int, ok bool) {
	want, _ = strconv.Atoi(a.want)
	got, _ = strconv.Atoi(a.got)
	return want, got, a.ended() && strconv.Itoa(want) == a.want && strconv.Itoa(got) == a.got
}

// answersOf splits a run into its cases, if it has a line for each.
func (d *diagnosis) answersOf(o trial.Outcome) []answer {
	if answers, ok := d.known[o.Stdin]; ok {
		return answers
	}
	want, got, boards := problem.Lines(o.Want), problem.Lines(o.Result.Stdout), d.boardsOf(o.Stdin)
	answers := []answer{{want: strings.Join(want, "\n"), got: strings.Join(got, "\n"), right: o.Verdict == trial.Accepted, result: o.Result}}
	if n := len(o.Input.Parts()); n > 1 && len(got) == n && len(want) == n {
		answers = nil
		for i := range n {
			answers = append(answers, answer{want: want[i], got: got[i], right: want[i] == got[i] && o.Result.Status == run.OK, result: o.Result})
		}
	}
	if len(boards) == len(answers) {
		for i := range boards {
			answers[i].board = &boards[i]
		}
	}
	d.known[o.Stdin] = answers
	return answers
}

func (d *diagnosis) boardsOf(stdin string) []shape.Board {
	if d.Problem.Shape == nil {
		return nil
	}
	boards, _ := d.Problem.Shape.Boards(stdin)
	return boards
}

// shown is the counterexample's first wrong answer.
func (d *diagnosis) shown() answer {
	answers := d.answersOf(d.failure)
	return answers[max(0, slices.IndexFunc(answers, isWrong))]
}

// answers lists those of all the runs so far.
func (d *diagnosis) answers(yield func(answer) bool) {
	for _, o := range d.Seen {
		for _, a := range d.answersOf(o) {
			if !yield(a) {
				return
			}
		}
	}
}

func isRight(a answer) bool { return a.right }
func isWrong(a answer) bool { return !a.right }

func (d *diagnosis) count(matches func(answer) bool) (n int) {
	for a := range d.answers {
		if matches(a) {
			n++
		}
	}
	return n
}

// variety counts the different right answers among those that match. A theory
// that holds on several is more than chance.
func (d *diagnosis) variety(matches func(answer) bool) int {
	wants := map[string]bool{}
	for a := range d.answers {
		if matches(a) {
			wants[a.want] = true
		}
	}
	return len(wants)
}

// holds reports whether the counterexample, every run so far, the small cases and
// some random inputs all fit a theory.
func (d *diagnosis) holds(fits func(answer) bool) bool {
	if !fits(d.shown()) {
		return false
	}
	for a := range d.answers {
		if !fits(a) {
			return false
		}
	}
	return d.probe(d.SmallCases, fits) && d.probe(d.inputs(24, func(sample) bool { return true }), fits)
}

// probe runs the program on those inputs that are new, until an answer does not fit.
func (d *diagnosis) probe(inputs iter.Seq[problem.Input], fits func(answer) bool) bool {
	fresh := func(yield func(problem.Input) bool) {
		for in := range inputs {
			stdin := in.String()
			if !slices.ContainsFunc(d.Seen, func(o trial.Outcome) bool { return o.Stdin == stdin }) && !yield(in) {
				return
			}
		}
	}
	return d.millis < maxMillis && d.Probe(d.ctx, fresh, func(o trial.Outcome) bool {
		d.millis += o.Result.Millis + o.ReferenceMillis
		return d.millis < maxMillis && !slices.ContainsFunc(d.answersOf(o), func(a answer) bool { return !fits(a) })
	})
}

// A sample is a small input that has not been run, nor perhaps answered.
type sample struct {
	problem.Input
	// board is nil if it has none, or several.
	board *shape.Board
}

func (d *diagnosis) sampleOf(in problem.Input) sample {
	if boards := d.boardsOf(in.String()); len(boards) == 1 {
		return sample{in, &boards[0]}
	}
	return sample{Input: in}
}

// samples lists the same different inputs each time: random ones, or else the
// small pairs. Making one costs far less than a run, so a theory can be choosy.
func (d *diagnosis) samples(yield func(sample) bool) {
	p := d.Problem
	if p.Tiny == nil || p.Shape == nil {
		for in := range d.SmallCases {
			if !yield(d.sampleOf(in)) {
				return
			}
		}
		return
	}
	sizes := []int{9, 16, 12, 25, 20, 36, 14, 49, 64}
	taken := map[string]bool{}
	for i := range 900 {
		if i == len(d.pool) {
			d.pool = append(d.pool, d.draw(sizes[i%len(sizes)]))
		}
		if s := d.pool[i]; s.Input != nil && !taken[s.String()] {
			if taken[s.String()] = true; !yield(s) {
				return
			}
		}
	}
}

// draw makes an input of a single case, or the zero sample if the problem refuses it.
func (d *diagnosis) draw(size int) sample {
	made, err := d.Problem.Shape.Random(d.rng, size)
	if err != nil {
		return sample{}
	}
	for _, made := range append(made.Cases(), made) {
		if in, err := d.Problem.Parse(made.String()); err == nil {
			return d.sampleOf(in)
		}
	}
	return sample{}
}

// inputs lists the first n samples that a theory wants.
func (d *diagnosis) inputs(n int, wants func(sample) bool) iter.Seq[problem.Input] {
	return func(yield func(problem.Input) bool) {
		left := n
		for s := range d.samples {
			if wants(s) {
				if left--; !yield(s.Input) || left == 0 {
					return
				}
			}
		}
	}
}

// boards is like inputs, for a theory that chooses by the board.
func (d *diagnosis) boards(n int, wants func(*shape.Board) bool) iter.Seq[problem.Input] {
	return d.inputs(n, func(s sample) bool { return s.board != nil && wants(s.board) })
}
