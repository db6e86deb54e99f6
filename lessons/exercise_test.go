package lessons

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/run"
)

func fenced(info, text string) string { return "'''" + info + "\n" + text + "\n'''\n" }

func flat(blocks []Block) string { return body(&Page{Blocks: blocks}) }

func TestHintsAndSolutionLeaveTheBody(t *testing.T) {
	page := files{"en/a.md": "> **Hint.** Only a quote.\n\n" + fenced("go id=a", "A") + fenced("output", "1") +
		"> **Hint 1:** See [b](a.md).\n\n> **힌트**\n>\n> '''go\n> x\n> '''\n\n> **Solution.** Why.\n\n" +
		fenced("go solution", "B") + "\nAfter.\n\n> **Note.** Stays.\n",
	}.loadClean(t).Page("en/a.html")
	checkEqual(t, body(page), "<blockquote><p><strong>Hint.</strong> Only a quote.</p></blockquote>[a]"+
		"<p>After.</p><blockquote><p><strong>Note.</strong> Stays.</p></blockquote>")
	e := page.Cells[0].Exercise
	checkEqual(t, []string{flat(e.Hints[0]), flat(e.Hints[1]), flat(e.Explanation), e.Solution.Source},
		[]string{`<p>See <a href="a.html">b</a>.</p>`, "{go}", "<p>Why.</p>", "B\n"})
	checkEqual(t, page.Programs(), []*Cell{page.Cells[0], e.Solution})
}

func TestExerciseSyntaxFaults(t *testing.T) {
	cell, solution := fenced("go id=a problem=maze", "A"), fenced("go solution", "B")
	for text, want := range map[string]string{
		fenced("go problem=mace", "A"):                           `1: unknown problem "mace"; the problems are barriers, coupon`,
		solution:                                                 "1: follows no cell",
		cell + "## Next\n" + solution:                            "5: follows no cell",
		cell + solution + solution:                               "7: already has a solution",
		cell + fenced("go solution id=b", "B"):                   "4: takes no other option",
		fenced("go id=a", "A") + solution:                        "1: needs problem=ID, or an output fence",
		cell + "> **Solution.**\n> '''go solution\n> B\n> '''\n": "5: put the solution fence after the quote",
		cell + "> **Hint.** [x](gone.md)\n":                      "4: broken link",
		"> **Predict.** What?\n\n" + cell:                        "1: is an exercise",
	} {
		checkFaults(t, files{"en/a.md": text}.load(t).Faults, "en/a.md:"+want)
	}
}

func TestExercisesMatchBetweenLanguages(t *testing.T) {
	cell := fenced("go id=a problem=maze", "A")
	ko := cell + fenced("go solution", "B // 풀이")
	files{"ko/a.md": ko, "en/a.md": cell + fenced("go solution", "B")}.loadClean(t)
	for en, want := range map[string]string{
		cell + fenced("go solution", "C"):      "5: the code of the solution of cell a differs from ko/a.md:5",
		cell:                                   "1: a solution in only one language",
		strings.Replace(ko, "maze", "keys", 1): "1: another problem",
	} {
		checkFaults(t, files{"ko/a.md": ko, "en/a.md": en}.load(t).Faults, "en/a.md:"+want)
	}
	checkFaults(t, files{"ko/a.md": ko, "en/a.md": ko + "> **Hint.** One more.\n"}.load(t).Warnings, "en/a.md:1: other hints")
}

func TestStatements(t *testing.T) {
	book := files{
		"ko/a.md": fenced("go id=a problem=maze", "A"), "en/b.md": "[Try it](problems.html#sum)",
		"problems/sum/a.in": "1 2", "problems/sum/a.out": "3", "problems/sum/fig.png": "",
		"problems/sum/statement.en.md": "# Sum\n\n## Input\n\n![f](fig.png) [b](../../en/b.md)\n",
	}.loadClean(t)
	maze, sum := book.Problems["ko"][0], book.Problems["ko"][1]
	checkEqual(t, len(book.Problems["en"]), 2)
	checkEqual(t, flat(sum.Statement), `<p class="part">Input</p><p><img src="../problems/sum/fig.png" alt="f"> <a href="../en/b.html">b</a></p>`)
	checkEqual(t, []any{sum.Title, sum.Own, sum.Samples}, []any{"Sum", true, []Input{{Name: "sum/a", Text: "1 2\n"}}})
	if !strings.Contains(maze.Title, "미로") || maze.Own || maze.Samples[0].Name != "maze/classic-4x6" {
		t.Errorf("the embedded problem is %q, own %v, with %v", maze.Title, maze.Own, maze.Samples)
	}
	checkEqual(t, book.Page("ko/a.html").Cells[0].Inputs, maze.Samples)

	checkFaults(t, files{
		"ko/a.md": "a", "en/a.md": "a", "problems/p/a.in": "", "problems/p/a.out": "", "problems/p/statement.en.md": "---\nsamples: b\n---\n",
	}.load(t).Faults, `problems/p/statement.en.md:1: unknown sample "b"`)
}

func TestSolutionsPassAndStartersDoNot(t *testing.T) {
	const read = "var n int; fmt.Scan(&n); "
	const right, lucky, wrong = read + "fmt.Println(2 * n)", read + "fmt.Println(n + 1)", "fmt.Println(0)"
	runFunc := realRun(t)
	for _, c := range []struct{ options, starter, solution, want string }{
		{"problem=double input=double/one", lucky, right, ""},
		{"problem=double input=double/one", right, right, "1: already passes"},
		{"problem=double input=double/one", wrong, lucky, "4: the solution of cell a is not accepted for problem double: wrong_answer on case two"},
		{"input=double/one,double/two", lucky, right, ""},
		{"input=double/one", lucky, right, "1: already passes"},
		{"input=double/two", wrong, lucky, "7: the output of the solution of cell a on double/two differs"},
	} {
		lesson := fenced("go id=a "+c.options, c.starter) + fenced("go solution", c.solution)
		if !strings.HasPrefix(c.options, "problem") {
			lesson += fenced("output", "2")
		}
		_, _, faults := verify(t, files{
			"problems/double/one.in": "1", "problems/double/one.out": "2", "problems/double/two.in": "2", "problems/double/two.out": "4",
			"en/a.md": lesson,
		}, runFunc)
		if c.want == "" {
			checkFaults(t, faults)
		} else {
			checkFaults(t, faults, "en/a.md:"+c.want)
		}
	}
}

func TestJudgingRunsNoMoreThanItMust(t *testing.T) {
	var runs atomic.Int64
	// It has no toolchain, and is right on the sample alone.
	v := NewVerifier(func(_ context.Context, req run.Request) (run.Result, error) {
		if req.Engine == run.Go {
			return run.Result{}, &run.RequestError{Message: "no toolchain"}
		}
		runs.Add(1)
		return run.Result{Status: run.OK, Stdout: "15\n"}, nil
	})
	const info = "go id=a problem=maze input=maze/classic-4x6"
	book := files{"ko/a.md": fenced(info, "A // 가"), "en/a.md": fenced(info, "A")}.loadClean(t)

	if _, _, err := v.Pages(t.Context(), book.Page("ko/a.html")); err != nil || runs.Load() != 1 {
		t.Fatalf("a page took %d runs (%v), want the sample's alone", runs.Load(), err)
	}
	_, faults, err := v.Book(t.Context(), book)
	if err != nil {
		t.Fatal(err)
	}
	checkFaults(t, faults)
	if judged := runs.Load() - 1; judged < 1 || judged > 2 {
		t.Errorf("both languages took %d runs to judge, want only those up to the first failure", judged)
	}
}

func TestBuiltInProblemsNeedNothingElseOfMazebook(t *testing.T) {
	ids, lesson := judge.Judge{}.Problems(), ""
	for _, id := range ids {
		lesson += fenced("go id="+id+" problem="+id, "")
	}
	book := files{"ko/a.md": lesson, "en/a.md": lesson}.loadClean(t)
	checkEqual(t, len(book.Problems["ko"]), len(ids))
}
