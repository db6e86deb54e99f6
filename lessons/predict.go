package lessons

import (
	"strings"

	"github.com/mazebook/mazebook/lessons/internal/markdown"
	"github.com/mazebook/mazebook/lessons/internal/printed"
	"github.com/mazebook/mazebook/lessons/run"
)

// A Prediction is a question that the reader answers before seeing what a cell
// prints on its first input.
type Prediction struct {
	Question []Block // prose and listings
	// Choices is empty for a free answer. Otherwise exactly one is right.
	Choices []Choice

	line int
}

// A Choice is one answer to a prediction.
type Choice struct {
	HTML  string // inline, and safe to write as it is
	Right bool

	line  int
	claim string // what the cell shows if this choice is right
}

func (r *fenceReader) addPrediction(cell *Cell, q *markdown.Quote) {
	if cell.Prediction != nil {
		r.fault(q.Line, "cell %s already has a prediction, at line %d", cell.ID, cell.Prediction.line)
		return
	}
	if cell.Exercise != nil {
		r.fault(q.Line, "cell %s is an exercise, so it cannot have a prediction", cell.ID)
		return
	}
	d, p := r.page, &Prediction{line: q.Line}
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
	if cell.Prediction == nil || len(results) == 0 || results[0].Status != cell.Expect {
		return nil
	}
	for _, c := range cell.Prediction.Choices {
		switch holds := cell.answer.Shows(results[0], c.claim); {
		case strings.TrimSpace(c.claim) == "":
		case c.Right && !holds:
			faults.add(file, c.line, "the choice marked right says %q, but cell %s shows %q", c.claim, cell.ID, printed.Shorten(cell.answer.Text(results[0])))
		case !c.Right && holds:
			faults.add(file, c.line, "the choice marked wrong says %q, and cell %s shows that too; say where to look with answer=LINE or answer=LINE:WORD", c.claim, cell.ID)
		}
	}
	return faults
}
