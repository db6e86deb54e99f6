package run

import (
	"context"
	"encoding/json"

	"github.com/mazebook/mazebook/lessons/run/internal/check"
	"github.com/mazebook/mazebook/lessons/run/internal/sandbox"
)

// A Draft is a cell as it is being typed. Its fields are those of a [Request].
type Draft struct {
	Source string `json:"source"`
	Uses   []Cell `json:"uses,omitempty"`
	Above  []Cell `json:"above,omitzero"`
	Call   string `json:"call,omitempty"`
	Lang   string `json:"lang,omitempty"`
	// Line and Column are the cursor's, for completion. They count as a Diagnostic's do.
	Line   int `json:"line,omitempty"`
	Column int `json:"column,omitempty"`
}

type (
	// A Checked has what a run of a draft would say before it starts.
	Checked struct {
		// Diagnostics is never nil.
		Diagnostics []Diagnostic `json:"diagnostics"`
	}
	// Completions has the names that fit at a cursor, the nearest first.
	Completions struct {
		// Items is never nil.
		Items []Completion `json:"items"`
	}
	// A Completion has a Label, a Kind and a Detail, which is its type or signature.
	Completion = check.Completion
)

func (d Draft) job(t task, limits Limits) (job, error) {
	j := job{Request{Source: d.Source, Uses: d.Uses, Above: d.Above, Call: d.Call, Lang: d.Lang}, t, d.Line, d.Column}
	if t == completeTask && (d.Line < 1 || d.Column < 1) {
		return j, invalid(`"line" and "column" must be given, and count from 1`)
	}
	return j, j.validate(limits)
}

// assist does a checkTask or a completeTask in this process.
func (j job) assist() any {
	if j.task == completeTask {
		return Completions{check.Complete(j.input(), j.line, j.column)}
	}
	_, faults := check.Assemble(j.input())
	return Checked{diagnosticsOf(faults, j.Lang)}
}

// Check finds a draft's compile errors, and runs nothing. Its errors are those of [Runner.Run].
func (r *Runner) Check(ctx context.Context, d Draft) (checked Checked, err error) {
	checked.Diagnostics, err = r.assist(ctx, d, checkTask, &checked)
	return checked, err
}

// Complete returns the names that start with the word before a draft's cursor.
func (r *Runner) Complete(ctx context.Context, d Draft) (Completions, error) {
	completions := Completions{[]Completion{}}
	_, err := r.assist(ctx, d, completeTask, &completions)
	return completions, err
}

// assist uses a worker, since a hostile source can make a check run very long.
// It then returns the diagnostic of the limit, and otherwise those in the answer.
func (r *Runner) assist(ctx context.Context, d Draft, t task, answer any) ([]Diagnostic, error) {
	j, err := d.job(t, r.limits)
	if err != nil {
		return nil, err
	}
	process, err := r.pool.Run(ctx, sandbox.Job{Data: j.encode()})
	if err != nil {
		return nil, err
	}
	result, err := r.limits.resultOf(process, d.Lang)
	if err == nil && process.Status == sandbox.Finished {
		err = json.Unmarshal(process.Answer, answer)
	}
	return result.Diagnostics, err
}
