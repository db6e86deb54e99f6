package judge_test

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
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
	if testing.Short() {
		t.Skip("slow")
	}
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
	b, interpreter := newBatch(t, sources), newJudge(t, run.Limits{Time: patience})
	tally := map[string]int{}
	for i, m := range mutants {
		p, j := problem.BuiltIn(m.problem, nil), b.judge(i)
		inBatch := j.Run
		j.Run = func(ctx context.Context, req run.Request) (run.Result, error) {
			if req.Trace {
				return interpreter.Run(ctx, req)
			}
			return inBatch(ctx, req)
		}
		if !*allMutants {
			j.Engine = run.Yaegi // which skips the slow 1000x1000 cases
		}
		result := submit(t, j, judge.Request{Problem: m.problem, Source: m.source})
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
			tally[map[bool]string{true: "told a mistake", false: "shown a step"}[result.Counterexample.Step == nil]]++
			t.Logf("%s | %s | %.130s", m.change, m.line, result.Hint)
			checkHint(t, b, i, p, m, result)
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

// causes has, for part of each hint, what a change must touch to deserve it.
var causes = map[string]string{
	"never moves":      `d[rc] := |for d := |1 \+ fill|\[\]int\{cur`,
	"right alone":      `knight:(19|20|21):`,
	"first key":        `keys.*ch|ch == 'a'`,
	"new key":          `seen\[|state\{`,
	"broken a wall":    `seen\[|state\{`,
	"again and again":  `(seen|dist|day)\[|append\(queue`,
	"another input":    `grid\[r\]\[c\]|Fscan|next\(\)`,
	"square board":     `"n" to "m"|"m" to "n"`,
	"just below 0":     `for |if |continue|Fscan|\(-1\)`,
	"too short":        `\(\d+\)|<=`,
	"real route":       `queue|d[rc] := `,
	"one more":         ``,
	"one less":         ``,
	"printed 0":        ``,
	"wrong distance":   ``,
	"search misses is": ``,
}

// checkHint requires that a hint is about what was changed, and that what it says of
// the program's answers also holds on unseen inputs.
func checkHint(t *testing.T, b *batch, program int, p *problem.Problem, m mutant, found judge.Result) {
	hint, deserved := found.Hint, false
	for part, cause := range causes {
		deserved = deserved || strings.Contains(hint, part) && regexp.MustCompile(cause).MatchString(m.change+m.line)
	}
	if step := found.Counterexample.Step; step != nil {
		// It is the line that marks or takes a cell, and no change to the printing leads there.
		deserved = regexp.MustCompile(`(dist|day|seen)\[.*\] = |queue`).MatchString(strings.Split(m.source, "\n")[step.Line-1]) && !strings.Contains(m.line, "Println")
	}
	if !deserved || makesTheMove(m.source, hint) {
		t.Errorf("%s, in %q, is told %q", m.change, m.line, hint)
	}
	if !regexp.MustCompile("one less|one more|printed 0|square board|just below 0").MatchString(hint) {
		return
	}
	for _, in := range unseenInputs(p, 100) {
		in = in.Parts()[0]
		result, err := b.run(program, in.String())
		if err != nil {
			t.Fatal(err)
		}
		var want, got int
		fmt.Sscan(in.Answer()+result.Stdout, &want, &got)
		holds := result.Status == run.OK
		switch board := in.Draw().Board; {
		case strings.Contains(hint, "one less"):
			holds = holds && (want < 0 || got == want-1)
		case strings.Contains(hint, "one more"):
			holds = holds && (want < 0 || got == want+1)
		case strings.Contains(hint, "printed 0"):
			holds = holds && got == max(0, want)
		case strings.Contains(hint, "square board"):
			holds = len(board) == 0 || len(board) != len(board[0]) || holds && problem.SameOutput(result.Stdout, in.Answer())
		default:
			holds = result.Status != run.RuntimeError || strings.Contains(result.Stderr, "index out of range")
		}
		if !holds {
			t.Errorf("%s is told %.50q, but prints %q (%s) for %d on\n%s", m.change, hint, result.Stdout, result.Status, want, in)
			return
		}
	}
}

// makesTheMove reports whether a hint says that a move is never made, though the
// source's table has it and the loop takes all of the table.
func makesTheMove(source, hint string) bool {
	if !regexp.MustCompile(`for d := 0; d < [48]; d\+\+`).MatchString(source) {
		return false
	}
	table := func(name string) []string {
		line := regexp.MustCompile(name + ` := \[\]int\{(.*)\}`).FindStringSubmatch(source)[1]
		return strings.Split(strings.NewReplacer("-(-", "", "(", "", ")", "").Replace(line), ", ")
	}
	cols := table("dc")
	for i, row := range table("dr") {
		r, _ := strconv.Atoi(row)
		c, _ := strconv.Atoi(cols[i])
		name := map[[2]int]string{{-1, 0}: "up", {1, 0}: "down", {0, -1}: "left", {0, 1}: "right"}[[2]int{r, c}]
		if strings.Contains(hint, "never moves "+cmp.Or(name, fmt.Sprintf("by (row %+d, column %+d)", r, c))) {
			return true
		}
	}
	return false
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
