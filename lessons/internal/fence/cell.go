package fence

import (
	"go/token"
	"regexp"
	"slices"
	"strconv"

	"github.com/mazebook/mazebook/lessons/internal/printed"
	"github.com/mazebook/mazebook/lessons/run"
)

// Cell holds the options of a go fence. One that is missing or bad is zero.
type Cell struct {
	ID, Problem, Shape string
	Uses, Inputs       []string // without repeats
	Call, Show         string
	Trace, Above       bool
	Answer             printed.Place
	// Expect is run.OK unless another is given, and empty if that one is unknown.
	Expect run.Status
}

var (
	validID     = regexp.MustCompile(`^[\pL\pN][\pL\pN_-]*$`)
	validAnswer = regexp.MustCompile(`^([1-9]\d{0,5})(?::([1-9]\d{0,5}))?$`)
	statuses    = []run.Status{run.OK, run.CompileError, run.Unsupported, run.RuntimeError, run.TimeLimit, run.MemoryLimit, run.OutputLimit}
)

// ReadCell reads the options of a go fence that is neither a listing nor a solution.
func ReadCell(options []string) (c Cell, faults []string) {
	c.Expect = run.OK
	r := &reader{kind: "fence", choices: "id=, uses=, input=, expect=, problem=, shape=, answer=, call=, show=, above, trace, solution and norun"}
	r.flags = map[string]*bool{"trace": &c.Trace, "above": &c.Above}
	r.values = map[string]func(string){
		"id":      func(value string) { c.ID = r.id("id", value) },
		"problem": func(value string) { c.Problem = r.id("problem", value) },
		"shape":   func(value string) { c.Shape = r.id("shape", value) },
		"uses":    func(value string) { c.Uses = distinct(list(value)) },
		"input":   func(value string) { c.Inputs = distinct(list(value)) },
		"answer":  func(value string) { c.Answer = r.place(value) },
		"expect":  func(value string) { c.Expect = r.status(value) },
		"call": func(value string) {
			if c.Call = value; !token.IsIdentifier(value) || value == "main" {
				c.Call = ""
				r.fault("bad call %q: name a function other than main", value)
			}
		},
		"show": func(value string) {
			if c.Show = value; value != "table" && value != "chart" {
				c.Show = ""
				r.fault("bad show %q: write table or chart", value)
			}
		},
	}
	r.read(options)
	if c.Above && c.Uses != nil {
		r.fault("fence option above cannot go with uses=")
	}
	return c, r.faults
}

// IsID reports whether a fence can give name as a cell's or a problem's id.
func IsID(name string) bool { return validID.MatchString(name) }

func (r *reader) id(key, value string) string {
	if !IsID(value) {
		r.fault("bad %s %q: use letters and digits, with - or _ between them", key, value)
		return ""
	}
	return value
}

func (r *reader) place(value string) (p printed.Place) {
	m := validAnswer.FindStringSubmatch(value)
	if m == nil {
		r.fault("bad answer %q: write LINE or LINE:WORD, each counted from 1", value)
		return p
	}
	p.Line, _ = strconv.Atoi(m[1])
	p.Word, _ = strconv.Atoi(m[2])
	return p
}

func (r *reader) status(value string) run.Status {
	if !slices.Contains(statuses, run.Status(value)) {
		r.fault("unknown status %q in expect; the statuses are %v", value, statuses)
		return ""
	}
	return run.Status(value)
}

func distinct(names []string) (kept []string) {
	for _, name := range names {
		if !slices.Contains(kept, name) {
			kept = append(kept, name)
		}
	}
	return kept
}
