package judge

import (
	"strings"

	"github.com/mazebook/mazebook/lessons/judge/internal/trial"
	"github.com/mazebook/mazebook/lessons/run"
)

// A Verdict is the judge's word on a program, or on one case.
type Verdict string

const (
	Accepted     Verdict = trial.Accepted
	WrongAnswer  Verdict = trial.WrongAnswer
	CompileError         = Verdict(run.CompileError)
	Unsupported          = Verdict(run.Unsupported)
	RuntimeError         = Verdict(run.RuntimeError)
	TimeLimit            = Verdict(run.TimeLimit)
	MemoryLimit          = Verdict(run.MemoryLimit)
	OutputLimit          = Verdict(run.OutputLimit)
	// Skipped is for a case that only a faster engine could decide.
	Skipped Verdict = trial.Skipped
)

// A Result is what the judge found.
type Result struct {
	Verdict Verdict `json:"verdict"`
	// Complete is false if a case was skipped.
	Complete bool       `json:"complete"`
	Engine   run.Engine `json:"engine"`
	// Total is how many cases the problem has.
	Total int `json:"total"`
	// Cases ends with the first that failed. It is never nil.
	Cases []Case `json:"cases"`
	// Diagnostics are those of the failing run that is shown. It is never nil.
	Diagnostics []run.Diagnostic `json:"diagnostics"`
	// Counterexample is there for every program that started and failed.
	Counterexample *Counterexample `json:"counterexample,omitempty"`
	// Hint names the likely mistake, if the program's answers point to one.
	Hint string `json:"hint,omitempty"`
}

// A Case is the verdict on one of a problem's fixed inputs.
type Case struct {
	Name    string  `json:"name"`
	Verdict Verdict `json:"verdict"`
	Millis  float64 `json:"millis"`
}

// A Counterexample is a valid input on which the program earns its verdict.
type Counterexample struct {
	Stdin string `json:"stdin"`
	Want  string `json:"want"`
	// Got and Stderr are what the program printed, up to 64 KiB each.
	Got    string `json:"got"`
	Stderr string `json:"stderr,omitempty"`
	// Case names the failed case, if nothing smaller was found.
	Case string `json:"case,omitempty"`
	// Board draws an input of up to 100x100 cells, a string for each row: '#' is a
	// wall or water, '.' floor or land, '0' a start or source, '1' an exit, and
	// letters are keys and doors. Of several cases it is the first wrong one.
	Board []string `json:"board,omitempty"`
	// Kind, Starts and Goals go with Board, and are as in [run.Search].
	Kind   string   `json:"kind,omitempty"`
	Starts [][2]int `json:"starts,omitempty"`
	Goals  [][2]int `json:"goals,omitempty"`
	// Route is one shortest route as (row, column), both ends included, if there
	// is one of up to 10,000 steps. On a number line the row is 0.
	Route [][2]int `json:"route,omitempty"`
}

// Progress is one step of a submission.
type Progress struct {
	// Stage is "cases", then after a failure "search" and "hint".
	Stage string `json:"stage" ts:"cases search hint"`
	// Done counts the stage's runs so far. Total is 0 if it is not known.
	Done  int `json:"done"`
	Total int `json:"total"`
	// Case is the case just decided, in the first stage.
	Case *Case `json:"case,omitempty"`
}

const (
	maxShownOutput = 64 << 10
	maxShownRoute  = 10_000
)

func counterexampleOf(o trial.Outcome) *Counterexample {
	c := &Counterexample{Stdin: o.Stdin, Want: o.Want, Got: clip(o.Result.Stdout), Stderr: clip(o.Result.Stderr)}
	d := o.FirstWrongPart().Draw()
	c.Board, c.Kind, c.Starts, c.Goals, c.Route = d.Board, d.Kind, d.Starts, d.Goals, d.Route
	if len(c.Route) > maxShownRoute {
		c.Route = nil
	}
	return c
}

func clip(output string) string {
	if len(output) <= maxShownOutput {
		return output
	}
	return strings.ToValidUTF8(output[:maxShownOutput], "") + "…"
}
