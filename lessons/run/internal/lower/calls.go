package lower

import (
	"cmp"
	"fmt"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/mazebook/mazebook/lessons/run/internal/ir"
)

// In yaegi a callee writes straight into its caller's destination, so a call is
// always a statement of its own whose results land in temporaries.

// An arg is an expression with its type.
type arg struct {
	expr
	typ types.Type
}

func (f *function) arg(v ssa.Value) arg { return arg{f.value(v), ir.Concrete(v.Type())} }

func (f *function) args(values []ssa.Value) []arg {
	args := make([]arg, len(values))
	for i, v := range values {
		args[i] = f.arg(v)
	}
	return args
}

// isPassedByPointer is true of floats, since yaegi passes -0 as 0.
func isPassedByPointer(t types.Type) bool {
	return ir.Holds(t, func(part types.Type) bool { return ir.IsBasic(part, types.IsFloat|types.IsComplex) })
}

func (f *function) declareParam(t types.Type) expr {
	name := f.newName()
	if isPassedByPointer(t) {
		f.params = append(f.params, name+" *"+f.typeOf(t))
		value := f.variable(t)
		f.emit("%s = *%s", value, name)
		name = value
	} else {
		f.params = append(f.params, name+" "+f.typeOf(t))
	}
	return expr{name, variableForm}
}

// passed returns the arguments as a lowered function takes them.
func (f *function) passed(args []arg) []string {
	var texts []string
	for _, a := range args {
		if isPassedByPointer(a.typ) {
			texts = append(texts, "&"+f.hold(a.expr, a.typ).text)
		} else {
			texts = append(texts, a.text)
		}
	}
	return texts
}

func (l *lowerer) callText(results []string, id int, args []string) string {
	return l.callNamed(results, FunctionName(id), args)
}

func (l *lowerer) callNamed(results []string, name string, args []string) string {
	if l.Checked {
		args = append([]string{"g"}, args...)
	}
	return assignment(results, fmt.Sprintf("%s(%s)", name, strings.Join(args, ", ")))
}

func assignment(results []string, call string) string {
	if len(results) == 0 {
		return call
	}
	return strings.Join(results, ", ") + " = " + call
}

func (f *function) callInstruction(call *ssa.Call) {
	if ir.IsPure(call) {
		f.compute(call)
		return
	}
	defer f.countIfRecursive(call)()
	f.call(call.Common(), call)
}

// call lowers any call. The result is nil where it is thrown away.
func (f *function) call(call *ssa.CallCommon, result *ssa.Call) {
	pos := f.pos
	// results comes once the arguments are written and before the call is.
	results := func() []string {
		f.beforeCall()
		f.pos = pos
		if result == nil {
			return nil
		}
		return f.bind(result)
	}
	switch callee := call.Value.(type) {
	case *ssa.Builtin:
		f.builtin(callee.Name(), call.Args, result, results)
		return
	case *ssa.Function:
		if !ir.HasBody(callee) {
			f.callLibrary(callee, call.Args, result, results)
			return
		}
		args := f.passed(f.args(call.Args))
		f.emit("%s", f.callText(results(), f.functionID(callee), args))
	default:
		if call.IsInvoke() {
			f.invoke(call, results)
		} else {
			f.callClosure(call, results)
		}
	}
	f.afterCall()
	f.trace.returned(call.Signature())
}

// hostCall returns a call of a new import.
func (f *function) hostCall(imp *Import, args []arg) string {
	var texts []string
	if imp.Guarded {
		texts = []string{"g"}
	}
	for _, a := range args {
		imp.Params, texts = append(imp.Params, ir.Concrete(a.typ)), append(texts, a.text)
	}
	if imp.Pos = f.readerPos(); imp.Pos.IsValid() && !f.isThunk {
		imp.Function = displayName(f.ssa)
	}
	return fmt.Sprintf("%s(%s)", f.addImport(imp), strings.Join(texts, ", "))
}

func (f *function) host(imp *Import, results []string, args ...arg) {
	f.emit("%s", assignment(results, f.hostCall(imp, args)))
	if imp.Guarded {
		f.emit("if g.Unwinding { %s }", f.goTo(unwindLabel))
	}
}

func (f *function) hostValue(imp *Import, args ...arg) expr {
	result := f.temp(imp.Results[0])
	f.host(imp, []string{result}, args...)
	return expr{result, variableForm}
}

// mayRecurse reports whether the function can be on the stack twice.
func (f *function) mayRecurse() bool {
	if f.recursive == nil {
		f.recursive = new(f.ssa != f.Main.Func("main") && ir.Reaches(f.ssa, f.ssa, func(caller *ssa.Function) (callees []*ssa.Function) {
			for _, block := range caller.Blocks {
				for _, instr := range block.Instrs {
					if call, ok := instr.(*ssa.Call); ok && ir.BuiltinName(call) == "" {
						callees = append(callees, cmp.Or(call.Call.StaticCallee(), f.ssa)) // an unknown callee may be this one
					}
				}
			}
			return callees
		}))
	}
	return *f.recursive
}
