package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/mazebook/mazebook/lessons/internal/shape"
	"github.com/mazebook/mazebook/lessons/judge/internal/problem"
	"github.com/mazebook/mazebook/lessons/judge/internal/trial"
	"github.com/mazebook/mazebook/lessons/run"
)

// Rules are what a problem may have besides its pairs: the text of a shape, and
// three Go programs. Each is optional. They are described in content/docs/judge.md.
type Rules struct {
	Shape string `json:"shape,omitempty"`
	// Reference is a trusted solution. An input on which it fails is not the problem's.
	Reference string `json:"reference,omitempty"`
	// Generator reads a seed and a size, and prints an input.
	Generator string `json:"generator,omitempty"`
	// Checker reads an input, a right answer and an output, and exits with 1 if that is wrong.
	Checker string `json:"checker,omitempty"`
}

// Call returns the function whose arguments the shape describes, or "".
func (r Rules) Call() string {
	s, _ := shape.Parse(r.Shape)
	return s.Call()
}

// withCall has the request call the function that its problem's shape names, unless it names its own.
func (j Judge) withCall(req Request) Request {
	req.Call = cmp.Or(req.Call, req.Rules.Call(), j.Rules[req.Problem].Call())
	return req
}

// A Program is anything that runs afresh on an input. It may be called from
// several goroutines. Whatever the program does is a result, and not an error.
type Program = func(ctx context.Context, stdin string) (run.Result, error)

// Programs take the place of a request's Go sources, each where it is not nil.
// A Submission given so is judged as compiled code is: no case is skipped for it.
type Programs struct{ Submission, Reference, Generator, Checker Program }

const (
	maxCases = 1000
	// maxVerifiedBytes spares each submission the large pairs of a book's problem,
	// to which the build has held its reference.
	maxVerifiedBytes = 1000
)

func refusal(lang, en, ko string, args ...any) error {
	return &run.RequestError{Message: fmt.Sprintf(problem.Text{En: en, Ko: ko}.In(lang), args...)}
}

// problem returns the one that a request names or brings.
func (j Judge) problem(ctx context.Context, req Request, engine run.Engine) (*problem.Problem, error) {
	pairs, rules := req.Cases, req.Rules
	if req.Problem != "" {
		if len(pairs) > 0 || rules != (Rules{}) {
			return nil, &run.RequestError{Message: `give "problem", or else "cases", "shape", "reference", "generator" and "checker", but not both`}
		}
		pairs, rules = j.Pairs[req.Problem], j.Rules[req.Problem]
	} else if len(pairs) > maxCases {
		return nil, &run.RequestError{TooLarge: true, Message: fmt.Sprintf("there are %d cases, and the limit is %d", len(pairs), maxCases)}
	}
	program := func(given Program, part string, source run.Request) Program {
		if given != nil || strings.TrimSpace(source.Source) == "" {
			return given
		}
		source.Engine, source.Lang = engine, req.Lang
		return func(ctx context.Context, stdin string) (run.Result, error) {
			result, err := j.program(source)(ctx, stdin)
			if refused, ok := errors.AsType[*run.RequestError](err); ok {
				err = &run.RequestError{TooLarge: refused.TooLarge, Message: part + ": " + refused.Message}
			}
			return result, err
		}
	}
	// A named problem's reference is written one way, however a reader writes theirs.
	call := req.Call
	if req.Problem != "" {
		call = rules.Call()
	}
	own := &problem.Own{
		JSON:      req.Call != "",
		Reference: program(req.Programs.Reference, "reference", run.Request{Source: rules.Reference, Uses: req.ReferenceUses, Above: req.ReferenceAbove, Call: call}),
		Generator: program(req.Programs.Generator, "generator", run.Request{Source: rules.Generator}),
		Checker:   program(req.Programs.Checker, "checker", run.Request{Source: rules.Checker}),
	}
	for i, pair := range pairs {
		own.Pairs = append(own.Pairs, problem.Pair{Name: cmp.Or(pair.Name, strconv.Itoa(i+1)), Stdin: pair.Stdin, Want: pair.Want})
	}
	if p := problem.BuiltIn(req.Problem, own.Pairs); p != nil && own.Reference == nil && own.Checker == nil {
		return p, nil
	}
	var err error
	if strings.TrimSpace(rules.Shape) != "" {
		own.Shape, err = shape.Parse(rules.Shape)
	}
	switch unreadable, _ := errors.AsType[*shape.Error](err); {
	case unreadable != nil:
		return nil, refusal(req.Lang, "shape: %s", "입력 형식 %s", unreadable.In(req.Lang))
	case req.Problem != "" && len(pairs) == 0:
		return nil, &run.RequestError{Message: fmt.Sprintf("unknown problem %.40q: the problems are %s", req.Problem, strings.Join(j.Problems(), ", "))}
	case len(pairs) == 0 && !own.MakesInputs():
		return nil, refusal(req.Lang, "there is no case to run: give cases, or a reference with a shape or a generator",
			"실행할 케이스가 없습니다. 예제를 넣거나, 기준 풀이와 함께 입력 형식이나 생성기를 지정해 주세요")
	case req.Problem == "" && own.Generator != nil && own.Reference == nil:
		return nil, refusal(req.Lang, "a generator needs a reference, to answer its inputs", "생성기를 쓰려면 그 입력의 답을 구할 기준 풀이가 있어야 합니다")
	}
	p, err := own.Problem(ctx, req.Problem)
	if misfit, ok := errors.AsType[problem.Misfit](err); ok {
		return nil, &run.RequestError{Message: misfit.In(req.Lang)}
	}
	return p, err
}

// Verify returns what is wrong with a request's problem itself, or nil. It holds
// the reference and the checker to every pair, and makes some inputs. It judges
// no program, and its errors are those of [Judge.Submit].
func (j Judge) Verify(ctx context.Context, req Request) (*Fault, error) {
	req = j.withCall(req)
	result, err := j.onEngine(ctx, req, func(engine run.Engine) (Result, error) {
		p, err := j.problem(ctx, req, engine)
		if err != nil || p.Own == nil {
			return Result{}, err
		}
		if err := p.Verify(ctx, math.MaxInt); err != nil || !p.Own.MakesInputs() {
			return Result{}, err
		}
		// The reference stands in for a right program. An interpreter's sizes are enough.
		t := &trial.Trial{Problem: p, Parallel: j.Parallel, Run: p.Own.Solve, Slowdown: 100}
		t.Stress(ctx, 6)
		return Result{}, t.Err
	})
	return result.Fault, err
}

// noteOf says what passing a problem of one's own shows, and what it does not.
func noteOf(r Result, lang string) string {
	if r.Made == nil {
		return fmt.Sprintf(problem.Text{
			En: "Inputs tried: %d, the given cases alone. Passing them proves nothing about any other input.",
			Ko: "주어진 케이스 %d개만 실행했습니다. 이를 통과했다고 다른 입력에서도 맞는다는 보장은 없습니다.",
		}.In(lang), r.Tried)
	}
	return fmt.Sprintf(problem.Text{
		En: "Inputs tried: %d, of which the judge made %d, up to size %d. Passing them proves nothing about any other input.",
		Ko: "입력 %d개를 실행했습니다. 그중 %d개는 채점기가 만들었고, 가장 큰 것의 크기는 %d입니다. 이를 통과했다고 다른 입력에서도 맞는다는 보장은 없습니다.",
	}.In(lang), r.Tried, r.Made.Passed, r.Made.Largest)
}

type (
	// A PreviewRequest has a shape, or none, and some inputs.
	PreviewRequest = shape.PreviewRequest
	// A Preview says where the inputs break the shape, and has a few made from it.
	Preview = shape.Preview
)

// PreviewShape tries a shape on samples for a page, or proposes one. It runs no program.
func PreviewShape(req PreviewRequest) Preview { return shape.PreviewOf(req) }

// Picture draws an input's first board by its shape, in the fields that a
// counterexample has for that. They are empty if there is nothing to draw.
func Picture(shapeText, stdin string) (c Counterexample) {
	if s, err := shape.Parse(shapeText); err == nil {
		if boards, _ := s.Boards(stdin); len(boards) > 0 {
			c.draw(problem.DrawingOf(s, boards[0]))
		}
	}
	return c
}
