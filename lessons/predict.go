package lessons

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mazebook/mazebook/lessons/internal/markdown"
	"github.com/mazebook/mazebook/lessons/run"
)

// A Prediction is a question that the reader answers before seeing what a cell
// prints on its first input.
type Prediction struct {
	Line     int
	Question []Block // prose and listings
	// Choices is empty for a free answer. Otherwise exactly one is right.
	Choices []Choice
}

// A Choice is one answer to a prediction.
type Choice struct {
	HTML  string // inline, and safe to write as it is
	Right bool

	line  int
	claim string // what the cell shows if this choice is right
}

// An answerPlace is where in the output the choices differ. Both count from 1,
// and 0 means anywhere.
type answerPlace struct{ line, word int }

var answerOption = regexp.MustCompile(`^([1-9]\d{0,5})(?::([1-9]\d{0,5}))?$`)

func (r *fenceReader) setAnswer(cell *Cell, value string) {
	m := answerOption.FindStringSubmatch(value)
	if m == nil {
		r.fault(cell.Line, "bad answer %q: write LINE or LINE:WORD, each counted from 1", value)
		return
	}
	cell.answer.line, _ = strconv.Atoi(m[1])
	cell.answer.word, _ = strconv.Atoi(m[2])
}

func (r *fenceReader) addPrediction(cell *Cell, q *markdown.Quote) {
	if cell.Prediction != nil {
		r.fault(q.Line, "cell %s already has a prediction, at line %d", cell.ID, cell.Prediction.Line)
		return
	}
	if cell.Exercise != nil {
		r.fault(q.Line, "cell %s is an exercise, so it cannot have a prediction", cell.ID)
		return
	}
	d, p := r.page, &Prediction{Line: q.Line}
	cell.Prediction = p
	written := d.doc.CutChoices(q)
	right := 0
	for _, c := range written {
		p.Choices = append(p.Choices, Choice{Right: c.Checked, line: c.Line, claim: c.LastCode})
		if !c.Checked {
			continue
		}
		if right++; strings.TrimSpace(c.LastCode) == "" {
			r.fault(c.Line, "the right choice needs a `code span` with what the cell prints, so that it can be checked")
		}
	}
	if len(written) > 0 && (right != 1 || len(written) < 2) {
		r.fault(q.Line, "a prediction needs two or more choices and one marked [x]; this has %d, with %d marked", len(written), right)
	}
	d.afterLinks = append(d.afterLinks, func() {
		p.Question = d.quoteBlocks(q)
		for i, c := range written {
			p.Choices[i].HTML = d.doc.RenderChoice(c)
		}
	})
}

// checkPrediction checks that the cell's first run shows the right choice and no other.
func checkPrediction(file string, cell *Cell, results []run.Result) (faults Faults) {
	if cell.Prediction == nil || len(results) == 0 {
		return nil
	}
	shown := cell.answer.within(results[0])
	for _, c := range cell.Prediction.Choices {
		claim := answerWord.FindAllString(c.claim, -1)
		switch holds := cell.answer.finds(claim, shown); {
		case len(claim) == 0:
		case c.Right && !holds:
			faults.add(file, c.line, "the choice marked right says %q, but cell %s shows %q", c.claim, cell.ID, shorten(shown))
		case !c.Right && holds:
			faults.add(file, c.line, "the choice marked wrong says %q, and cell %s shows that too; say where to look with answer=LINE or answer=LINE:WORD", c.claim, cell.ID)
		}
	}
	return faults
}

// answerWord keeps 1 from being found in 15, -1 or 1.5, and lets it be found in [1].
var answerWord = regexp.MustCompile(`-?\pN+(?:\.\pN+)+|-?[\pL\pN_]+|\S`)

// within returns the part of a run that the choices are compared with.
func (p answerPlace) within(res run.Result) string {
	if p.line == 0 {
		shown := []string{res.Stdout, res.Stderr}
		if res.Status != run.OK {
			shown = append(shown, string(res.Status))
		}
		for _, d := range res.Diagnostics {
			shown = append(shown, d.Message)
		}
		return strings.TrimSpace(strings.Join(shown, "\n"))
	}
	lines := visibleLines(res.Stdout)
	if p.line > len(lines) {
		return ""
	}
	words := strings.Fields(lines[p.line-1])
	return strings.Join(words[min(max(p.word-1, 0), len(words)):], " ")
}

func (p answerPlace) finds(claim []string, shown string) bool {
	words := answerWord.FindAllString(shown, -1)
	for i := 0; i+len(claim) <= len(words) && (i == 0 || p.word == 0); i++ {
		if slices.Equal(words[i:i+len(claim)], claim) {
			return true
		}
	}
	return false
}
