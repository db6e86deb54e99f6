package lower

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/mazebook/mazebook/lessons/run/internal/ir"
)

// yaegi's closures share variables that they should not, lose writes, and take
// five times the stack of a function. So a func value is a *Closure, with
// the number of a top-level function and what that captured, and calling one
// compares its number with those of the same signature.

type closureTable struct {
	// candidates maps a signature to the functions used as values.
	candidates typeutil.Map
	// compiled holds the signatures of func values that the library hands out.
	compiled typeutil.Map
	// dispatchers maps a signature with many candidates to the function that chooses.
	dispatchers typeutil.Map
}

// slots returns the fields that hold fn's captures. Functions share them by type.
func (f *function) slots(fn *ssa.Function) []string {
	var taken []int
	var fields []string
	for _, capture := range fn.FreeVars {
		slot := -1
		for i, t := range f.out.ClosureSlots {
			if !slices.Contains(taken, i) && f.typeOf(t) == f.typeOf(capture.Type()) {
				slot = i
				break
			}
		}
		if slot < 0 {
			slot = len(f.out.ClosureSlots)
			f.out.ClosureSlots = append(f.out.ClosureSlots, ir.Concrete(capture.Type()))
		}
		taken, fields = append(taken, slot), append(fields, fmt.Sprint("F", slot))
	}
	return fields
}

func (f *function) bindCaptures() {
	if len(f.ssa.FreeVars) > 0 {
		f.params = append(f.params, "closure *Closure")
	}
	for i, field := range f.slots(f.ssa) {
		capture := f.ssa.FreeVars[i]
		f.names[capture] = expr{f.variable(capture.Type()), variableForm}
		f.emit("%s = closure.%s", f.names[capture], field)
	}
}

func (f *function) code(fn *ssa.Function) int {
	known, _ := f.candidates.At(fn.Signature).([]*ssa.Function)
	if !slices.Contains(known, fn) {
		f.candidates.Set(fn.Signature, append(known, fn))
	}
	return f.functionID(fn)
}

func (f *function) functionValue(fn *ssa.Function) expr {
	return expr{f.addImport(&Import{Op: OpFunction, Number: f.code(fn)}), constantForm}
}

func (f *function) makeClosure(v *ssa.MakeClosure) expr {
	fn := v.Fn.(*ssa.Function)
	closure := f.hold(expr{"new(Closure)", primaryForm}, v.Type())
	f.emit("%s.Code = %d", closure, f.code(fn))
	for i, field := range f.slots(fn) {
		f.emit("%s.%s = %s", closure, field, f.value(v.Bindings[i]))
	}
	return closure
}

func (f *function) callClosure(call *ssa.CallCommon, bindResults func() []string) {
	closure, args := f.unfolded(call.Value), f.args(call.Args)
	closure = f.inVariable(closure, call.Value.Type())
	passed, results, signature := f.passed(args), bindResults(), call.Signature()
	if f.Checked {
		f.fault(closure.text+" == nil", "nil pointer")
	}
	code, pos := f.hold(expr{closure.text + ".Code", primaryForm}, intType), f.pos
	f.lines = append(f.lines, line{late: func() string {
		var choices []choice
		known, _ := f.candidates.At(signature).([]*ssa.Function)
		if f.compiled.At(signature) != nil || len(known) == 0 {
			f.pos = pos
			imp := f.mayPanic(&Import{Op: OpCallClosure, Results: ir.TupleTypes(signature.Results())})
			call := f.hostCall(imp, append([]arg{{closure, signature}}, args...))
			imp.Function = "" // afterCall adds the frame
			choices = append(choices, choice{HostCode, assignment(results, call)})
		}
		if len(known) > fewCandidates {
			if slices.Contains(known, f.ssa) { // so that recursion takes no more stack
				choices = append(choices, choice{f.ids[f.ssa], f.callCandidate(results, f.ssa, closure.text, passed)})
			}
			call := f.callNamed(results, f.dispatcher(signature, known), append([]string{closure.text}, passed...))
			return choose(code, append(choices, choice{statement: call}))
		}
		for _, fn := range known {
			choices = append(choices, choice{f.ids[fn], f.callCandidate(results, fn, closure.text, passed)})
		}
		return choose(code, choices)
	}})
}

// Past this many, listing them at every call would cost more than one more call.
const fewCandidates = 8

func (l *lowerer) callCandidate(results []string, fn *ssa.Function, closure string, args []string) string {
	if len(fn.FreeVars) > 0 {
		args = append([]string{closure}, args...)
	}
	return l.callText(results, l.ids[fn], args)
}

// dispatcher returns a function that takes a closure and its arguments, and calls it.
func (l *lowerer) dispatcher(signature *types.Signature, known []*ssa.Function) string {
	if name, ok := l.dispatchers.At(signature).(string); ok {
		return name
	}
	name := fmt.Sprint("call", l.dispatchers.Len())
	l.dispatchers.Set(signature, name)
	params := []string{"closure *Closure"}
	if l.Checked {
		params = []string{"g *Goroutine", params[0]}
	}
	var args, results, resultTypes []string
	for i, t := range ir.TupleTypes(signature.Params()) {
		if isPassedByPointer(t) {
			t = types.NewPointer(t)
		}
		args = append(args, fmt.Sprint("a", i))
		params = append(params, args[i]+" "+l.typeName(t, token.NoPos))
	}
	body := "var code int; var is bool; code = closure.Code\n"
	for i, t := range ir.TupleTypes(signature.Results()) {
		results, resultTypes = append(results, fmt.Sprint("r", i)), append(resultTypes, l.typeName(t, token.NoPos))
		body += fmt.Sprintf("var r%d %s\n", i, resultTypes[i])
	}
	// A long list goes on in further functions, since each call allocates for all of one.
	byID := slices.SortedFunc(slices.Values(known), func(a, b *ssa.Function) int { return l.ids[a] - l.ids[b] })
	var write func(name string, part []*ssa.Function)
	write = func(name string, part []*ssa.Function) {
		text, i := body, 0
		for group := range slices.Chunk(part, (len(part)+15)/16) {
			call := l.callCandidate(results, group[0], "closure", args)
			if i++; len(group) > 1 {
				inner := fmt.Sprint(name, "_", i)
				write(inner, group)
				call = l.callNamed(results, inner, append([]string{"closure"}, args...))
			}
			text += fmt.Sprintf("is = code <= %d; if is { %s; return %s }\n", l.ids[group[len(group)-1]], call, strings.Join(results, ", "))
		}
		fmt.Fprintf(&l.prelude, "func %s(%s) (%s) {\n%sreturn %s\n}\n",
			name, strings.Join(params, ", "), strings.Join(resultTypes, ", "), text, strings.Join(results, ", "))
	}
	write(name, byID)
	return name
}

// A choice is the statement to run for one number.
type choice struct {
	number    int
	statement string
}

// choose takes the last choice when no other matches.
func choose(number expr, choices []choice) string {
	last := len(choices) - 1
	if last == 0 {
		return choices[0].statement
	}
	var text strings.Builder
	for _, c := range choices[:last] {
		fmt.Fprintf(&text, "if %s == %d { %s } else ", number, c.number, c.statement)
	}
	return text.String() + "{ " + choices[last].statement + " }"
}

// noteCompiledFuncs records the func values that arrive from the library in t.
func (f *function) noteCompiledFuncs(list []types.Type) {
	for _, t := range list {
		if signature, ok := t.Underlying().(*types.Signature); ok {
			f.compiled.Set(signature, true)
		}
	}
}
