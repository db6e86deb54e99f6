package problem

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/mazebook/mazebook/lessons/internal/shape"
	"github.com/mazebook/mazebook/lessons/run"
)

// A Pair is an input and its answer, as an author wrote them.
type Pair struct{ Name, Stdin, Want string }

// A Program is anything that runs on an input.
type Program = func(ctx context.Context, stdin string) (run.Result, error)

// Own is a problem that an author or a reader gives. Any part may be missing.
// It serves one submission, and remembers what its reference printed.
type Own struct {
	Pairs                         []Pair
	Shape                         *shape.Shape
	Reference, Generator, Checker Program
	// JSON is set if answers are JSON values, whose spacing does not matter.
	JSON bool

	answers sync.Map // from an input to the reference's run.Result
}

// ownTinyInputs is more than are run, since the reference may refuse many.
const ownTinyInputs = 400

// leastWinding is the size of the smallest maze in which a route may have to turn back.
const leastWinding = 15

// Problem runs the shortest pair first, so the first failure is the smallest.
// The error is a [Misfit]. A generator runs under ctx.
func (o *Own) Problem(ctx context.Context, id string) (*Problem, error) {
	p := &Problem{ID: id, Shape: o.Shape, Own: o}
	o.Pairs = slices.SortedStableFunc(slices.Values(o.Pairs), func(a, b Pair) int {
		return cmp.Or(cmp.Compare(len(a.Stdin), len(b.Stdin)), cmp.Compare(a.Name, b.Name))
	})
	for _, pair := range o.Pairs {
		in, err := o.read(pair.Stdin)
		if misfit, ok := errors.AsType[*shape.Error](err); ok {
			return nil, Misfit{pair.Name, misfit}
		}
		in.pair = &pair
		p.Cases = append(p.Cases, Case{pair.Name, func() Input { return in }})
	}
	if !o.MakesInputs() {
		return p, nil
	}
	tiny := sync.OnceValue(func() []Input { return o.tiny() })
	p.Tiny = func(yield func(Input) bool) { slices.Values(tiny())(yield) }
	p.Random = func(rng *rand.Rand, size int) Input { return o.random(rng, size) }
	if o.Generator != nil {
		p.Random = func(rng *rand.Rand, size int) Input { return o.generate(ctx, 1+rng.IntN(1e9), size) }
	}
	if o.Shape == nil {
		// Nothing can be cut, so the generator is asked for every small size in turn.
		p.Tiny = func(yield func(Input) bool) {
			const sizes, each = 12, 8
			for i := 0; i < sizes*each && yield(o.generate(ctx, i+1, i/each+1)); i++ {
			}
		}
	} else {
		p.Parse = func(text string) (Input, error) { return o.read(text) }
	}
	return p, nil
}

// MakesInputs reports whether there is more to judge on than the pairs.
func (o *Own) MakesInputs() bool {
	return o != nil && o.Reference != nil && (o.Shape != nil || o.Generator != nil)
}

// A Misfit is a pair that its problem's shape does not describe.
type Misfit struct {
	Pair string
	At   *shape.Error
}

func (m Misfit) Error() string { return m.In("en") }

// In words it in Korean for "ko", and otherwise in English.
func (m Misfit) In(lang string) string {
	return fmt.Sprintf(Text{"case %.60q does not fit the shape: %s", "케이스 %.60q의 입력이 입력 형식과 맞지 않습니다. %s"}.In(lang), m.Pair, m.At.In(lang))
}

func (o *Own) read(text string) (in written, err error) {
	if in = (written{own: o, text: text}); o.Shape != nil {
		in.shaped, err = o.Shape.Read(text)
	}
	return in, err
}

func (o *Own) of(input *shape.Input) written {
	return written{own: o, text: input.String(), shaped: input}
}

func (o *Own) tiny() (inputs []Input) {
	for _, input := range o.Shape.Tiny(ownTinyInputs, func(*shape.Input) bool { return true }) {
		inputs = append(inputs, o.of(input))
	}
	return inputs
}

func (o *Own) random(rng *rand.Rand, size int) Input {
	input, err := o.Shape.Random(rng, size)
	if impossible, ok := errors.AsType[*shape.Error](err); ok {
		return written{own: o, err: &Fault{Part: "shape", Text: Text{impossible.In("en"), impossible.In("ko")}}}
	}
	if size >= leastWinding && rng.IntN(2) == 0 {
		input = input.Winding(rng)
	}
	return o.of(input)
}

// generate returns an input that carries its error, which is met when its turn comes.
func (o *Own) generate(ctx context.Context, seed, size int) Input {
	asked := fmt.Sprintln(seed, size)
	result, err := o.Generator(ctx, asked)
	in, unfit := o.read(result.Stdout)
	misfit, _ := errors.AsType[*shape.Error](unfit)
	switch in.asked = size; {
	case err != nil:
		in.err = err
	case AtLimit(result) && size > ByHand:
		in.err = ErrTooLarge
	case result.Status != run.OK:
		in.err = failed("generator", asked, result)
	case strings.TrimSpace(result.Stdout) == "":
		in.err = &Fault{Part: "generator", Text: generatorSilent, Stdin: asked}
	case misfit != nil:
		in.err = &Fault{Part: "generator", Text: generatorMisfit.with(Text{misfit.In("en"), misfit.In("ko")}), Stdin: asked, Result: result}
	}
	return in
}

func (p *Problem) agreesWith(pairs []Pair) bool {
	return !slices.ContainsFunc(pairs, func(pair Pair) bool {
		in, err := p.Parse(pair.Stdin)
		return err != nil || !SameOutput(in.Answer(), pair.Want)
	})
}

// A written is an input of an [Own] problem. Its Work is a guess.
type written struct {
	own  *Own
	text string
	// shaped is nil if there is no shape, and pair if the input was made.
	shaped *shape.Input
	pair   *Pair
	// asked is the size that a generator was given.
	asked int
	// err says why no input could be made.
	err error
}

// IsPair reports whether an author wrote the input and its answer.
func IsPair(in Input) bool {
	w, ok := in.(written)
	return ok && w.pair != nil
}

func (w written) String() string { return w.text }

// Answer is "" for a made input until [Problem.Expect] has run the reference on it.
func (w written) Answer() string {
	if w.pair != nil {
		return w.pair.Want
	}
	stored, _ := w.own.answers.Load(w.text)
	result, _ := stored.(run.Result)
	return result.Stdout
}

func (w written) Size() int {
	if w.shaped != nil {
		return w.shaped.Size()
	}
	return cmp.Or(w.asked, len(w.text))
}

func (w written) Work() int {
	if w.pair != nil {
		return len(strings.TrimSpace(w.text))
	}
	return min(w.Size(), len(w.text))
}

func (w written) Smaller() iter.Seq[Input] {
	return func(yield func(Input) bool) {
		if w.shaped == nil || w.own.Reference == nil {
			return
		}
		for input := range w.shaped.Smaller() {
			if !yield(w.own.of(input)) {
				return
			}
		}
	}
}

// Parts splits only where the answer has a line for each case, and no other is right.
func (w written) Parts() (parts []Input) {
	if w.shaped != nil && w.own.Checker == nil {
		for _, input := range w.shaped.Cases() {
			parts = append(parts, w.own.of(input))
		}
	}
	if len(parts) < 2 || len(parts) != len(Lines(w.Answer())) {
		return []Input{w}
	}
	return parts
}

// Draw draws nothing of several boards, since the wrong one could be any.
func (w written) Draw() Drawing {
	if w.shaped == nil {
		return Drawing{}
	}
	if boards, _ := w.shaped.Boards(); len(boards) == 1 {
		return DrawingOf(w.own.Shape, boards[0])
	}
	return Drawing{}
}
