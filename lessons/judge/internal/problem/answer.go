package problem

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/mazebook/mazebook/lessons/run"
)

// An input for which [Problem.Expect] gives one of these has no answer.
var (
	ErrRefused  = errors.New("the reference refuses the input")
	ErrTooLarge = errors.New("the input is too large for the reference or the generator")
)

// AtLimit reports whether a run was stopped before it could end by itself.
func AtLimit(r run.Result) bool {
	return r.Status == run.TimeLimit || r.Status == run.MemoryLimit || r.Status == run.OutputLimit
}

// Expect returns an input's right answer, and how long a reference program took over it.
func (p *Problem) Expect(ctx context.Context, in Input) (want string, millis float64, err error) {
	w, own := in.(written)
	if !own || w.pair != nil {
		return in.Answer(), 0, nil
	}
	if w.err != nil {
		return "", 0, w.err
	}
	result, err := w.own.Solve(ctx, w.text)
	switch refusal, _ := errors.AsType[*run.RequestError](err); {
	case refusal != nil && refusal.TooLarge && w.Size() > ByHand: // for the limit on stdin
		return "", 0, ErrTooLarge
	case err != nil:
		return "", 0, err
	case AtLimit(result):
		return "", result.Millis, ErrTooLarge
	case result.Status == run.RuntimeError:
		return "", result.Millis, ErrRefused
	case result.Status != run.OK:
		return "", 0, failed("reference", w.text, result)
	}
	return result.Stdout, result.Millis, nil
}

// Solve runs the reference, once for each input.
func (o *Own) Solve(ctx context.Context, stdin string) (run.Result, error) {
	if known, ok := o.answers.Load(stdin); ok {
		return known.(run.Result), nil
	}
	result, err := o.Reference(ctx, stdin)
	if err == nil {
		o.answers.Store(stdin, result)
	}
	return result, err
}

// Accepts reports whether got is a right answer and, if a checker says no, why not.
func (p *Problem) Accepts(ctx context.Context, stdin, want, got string) (ok bool, reason string, err error) {
	switch o := p.Own; {
	case SameOutput(got, want), o != nil && o.JSON && sameJSON(got, want):
		return true, "", nil
	case o == nil || o.Checker == nil:
		return false, "", nil
	}
	return p.Own.check(ctx, stdin, want, got)
}

func sameJSON(a, b string) bool {
	values := func(text string) (list []any) {
		d := json.NewDecoder(strings.NewReader(text))
		for d.UseNumber(); d.More(); {
			var v any
			if d.Decode(&v) != nil {
				return nil
			}
			list = append(list, v)
		}
		return list
	}
	first := values(a)
	return first != nil && reflect.DeepEqual(first, values(b))
}

// check gives the checker a line with the number of lines in each text, and then the texts.
func (o *Own) check(ctx context.Context, stdin, want, got string) (ok bool, reason string, err error) {
	var counts []any
	var texts strings.Builder
	for _, text := range []string{stdin, want, got} {
		var lines []string
		if strings.TrimSpace(text) != "" {
			lines = Lines(text)
			texts.WriteString(strings.Join(lines, "\n") + "\n")
		}
		counts = append(counts, len(lines))
	}
	asked := fmt.Sprintln(counts...) + texts.String()
	result, err := o.Checker(ctx, asked)
	switch {
	case err != nil || result.Status == run.OK:
		return err == nil, "", err
	case result.Status == run.RuntimeError && result.ExitCode == 1:
		return false, strings.TrimSpace(result.Stdout + result.Stderr), nil
	}
	return false, "", failed("checker", asked, result)
}

// Verify holds the reference and the checker to the shortest pair, and to the
// others of up to maxBytes. What it finds is a *[Fault]. A reference may be
// slow, so a limit on a later pair only ends the check.
func (p *Problem) Verify(ctx context.Context, maxBytes int) error {
	o := p.Own
	if len(o.Pairs) == 0 {
		return p.verifyUnpaired(ctx)
	}
	for i, pair := range o.Pairs {
		if i > 0 && len(pair.Stdin) > maxBytes {
			break
		}
		if i == 0 && o.Checker != nil {
			if err := o.verifyChecker(ctx, pair); err != nil {
				return err
			}
		}
		if o.Reference == nil {
			break
		}
		result, err := o.Solve(ctx, pair.Stdin)
		if err != nil || AtLimit(result) && i > 0 {
			return err
		}
		fault := failed("reference", pair.Stdin, result)
		if result.Status == run.OK {
			ok, _, err := p.Accepts(ctx, pair.Stdin, pair.Want, result.Stdout)
			if err != nil {
				return err
			} else if ok {
				continue
			}
			fault.Text = referenceDiffers.with(Text{pair.Name, pair.Name})
		}
		if fault.Stdin != "" {
			fault.Pair, fault.Want = pair.Name, pair.Want
		}
		return fault
	}
	return nil
}

// verifyUnpaired has only made inputs to go by. It finds a reference that is yet
// to be written, and takes the first real answer for the checker.
func (p *Problem) verifyUnpaired(ctx context.Context) error {
	rng, silent := Seeded("verify"), 0
	for size := 4; size <= ByHand; size += 2 {
		in := p.Random(rng, size)
		switch want, _, err := p.Expect(ctx, in); {
		case errors.Is(err, ErrRefused):
		case errors.Is(err, ErrTooLarge):
			return nil
		case err != nil:
			return err
		case strings.TrimSpace(want) == "":
			silent++
		case p.Own.Checker != nil:
			return p.Own.verifyChecker(ctx, Pair{"made", in.String(), want})
		default:
			return nil
		}
	}
	if silent > 0 {
		return &Fault{Part: "reference", Text: referenceSilent}
	}
	return nil
}

// verifyChecker also finds one that prints its verdict, and so would pass everything.
func (o *Own) verifyChecker(ctx context.Context, pair Pair) error {
	ok, reason, err := o.check(ctx, pair.Stdin, pair.Want, pair.Want)
	fault := &Fault{Part: "checker", Pair: pair.Name, Stdin: pair.Stdin, Want: pair.Want, Result: run.Result{Stdout: reason}}
	if err != nil {
		return err
	} else if !ok {
		fault.Text = checkerStrict.with(Text{pair.Name, pair.Name})
		return fault
	}
	// An empty output may read as zeros, which may be right. This one is right nowhere.
	for _, nonsense := range []string{"", "-987654321987 ?"} {
		ok, _, err = o.check(ctx, pair.Stdin, pair.Want, nonsense)
		if _, crashed := errors.AsType[*Fault](err); crashed {
			return nil
		} else if !ok {
			return err
		}
	}
	fault.Text = checkerLax
	return fault
}
