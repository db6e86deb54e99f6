package judge_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/run"
)

// onNumbers is a program that reads all its input as numbers. It crashes by returning nil.
func onNumbers(solve func(numbers []int) any) judge.Program {
	return func(_ context.Context, stdin string) (run.Result, error) {
		var numbers []int
		for word := range strings.FieldsSeq(stdin) {
			n, _ := strconv.Atoi(word)
			numbers = append(numbers, n)
		}
		switch answer := solve(numbers).(type) {
		case nil:
			return run.Result{Status: run.RuntimeError, ExitCode: 1}, nil
		case run.Result:
			return answer, nil
		default:
			return prints(fmt.Sprintln(answer)), nil
		}
	}
}

var (
	largest   = onNumbers(func(in []int) any { return slices.Max(in[1:]) })
	fromZero  = onNumbers(func(in []int) any { return max(0, slices.Max(in[1:])) })
	listShape = "N:1..100000\nlist N -1000..1000"
	listCases = []judge.Pair{{Stdin: "3\n1 5 2\n", Want: "5\n"}}
)

func ofList(programs judge.Programs) judge.Request {
	return judge.Request{Cases: listCases, Rules: judge.Rules{Shape: listShape}, Programs: programs}
}

func TestMadeInputsFindWhatThePairsMiss(t *testing.T) {
	result := submit(t, judge.Judge{Parallel: 2}, ofList(judge.Programs{Submission: fromZero, Reference: largest}))
	if c := result.Counterexample; result.Verdict != judge.WrongAnswer || c.Stdin != "1\n-1\n" || c.Want != "-1\n" || c.Case != "" || result.Note != "" {
		t.Errorf("got %+v, %+v", result, c)
	}
	tooLong := onNumbers(func(in []int) any { return slices.Max(in[1:min(len(in), 41)]) })
	if c := submit(t, judge.Judge{}, ofList(judge.Programs{Submission: tooLong, Reference: largest})).Counterexample; c == nil || !strings.HasPrefix(c.Stdin, "41\n") {
		t.Errorf("a fault that needs 41 items: %+v", c)
	}
}

func TestAMissingMoveIsFoundInAMazeOfOnesOwn(t *testing.T) {
	lacking := func(move int) judge.Program {
		return onNumbers(func(in []int) any {
			rows, cols, cells := in[0], in[1], in[2:]
			distance := map[int]int{0: 1}
			for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
				for i, step := range [][2]int{{-1, 0}, {0, -1}, {1, 0}, {0, 1}} {
					r, c := queue[0]/cols+step[0], queue[0]%cols+step[1]
					if next := r*cols + c; i != move && 0 <= r && r < rows && 0 <= c && c < cols && cells[next] == 1 && distance[next] == 0 {
						distance[next], queue = distance[queue[0]]+1, append(queue, next)
					}
				}
			}
			return distance[rows*cols-1]
		})
	}
	// Other ranges give other inputs. A browser tries the fewest.
	for _, side := range []int{10, 15, 30} {
		for move := range 2 {
			shape := fmt.Sprintf("N:2..%d M:2..%[1]d\ngrid N M spaced 1=floor 0=wall\nstart 0 0 open\ngoal N-1 M-1", side)
			req := judge.Request{Rules: judge.Rules{Shape: shape}, Programs: judge.Programs{Reference: lacking(-1)}, Source: "main"}
			inBrowser := judge.Judge{Slowdown: 6, Run: func(ctx context.Context, r run.Request) (run.Result, error) { return lacking(move)(ctx, r.Stdin) }}
			if result := submit(t, inBrowser, req); result.Verdict != judge.WrongAnswer {
				t.Errorf("side %d, move %d: %s", side, move, result.Verdict)
			}
		}
	}
}

func TestPassingSaysWhatWasTried(t *testing.T) {
	seen := map[string]bool{}
	counting := func(ctx context.Context, stdin string) (run.Result, error) {
		seen[stdin] = true
		return largest(ctx, stdin)
	}
	result := submit(t, judge.Judge{}, ofList(judge.Programs{Submission: counting, Reference: largest}))
	if result.Verdict != judge.Accepted || result.Tried != len(seen) || result.Tried < 150 || result.Made.Largest < 30_000 ||
		!strings.Contains(result.Note, strconv.Itoa(len(seen))) || !strings.Contains(result.Note, "proves nothing") {
		t.Errorf("got %+v, %+v after %d inputs", result, result.Made, len(seen))
	}
	result = submit(t, judge.Judge{}, ofList(judge.Programs{Submission: fromZero}))
	if result.Verdict != judge.Accepted || result.Tried != 1 || result.Made != nil || !strings.Contains(result.Note, "cases alone") {
		t.Errorf("with no reference: %+v", result)
	}
}

func TestASlowReferenceOnlyKeepsInputsSmall(t *testing.T) {
	limits := 0
	slow := onNumbers(func(in []int) any {
		if in[0] > 20 {
			limits++
			return run.Result{Status: run.TimeLimit, Millis: 5000}
		}
		return slices.Max(in[1:])
	})
	result := submit(t, judge.Judge{}, ofList(judge.Programs{Submission: largest, Reference: slow}))
	if result.Verdict != judge.Accepted || result.Made.Largest > 20 || limits > 2 {
		t.Errorf("got %+v, %+v after %d limits", result, result.Made, limits)
	}
}

func TestMadeInputsStopAtTheLimitOnStdin(t *testing.T) {
	limited := func(ctx context.Context, stdin string) (run.Result, error) {
		if len(stdin) > 1000 {
			return run.Result{}, &run.RequestError{TooLarge: true}
		}
		return largest(ctx, stdin)
	}
	if result := submit(t, judge.Judge{}, ofList(judge.Programs{Submission: limited, Reference: limited})); result.Verdict != judge.Accepted {
		t.Errorf("got %+v", result)
	}
}

func TestAnEndlessLoopOnAPairIsShownOnATinyInput(t *testing.T) {
	endless := onNumbers(func([]int) any { return run.Result{Status: run.TimeLimit} })
	req := ofList(judge.Programs{Submission: endless, Reference: largest})
	req.Cases = []judge.Pair{{Stdin: "6\n1 2 3 4 5 6\n", Want: "6\n"}}
	if c := submit(t, judge.Judge{}, req).Counterexample; c.Stdin != "1\n0\n" || c.Case != "" {
		t.Errorf("got %+v", c)
	}
}

func TestAnInputThatTheReferenceRefusesIsNeverShown(t *testing.T) {
	needsThree := onNumbers(func(in []int) any {
		if in[0] < 3 {
			return nil
		}
		return slices.Max(in[1:])
	})
	result := submit(t, judge.Judge{}, ofList(judge.Programs{Submission: fromZero, Reference: needsThree}))
	if c := result.Counterexample; c == nil || c.Stdin != "3\n-1 -1 -1\n" {
		t.Errorf("got %+v, %+v", result, c)
	}
}

func TestAProblemsFaultIsNotThePrograms(t *testing.T) {
	always := func(answer any) judge.Program { return onNumbers(func([]int) any { return answer }) }
	onlyThePair := onNumbers(func(in []int) any {
		if slices.Equal(in, []int{3, 1, 5, 2}) {
			return 5
		}
		return nil
	})
	for name, tt := range map[string]struct {
		programs   judge.Programs
		part, says string
	}{
		"wrong reference":    {judge.Programs{Reference: always(4)}, "reference", `answer of case "1"`},
		"crashing reference": {judge.Programs{Reference: always(nil)}, "reference", "ends with an error"},
		"endless reference":  {judge.Programs{Reference: always(run.Result{Status: run.TimeLimit})}, "reference", "out of time"},
		"refusing reference": {judge.Programs{Reference: onlyThePair}, "reference", "gave no answer to"},
		"silent generator":   {judge.Programs{Reference: largest, Generator: always("")}, "generator", "printed nothing"},
		"unfit generator":    {judge.Programs{Reference: largest, Generator: always("2\n1 x")}, "generator", "line 2, word 2"},
		"lax checker":        {judge.Programs{Checker: always("wrong")}, "checker", "os.Exit(1)"},
		"strict checker":     {judge.Programs{Checker: always(nil)}, "checker", "rejects the right answer"},
	} {
		tt.programs.Submission = largest
		result := submit(t, judge.Judge{}, ofList(tt.programs))
		if f := result.Fault; result.Verdict != judge.ProblemError || result.Counterexample != nil || f.Part != tt.part || !strings.Contains(f.Message, tt.says) {
			t.Errorf("%s: got %+v, %+v", name, result, f)
		}
		if fault, err := (judge.Judge{}).Verify(t.Context(), ofList(tt.programs)); err != nil || fault == nil || fault.Part != tt.part {
			t.Errorf("%s: Verify gives %+v, %v", name, fault, err)
		}
	}
}

func TestAnUnwrittenReferenceIsNotBelieved(t *testing.T) {
	req := ofList(judge.Programs{Submission: largest, Reference: onNumbers(func([]int) any { return "" })})
	req.Cases = nil
	if result := submit(t, judge.Judge{}, req); result.Verdict != judge.ProblemError {
		t.Errorf("got %+v", result)
	}
}

func TestRefusedProblems(t *testing.T) {
	for says, req := range map[string]judge.Request{
		"no case to run":                 {Cases: []judge.Pair{}},
		"or a reference with":            {Rules: judge.Rules{Shape: listShape}},
		"with a shape or a generator":    {Rules: judge.Rules{Reference: "x"}},
		"needs a reference":              {Cases: listCases, Rules: judge.Rules{Generator: "x"}},
		"not both":                       {Problem: "maze", Cases: listCases},
		"shape: line 2":                  {Cases: listCases, Rules: judge.Rules{Shape: "N:1..9\nlist M 1..9"}},
		"입력 형식 2번째 줄":                    {Cases: listCases, Rules: judge.Rules{Shape: "N:1..9\nlist M 1..9"}, Lang: "ko"},
		"fit the shape: line 2, word 2:": {Cases: listCases, Rules: judge.Rules{Shape: "N:1..9\nlist N 1..4"}},
	} {
		_, err := judge.Judge{}.Submit(t.Context(), req, nil)
		if _, ok := errors.AsType[*run.RequestError](err); !ok || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want a refusal that says %q", err, says)
		}
	}
}

func TestACounterexampleIsDrawn(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	for shape, want := range map[string]string{
		"N:2..9 M:1..9\nedges M nodes=1..N weight=3..9 directed simple\ngoal N": `"graph":{"nodes":["1","2"],"edges":[[0,1,3]],"directed":true,"weighted":true,"goals":[1]}`,
		"N:1..9\ngrid N N spaced 4..9 cost":                                     `"costs":[[4]]`,
		"N:1..9 H:2..3\ngrid N N spaced floors=H 0=floor 1=start*1":             `"floors":[[`,
	} {
		req := judge.Request{Rules: judge.Rules{Shape: shape}}
		req.Programs.Reference, req.Programs.Submission = onNumbers(func([]int) any { return 1 }), onNumbers(func([]int) any { return 2 })
		if got, _ := json.Marshal(submit(t, judge.Judge{}, req).Counterexample); !strings.Contains(string(got), want) {
			t.Errorf("%s: got %s, want %s", shape, got, want)
		}
	}
}

func TestGoProgramsInEveryPart(t *testing.T) {
	t.Parallel()
	j := newJudge(t, run.Limits{Time: patience})
	t.Run("checker", func(t *testing.T) {
		req := judge.Request{Engine: run.Yaegi, Cases: []judge.Pair{{Stdin: "6\n", Want: "2\n"}, {Stdin: "35\n", Want: "5\n"}}, Source: "fmt.Println(3)"}
		req.Checker = `var inputLines, answerLines, outputLines, n, answer, output int
fmt.Scan(&inputLines, &answerLines, &outputLines, &n, &answer, &output)
if output < 2 || n%output != 0 { fmt.Println(output, "is no divisor"); os.Exit(1) }`
		if c := submit(t, j, req).Counterexample; c == nil || c.Stdin != "35\n" || c.Reason != "3 is no divisor" {
			t.Errorf("got %+v", c)
		}
	})
	t.Run("call and generator", func(t *testing.T) {
		req := judge.Request{
			Call: "solution", Cases: []judge.Pair{{Stdin: "[2, 1]\n", Want: "[1, 2]\n"}},
			Source: "func solution(a []int) []int { return slices.Compact(sorted(a)) }",
			Above:  []run.Cell{{ID: "a", Source: "func sorted(a []int) []int { slices.Sort(a); return a }"}},
		}
		req.ReferenceAbove, req.Reference = req.Above, "func solution(a []int) []int { return sorted(a) }"
		req.Generator = `var seed, size int
fmt.Scan(&seed, &size)
fmt.Print("[", seed%2)
for i := 1; i < size; i++ { fmt.Print(",", seed>>i%2) }
fmt.Println("]")`
		if c := submit(t, j, req).Counterexample; c == nil || c.Stdin != "[0,0]\n" && c.Stdin != "[1,1]\n" {
			t.Errorf("got %+v", c)
		}
	})
	t.Run("a reference that does not compile", func(t *testing.T) {
		req := judge.Request{Cases: listCases, Source: "fmt.Println(5)", Rules: judge.Rules{Reference: "\nfmt.Println(x)"}}
		if result := submit(t, j, req); result.Fault == nil || result.Fault.Diagnostics[0].Line != 2 || len(result.Diagnostics) > 0 {
			t.Errorf("got %+v", result)
		}
	})
}

func TestAutoIsInterpretedWhereTheGoEngineIsSpoilt(t *testing.T) {
	j := newJudge(t, run.Limits{Time: patience})
	t.Setenv("TMPDIR", "/dev/null/none")
	t.Setenv("TMP", "NUL")
	req := judge.Request{Cases: listCases, Source: "fmt.Println(5)"}
	if result := submit(t, j, req); result.Verdict != judge.Accepted || result.Engine != run.Yaegi {
		t.Errorf("got %+v", result)
	}
	req.Engine = run.Go
	if result, err := j.Submit(t.Context(), req, nil); err == nil {
		t.Errorf("a request for the go engine got %+v", result)
	}
}
