package hint

import (
	"context"
	"slices"
	"time"

	"github.com/mazebook/mazebook/lessons/internal/shape"
	"github.com/mazebook/mazebook/lessons/judge/internal/problem"
	"github.com/mazebook/mazebook/lessons/judge/internal/trial"
	"github.com/mazebook/mazebook/lessons/run"
)

// otherFormat is for a program that is right once the input is written as another
// problem writes it. The fewest changes are tried first.
func (d *diagnosis) otherFormat() problem.Text {
	if d.Problem.Shape == nil {
		return none
	}
	// Only a program that swaps the sides gets many inputs right as they are.
	readsIt := d.variety(isRight) >= 4
	for _, cells := range []shape.Style{{}, {Respaced: true}, {Inverted: true}, {Respaced: true, Inverted: true}} {
		for header := range shape.DroppedCount + 1 {
			style := shape.Style{Header: header, Respaced: cells.Respaced, Inverted: cells.Inverted}
			if style != (shape.Style{}) && (!readsIt || style == shape.Style{Header: shape.SwappedSides}) && d.reads(style) {
				return d.expects(style)
			}
		}
	}
	return none
}

// reads reports whether the program is right on varied inputs in a style, and
// wrong on one of them as it is.
func (d *diagnosis) reads(style shape.Style) bool {
	if _, ok := d.restyle(d.failure.Input, style); ok && d.failure.Input.Work() <= smallWork {
		return d.isRightIn(style, d.failure.Input) != nil
	}
	// Swapped sides explain no failure on a square.
	return style != shape.Style{Header: shape.SwappedSides} && slices.ContainsFunc(d.isRightIn(style, nil), func(in problem.Input) bool {
		want, _ := d.wantOf(in)
		right, ran := d.isRightOn(in.String(), in.String(), want)
		return ran && !right
	})
}

func (d *diagnosis) restyle(in problem.Input, style shape.Style) (string, bool) {
	read, err := d.Problem.Shape.ReadLoosely(in.String())
	if err != nil {
		return "", false
	}
	return read.Restyled(style)
}

// isRightIn returns the inputs that it tried in a style, beginning with first unless
// that is nil, if the program was right on them all and they are enough.
func (d *diagnosis) isRightIn(style shape.Style, first problem.Input) (tried []problem.Input) {
	// The problems that have other headers mostly have no board of one row.
	suits := func(s sample) bool {
		_, ok := d.restyle(s, style)
		return ok && (s.board == nil || s.board.Kind == "line" || s.board.Graph != nil || min(s.board.Rows, s.board.Cols) > 1)
	}
	wants := map[string]bool{}
	passes := func(in problem.Input) bool {
		want, ok := d.wantOf(in)
		if !ok {
			return true
		}
		text, _ := d.restyle(in, style)
		tried, wants[want] = append(tried, in), true
		right, _ := d.isRightOn(text, in.String(), want)
		return right
	}
	if first != nil && !passes(first) || !d.mayFit(suits) {
		return nil
	}
	for in := range d.inputs(30, suits) {
		if !passes(in) {
			return nil
		} else if len(tried) >= 10 && len(wants) >= 3 {
			return tried
		}
	}
	// A problem of pairs has no more to try.
	if d.Problem.Tiny == nil && len(wants) >= 2 {
		return tried
	}
	return nil
}

// mayFit spares going through all the samples for a style that the shape has no use for.
func (d *diagnosis) mayFit(suits func(sample) bool) bool {
	looked := 0
	for s := range d.samples {
		if looked++; suits(s) || looked > 60 {
			return looked <= 60
		}
	}
	return false
}

// isRightOn runs the program on a text that stands for stdin.
func (d *diagnosis) isRightOn(text, stdin, want string) (right, ran bool) {
	result, ran := d.try(text)
	if ran && result.Status == run.OK {
		// A checker that trips over this output has not accepted it.
		right, _, _ = d.Problem.Accepts(d.ctx, stdin, want, result.Stdout)
	}
	return right, ran
}

// try runs the program on a small text that is no input of the problem. That may
// well make it loop, so it waits only briefly, and not again and again.
func (d *diagnosis) try(stdin string) (result run.Result, ran bool) {
	patience, allowed := 2*time.Second, 3
	if i := slices.IndexFunc(d.Seen, func(o trial.Outcome) bool { return !problem.AtLimit(o.Result) }); i >= 0 {
		patience += 5 * time.Duration(d.Seen[i].Result.Millis) * time.Millisecond
	}
	if d.failure.Result.Status == run.TimeLimit {
		allowed = 1
	}
	if d.limits >= allowed || d.millis >= maxMillis || d.Err != nil {
		return result, false
	}
	ctx, cancel := context.WithTimeout(d.ctx, patience)
	defer cancel()
	result, err := d.Run(ctx, stdin)
	if err != nil && ctx.Err() != nil && d.ctx.Err() == nil {
		result, err = run.Result{Status: run.TimeLimit}, nil
	}
	if d.Err = err; d.OnRun != nil {
		d.OnRun()
	}
	if d.millis += result.Millis; result.Status == run.TimeLimit {
		d.limits++
	}
	return result, err == nil
}
