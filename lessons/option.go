package lessons

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/mazebook/mazebook/lessons/run"
)

var (
	validID  = regexp.MustCompile(`^[\pL\pN][\pL\pN_-]*$`)
	statuses = []run.Status{run.OK, run.CompileError, run.Unsupported, run.RuntimeError, run.TimeLimit, run.MemoryLimit, run.OutputLimit}

	// valueOptions holds the options of a go fence that are written key=value.
	valueOptions = map[string]func(r *fenceReader, cell *Cell, value string){
		"id":      func(r *fenceReader, cell *Cell, value string) { cell.ID = r.checkID(cell, "id", value) },
		"problem": func(r *fenceReader, cell *Cell, value string) { cell.Problem = r.checkID(cell, "problem", value) },
		"uses":    (*fenceReader).setUses,
		"input":   (*fenceReader).setInputs,
		"answer":  (*fenceReader).setAnswer,
		"expect":  (*fenceReader).setExpect,
	}
)

func (r *fenceReader) applyOptions(cell *Cell, options []string) {
	seen := map[string]bool{}
	for _, option := range options {
		key, value, _ := strings.Cut(strings.ReplaceAll(option, `"`, ""), "=")
		switch apply := valueOptions[key]; {
		case option == "trace":
			cell.Trace = true
		case apply == nil:
			r.fault(cell.Line, "unknown fence option %q; the options are id=, uses=, input=, expect=, problem=, answer=, trace, solution and norun", option)
		case value == "":
			r.fault(cell.Line, "fence option %s needs a value, written %s=VALUE with no spaces", key, key)
		case seen[key]:
			r.fault(cell.Line, "fence option %s is given twice", key)
		default:
			seen[key] = true
			apply(r, cell, value)
		}
	}
}

func (r *fenceReader) checkID(cell *Cell, key, id string) string {
	if !validID.MatchString(id) {
		r.fault(cell.Line, "bad %s %q: use letters and digits, with - or _ between them", key, id)
		return ""
	}
	return id
}

// splitList splits "a,b" and drops repeats.
func splitList(list string) []string {
	var names []string
	for name := range strings.SplitSeq(list, ",") {
		if name = strings.TrimSpace(name); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func (r *fenceReader) setUses(cell *Cell, list string) {
	for _, id := range splitList(list) {
		used := r.cells[id]
		if used == nil {
			r.fault(cell.Line, "unknown id %q in uses: no earlier cell of this lesson has it", id)
			cell.broken = true
			continue
		}
		cell.Uses = append(append(cell.Uses, used.Uses...), used)
		cell.broken = cell.broken || used.broken
	}
	slices.SortFunc(cell.Uses, func(a, b *Cell) int { return cmp.Compare(a.Line, b.Line) })
	cell.Uses = slices.Compact(cell.Uses)
}

func (r *fenceReader) setInputs(cell *Cell, list string) {
	for _, name := range splitList(list) {
		text, ok := r.samples[name]
		if !ok {
			r.fault(cell.Line, "unknown sample %q; %s", name, r.sampleAdvice(name))
			cell.broken = true
			continue
		}
		cell.Inputs = append(cell.Inputs, Input{name, text})
	}
}

func (r *fenceReader) sampleAdvice(name string) string {
	var near []string
	for _, s := range r.Samples {
		if path.Dir(s.Name) == path.Dir(name) || path.Base(s.Name) == name {
			near = append(near, s.Name)
		}
	}
	if len(near) == 0 {
		return "GROUP/NAME stands for problems/GROUP/NAME.in or samples/GROUP/NAME.in"
	}
	return "try " + shorten(strings.Join(near, ", "))
}

func (r *fenceReader) setExpect(cell *Cell, status string) {
	if !slices.Contains(statuses, run.Status(status)) {
		r.fault(cell.Line, "unknown status %q in expect; the statuses are %v", status, statuses)
		cell.broken = true
		return
	}
	cell.Expect = run.Status(status)
}
