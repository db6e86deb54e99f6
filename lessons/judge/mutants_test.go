package judge_test

import (
	"flag"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/judge/internal/problem"
	"github.com/mazebook/mazebook/lessons/run"
)

var allMutants = flag.Bool("all-mutants", false, "judge every mutant, not one in eight")

type mutant struct{ problem, change, line, source string }

var otherOperators = map[token.Token][]string{
	token.LSS: {"<=", ">"}, token.LEQ: {"<", "=="}, token.GTR: {">=", "<"}, token.GEQ: {">", "=="},
	token.EQL: {"!="}, token.ADD: {"-"}, token.SUB: {"+"}, token.MUL: {"+"},
	token.LAND: {"||"}, token.LOR: {"&&"}, token.AND: {"|"}, token.SHL: {">>"}, token.OR_ASSIGN: {"=", "^=", "+="},
}

var otherNames = map[string]string{
	"n": "m", "m": "n", "r": "c", "c": "r", "dr": "dc", "dc": "dr", "sr": "sc", "sc": "sr", "gr": "gc", "gc": "gr",
	"k": "n", "true": "false", "keys": "cur.keys", "broken": "cur.broken",
}

// mutantsOf makes each single change to the source that still compiles.
func mutantsOf(t *testing.T, id, source string, config types.Config) (mutants []mutant) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, id, source, 0)
	if err != nil {
		t.Fatal(err)
	}
	change := func(pos, end token.Pos, replacements ...string) {
		from, to := fset.Position(pos), fset.Position(end)
		for _, text := range replacements {
			changed := source[:from.Offset] + text + source[to.Offset:]
			file, err := parser.ParseFile(fset, id, changed, 0)
			if err == nil {
				_, err = config.Check("main", fset, []*ast.File{file}, nil)
			}
			if err == nil {
				mutants = append(mutants, mutant{id, fmt.Sprintf("%s: %q to %q", from, source[from.Offset:to.Offset], text), strings.TrimSpace(strings.Split(changed, "\n")[from.Line-1]), changed})
			}
		}
	}
	operator := func(pos token.Pos, op token.Token) {
		change(pos, pos+token.Pos(len(op.String())), otherOperators[op]...)
	}
	ast.Inspect(file.Decls[len(file.Decls)-1], func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.BinaryExpr:
			operator(n.OpPos, n.Op)
			if n.Op == token.LAND || n.Op == token.LOR {
				change(n.X.End(), n.End(), "")
			}
		case *ast.BasicLit:
			if v, err := strconv.Atoi(n.Value); err == nil {
				change(n.Pos(), n.End(), fmt.Sprintf("(%d)", v+1), fmt.Sprintf("(%d)", v-1))
			} else if n.Kind == token.CHAR {
				change(n.Pos(), n.End(), fmt.Sprintf("%q", n.Value[1]+1), fmt.Sprintf("%q", n.Value[1]-1))
			}
		case *ast.Ident:
			if other, ok := otherNames[n.Name]; ok {
				change(n.Pos(), n.End(), other)
			}
		case *ast.BranchStmt:
			change(n.Pos(), n.End(), "break", "")
		case *ast.AssignStmt:
			operator(n.TokPos, n.Tok)
			change(n.Pos(), n.End(), "")
		case *ast.ExprStmt, *ast.IncDecStmt, *ast.ReturnStmt:
			change(n.Pos(), n.End(), "")
		}
		return true
	})
	return mutants
}

// TestMutants requires that a mutant which the judge accepts is right on many
// inputs that the judge never ran, and that the others get true counterexamples.
func TestMutants(t *testing.T) {
	config := types.Config{Importer: importer.Default()}
	var mutants []mutant
	var sources []string
	for _, p := range problem.All {
		for i, m := range mutantsOf(t, p.ID, edited(t, p.ID), config) {
			if *allMutants || i%8 == 0 {
				mutants, sources = append(mutants, m), append(sources, m.source)
			}
		}
	}
	b := newBatch(t, sources)
	tally := map[string]int{}
	for i, m := range mutants {
		p, j := problem.BuiltIn(m.problem, nil), b.judge(i)
		if !*allMutants {
			j.Engine = run.Yaegi // which skips the slow 1000x1000 cases
		}
		result := submit(t, j, judge.Request{Problem: m.problem})
		if result.Verdict == judge.Accepted {
			if in := findFault(t, b, i, p, 0); in != nil {
				t.Errorf("%s is accepted, but fails on\n%s", m.change, in)
				tally["missed"]++
			} else {
				tally["changed no answer"]++
			}
			continue
		}
		tally["caught"]++
		in := checkCounterexample(t, j, m.problem, result)
		switch {
		case result.Verdict != judge.WrongAnswer && result.Verdict != judge.RuntimeError:
			tally["caught at a limit"]++
		case in.Size() <= 30:
			tally["caught with a small input"]++
		default:
			tally["caught with a large input"]++
			t.Logf("%s needs size %d (%s)", m.change, in.Size(), result.Counterexample.Case)
			if small := findFault(t, b, i, p, 30); small != nil {
				t.Errorf("%s got an input of size %d, but also fails on\n%s", m.change, in.Size(), small)
			}
		}
		if result.Hint != "" {
			tally["given a hint"]++
			t.Logf("HINT %.130s | %s | %s", result.Hint, m.change, m.line)
			checkHint(t, b, i, p, m.change, result.Hint)
		}
	}
	if tally["caught"] < len(mutants)*2/3 {
		t.Errorf("most mutants should change an answer")
	}
	t.Logf("%d mutants: %v", len(mutants), tally)
}

// unseenInputs come from a seed that the judge does not use.
func unseenInputs(p *problem.Problem, count int) (inputs []problem.Input) {
	rng := problem.Seeded("unseen")
	for i := range count {
		inputs = append(inputs, p.Random(rng, []int{4, 6, 9, 12, 16, 20, 25, 30, 30, 60, 200}[i%11]))
	}
	return inputs
}

// findFault looks for an input on which a program fails, of at most maxSize unless that is 0.
func findFault(t *testing.T, b *batch, program int, p *problem.Problem, maxSize int) problem.Input {
	count := 300
	if *allMutants {
		count = 3000
	}
	for _, in := range slices.AppendSeq(unseenInputs(p, count), p.Tiny) {
		if maxSize > 0 && in.Size() > maxSize {
			continue
		}
		result, err := b.run(program, in.String())
		if err != nil {
			t.Fatal(err)
		}
		if result.Status != run.OK || !problem.SameOutput(result.Stdout, in.Answer()) {
			return in
		}
	}
	return nil
}

// checkHint requires that what a hint says of the program also holds on unseen inputs.
func checkHint(t *testing.T, b *batch, program int, p *problem.Problem, change, hint string) {
	for _, in := range unseenInputs(p, 100) {
		in = in.Parts()[0]
		result, err := b.run(program, in.String())
		if err != nil {
			t.Fatal(err)
		}
		var want, got int
		fmt.Sscan(in.Answer()+result.Stdout, &want, &got)
		var holds bool
		switch {
		case strings.Contains(hint, "one less"):
			holds = want < 0 || got == want-1
		case strings.Contains(hint, "one more"):
			holds = want < 0 || got == want+1
		case strings.Contains(hint, "printed 0"):
			holds = got == max(0, want)
		default:
			return
		}
		if !holds || result.Status != run.OK {
			t.Errorf("%s is told %.50q, but prints %q (%s) for %d on\n%s", change, hint, result.Stdout, result.Status, want, in)
			return
		}
	}
}

// checkCounterexample requires a valid input, its right answer, and the same failure on a new run.
func checkCounterexample(t *testing.T, j judge.Judge, id string, result judge.Result) problem.Input {
	t.Helper()
	c := result.Counterexample
	if c == nil {
		t.Fatalf("no counterexample: %+v", result)
	}
	in, err := problem.BuiltIn(id, nil).Parse(c.Stdin)
	if err != nil || in.Answer() != c.Want {
		t.Fatalf("%+v: not valid, or not the right answer: %v", c, err)
	}
	if result.Verdict == judge.WrongAnswer {
		again, err := j.Run(t.Context(), run.Request{Stdin: c.Stdin})
		if err != nil || !strings.HasPrefix(again.Stdout, strings.TrimSuffix(c.Got, "…")) || problem.SameOutput(again.Stdout, c.Want) {
			t.Errorf("%+v: a new run gives %+v, %v", c, again, err)
		}
	}
	return in
}
