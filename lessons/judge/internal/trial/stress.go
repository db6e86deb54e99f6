package trial

import (
	"context"
	"iter"
	"math"

	"github.com/mazebook/mazebook/lessons/judge/internal/problem"
)

// A rung is a size of random inputs, and how many there are of it.
type rung struct{ size, count int }

// glance comes before the ladder. A fault that needs some room shows on many such
// inputs, and so need not wait for all the smaller ones.
var glance = []rung{{9, 4}, {12, 5}, {16, 6}, {22, 6}}

var ladder = []rung{
	{4, 12}, {6, 16}, {9, 20}, {12, 19}, {16, 18}, {22, 14}, {30, 20}, {50, 12}, {100, 8}, {300, 4},
	{1000, 3}, {3000, 2}, {10_000, 2}, {30_000, 1}, {100_000, 1},
}

const (
	// A program gets so many of the tiniest inputs before the glance, and then after it.
	firstTiny, laterTiny = 12, 48
	// maxInterpretedSize takes an ordinary solution a fraction of a second on native yaegi.
	maxInterpretedSize = 20_000
	// A run that takes this much longer than the quickest would not bear the next size.
	slowMillis = 400
	// stressMillis is for the program and the reference together.
	stressMillis = 30_000
)

// A Tally counts the inputs that were made for a program.
type Tally struct {
	// Passed and Unanswered count different inputs. Largest is the Size of one that passed.
	Passed, Unanswered, Largest int
	// Undecided is set if an interpreter reached a limit that compiled code might not.
	Undecided bool
}

// Stress runs the program on made inputs, from the tiniest to as large as it, the
// reference and the engine can afford, and returns the first failure or nil.
// It takes one in thin of the inputs.
func (t *Trial) Stress(ctx context.Context, thin int) (*Outcome, Tally) {
	var (
		tally              Tally
		unanswered         string
		millis             float64
		limits             int
		quickest, quickRef = 1e9, 1e9
		counted            = map[string]bool{}
		// beyond is the size from which no more inputs are worth making.
		beyond = math.MaxInt
	)
	// try also reports whether larger inputs are worth making.
	try := func(inputs iter.Seq[problem.Input], enough int) (failure *Outcome, grow bool) {
		grow, enough = true, tally.Passed+enough
		for o := range t.outcomes(ctx, inputs) {
			if counted[o.Stdin] {
				continue
			}
			counted[o.Stdin] = true
			millis += o.Result.Millis + o.ReferenceMillis
			large := o.Input.Size() > byHand
			switch {
			case o.Verdict == Accepted:
				tally.Passed, tally.Largest = tally.Passed+1, max(tally.Largest, o.Input.Size())
				quickest, quickRef = min(quickest, o.Result.Millis), min(quickRef, o.ReferenceMillis)
				// A slow program is not spared where it alone is to blame.
				slow := o.ReferenceMillis > quickRef+slowMillis || t.Slowdown > 0 && o.Result.Millis > quickest+slowMillis
				grow = grow && !(large && slow)
			case o.Verdict == refused || o.Verdict == tooLarge:
				if tally.Unanswered++; unanswered == "" {
					unanswered = o.Stdin
				}
				if o.Verdict == tooLarge {
					if limits++; large || limits > 1 {
						return nil, false
					}
				}
			case t.Slowdown > 0 && o.atLimit() && (large || t.blamesEngine(o) || 20*o.ReferenceMillis > o.Result.Millis):
				tally.Undecided = true
				return nil, false
			default:
				return &o, false
			}
			if millis > stressMillis {
				return nil, false
			} else if tally.Passed >= enough {
				break
			}
		}
		return nil, grow && t.Err == nil
	}

	rng := problem.Seeded("stress")
	climb := func(tiny int, rungs []rung) *Outcome {
		failure, grow := try(t.Problem.Tiny, tiny/thin)
		if !grow {
			beyond = 0
		}
		for i, rung := range rungs {
			// A shape's ranges may end far below the ladder's top.
			topped := rung.size > 100 && tally.Largest < rungs[i-2].size/2
			if rung.size >= beyond || topped || t.Slowdown*float64(rung.size) > maxInterpretedSize {
				break
			}
			count := (rung.count + thin - 1) / thin
			if failure, grow = try(func(yield func(problem.Input) bool) {
				// Some will be refused, or be repeats.
				for n := 0; n < 2*count && yield(t.Problem.Random(rng, rung.size)); n++ {
				}
			}, count); !grow {
				beyond = rung.size
			}
		}
		return failure
	}
	failure := climb(firstTiny, glance)
	if failure == nil && !tally.Undecided && beyond > 0 {
		failure = climb(laterTiny, ladder)
	}
	if failure == nil && t.Err == nil && !tally.Undecided && (tally.Passed == 0 || 19*tally.Passed < tally.Unanswered) {
		t.Err = t.Problem.Own.TooFewAnswered(tally.Unanswered, tally.Passed+tally.Unanswered, unanswered)
	}
	return failure, tally
}
