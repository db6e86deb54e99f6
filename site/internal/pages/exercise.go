package pages

import (
	"encoding/json"
	"html/template"
	"strings"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/judge"
)

// An exerciseSpec is what the page's scripts know about an exercise:
// ExerciseSpec in src/exercise/exercise.ts.
type exerciseSpec struct {
	// Answers has the right output for those of the cell's inputs that have one.
	Answers []judge.Pair `json:"answers"`
	// Book is for a judge in the browser, which knows only the built-in problems.
	Book *bookProblem `json:"book,omitempty"`
}

type bookProblem struct {
	Pairs []judge.Pair `json:"pairs"`
	Rules judge.Rules  `json:"rules"`
}

// An exerciseView is for the "exercise" template.
type exerciseView struct {
	language
	exerciseSpec
	Cell   *cellView
	Number int // within the page, or 0 on the problems page

	Task template.HTML

	Problem   *lessons.Problem
	Statement []block
	// Folded is true after the statement was shown once.
	Folded  bool
	Samples []judge.Pair // shown with the statement, or as the goal

	Help *helpView
}

// A helpView is a hint or the solution. The next one opens from inside it.
type helpView struct {
	Summary  string
	Blocks   []block
	Solution template.HTML
	Twins    *twinsView
	Next     *helpView
}

// maxShownSample keeps a full-size input, which a cell may offer, out of a statement.
const maxShownSample = 1000

func (v *view) exercise(page *lessons.Page, cell *lessons.Cell, o Options) *exerciseView {
	e := cell.Exercise
	x := &exerciseView{language: v.language, Cell: newCellView(v.language, cell, o.Results[cell]), Problem: e.Problem, Help: v.help(e)}
	x.Answers = answersOf(cell, o.Results)
	x.Samples = x.Answers[:min(1, len(x.Answers))]
	if p := e.Problem; p != nil {
		if p.Rules.Checker != "" { // an output that differs may be right too
			x.Answers = []judge.Pair{}
		}
		x.Statement, x.Samples = proseBlocks(p.Statement), nil
		for _, sample := range p.Samples {
			if want, _ := p.Answer(sample.Text); len(sample.Text)+len(want) <= maxShownSample {
				x.Samples = append(x.Samples, judge.Pair{Stdin: sample.Text, Want: want})
			}
		}
		if p.Own && !o.Served {
			x.Book = &bookProblem{p.Pairs, p.Rules}
		}
	}
	if page.File == "" { // the problems page
		return x
	}
	for _, earlier := range v.Blocks {
		if earlier.Exercise != nil {
			x.Number = earlier.Exercise.Number
			x.Folded = x.Folded || earlier.Exercise.Problem == x.Problem
		}
	}
	x.Number++
	x.Task = v.takeLastParagraph()
	return x
}

// takeLastParagraph removes and returns the paragraph that ends the text so
// far, if one does. Above an exercise it says what to do, so it goes under the number.
func (v *view) takeLastParagraph() template.HTML {
	if len(v.Blocks) == 0 {
		return ""
	}
	prose := &v.Blocks[len(v.Blocks)-1].Prose
	start := strings.LastIndex(string(*prose), "<p>")
	if start < 0 || !strings.HasSuffix(string(*prose), "</p>\n") {
		return ""
	}
	paragraph := (*prose)[start:]
	*prose = (*prose)[:start]
	return paragraph
}

func answersOf(cell *lessons.Cell, results lessons.Results) []judge.Pair {
	answers, e := []judge.Pair{}, cell.Exercise
	for i, input := range cell.Inputs {
		want, known := "", false
		if e.Problem != nil {
			want, known = e.Problem.Answer(input.Text)
		} else if runs := results[e.Solution]; i < len(runs) {
			want, known = runs[i].Stdout, true
		}
		if known {
			answers = append(answers, judge.Pair{Name: input.Name, Stdin: asTyped.Replace(input.Text), Want: want})
		}
	}
	return answers
}

func (l language) help(e *lessons.Exercise) *helpView {
	var next *helpView
	if e.Solution != nil || len(e.Explanation) > 0 {
		next = &helpView{Summary: l.T("exercise.solution"), Blocks: proseBlocks(e.Explanation)}
	}
	if e.Solution != nil {
		next.Solution = highlight("go", strings.TrimRight(e.Solution.Source, "\n"))
		next.Twins = l.twins(e.Solution)
	}
	for i := len(e.Hints); i > 0; i-- {
		next = &helpView{Summary: l.T("exercise.hint", "number", i, "total", len(e.Hints)), Blocks: proseBlocks(e.Hints[i-1]), Next: next}
	}
	return next
}

func (x *exerciseView) Spec() (string, error) {
	data, err := json.Marshal(x.exerciseSpec)
	return string(data), err
}

// proseBlocks draws a text that has only prose and listings.
func proseBlocks(text []lessons.Block) []block {
	var blocks []block
	for _, b := range text {
		if b.Listing != nil {
			blocks = append(blocks, block{Listing: highlight(b.Listing.Lang, b.Listing.Source)})
		} else {
			blocks = append(blocks, block{Prose: fitProse(b.HTML)})
		}
	}
	return blocks
}
