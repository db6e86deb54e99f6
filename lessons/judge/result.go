package judge

import (
	"strings"

	"github.com/mazebook/mazebook/lessons/judge/internal/hint"
	"github.com/mazebook/mazebook/lessons/judge/internal/problem"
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
	// ProblemError says nothing of the program: see [Fault].
	ProblemError Verdict = "problem_error"
)

// A Result is what the judge found.
type Result struct {
	Verdict Verdict `json:"verdict"`
	// Complete is false if a case was skipped, or a made input left undecided.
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

	// Tried counts the inputs that the program ran on, for a problem that a request
	// brings or whose reference is a program. Note says what passing them shows.
	Tried int    `json:"tried,omitempty"`
	Note  string `json:"note,omitempty"`
	// Made is there if the program passed the cases, and inputs were made for it.
	Made  *Made  `json:"made,omitempty"`
	Fault *Fault `json:"fault,omitempty"`
}

// Made counts the inputs from a shape or a generator, up to the first failure.
type Made struct {
	Passed int `json:"passed"`
	// Unanswered counts those that the reference refused or was too slow for.
	Unanswered int `json:"unanswered"`
	// Largest is the size of the largest that passed.
	Largest int `json:"largest"`
}

// A Fault is in the problem itself, and keeps the program from being judged.
type Fault struct {
	Part    string `json:"part" ts:"shape reference generator checker"`
	Message string `json:"message"`
	// Stdin is what that part read, and Got what it printed. Want goes with Case.
	Case  string `json:"case,omitempty"`
	Stdin string `json:"stdin,omitempty"`
	Want  string `json:"want,omitempty"`
	Got   string `json:"got,omitempty"`
	// Diagnostics point into that part's source. It is never nil.
	Diagnostics []run.Diagnostic `json:"diagnostics"`
}

func faultOf(f *problem.Fault, lang string) *Fault {
	return &Fault{
		Part: f.Part, Message: f.Text.In(lang), Case: f.Pair, Stdin: clip(f.Stdin), Want: clip(f.Want), Got: clip(f.Result.Stdout),
		Diagnostics: append([]run.Diagnostic{}, f.Result.Diagnostics...),
	}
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
	// Costs has the price of each of Board's cells, and Terrain the text of those
	// that are none of the above.
	Costs   [][]int    `json:"costs,omitempty"`
	Terrain [][]string `json:"terrain,omitempty"`
	// Floors has up to eight boards, and Graph up to 40 nodes, in place of Board.
	Floors [][]string     `json:"floors,omitempty"`
	Graph  *problem.Graph `json:"graph,omitempty"`
	// Reason is what a checker printed. Want is then only one of the right answers.
	Reason string `json:"reason,omitempty"`
	// Step is where a trace on Stdin goes wrong, if the result's Hint is about that.
	Step *hint.Step `json:"step,omitempty"`
}

// Progress is one step of a submission.
type Progress struct {
	// Stage is "cases", then perhaps "made", and after a failure "search" and "hint".
	Stage string `json:"stage" ts:"cases made search hint"`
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
	c := &Counterexample{Stdin: o.Stdin, Want: o.Want, Got: clip(o.Result.Stdout), Stderr: clip(o.Result.Stderr), Reason: clip(o.Reason)}
	c.draw(o.FirstWrongPart().Draw())
	return c
}

func (c *Counterexample) draw(d problem.Drawing) {
	c.Board, c.Kind, c.Starts, c.Goals, c.Route = d.Board, d.Kind, d.Starts, d.Goals, d.Route
	c.Costs, c.Terrain, c.Floors, c.Graph = d.Costs, d.Terrain, d.Floors, d.Graph
	if len(c.Route) > maxShownRoute {
		c.Route = nil
	}
}

func clip(output string) string {
	if len(output) <= maxShownOutput {
		return output
	}
	return strings.ToValidUTF8(output[:maxShownOutput], "") + "…"
}
