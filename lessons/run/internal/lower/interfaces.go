package lower

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/mazebook/mazebook/lessons/run/internal/ir"
)

// In yaegi an interface aliases its value and forgets its type. So the host
// boxes values along with the reader's type, methods are plain functions, and
// calling one through an interface compares the type's number.

type methodTable struct {
	numbers typeutil.Map
	// invoked lists the interfaces and methods that the program calls.
	invoked []invocation
}

type invocation struct {
	iface  *types.Interface
	method *types.Func
}

// hostMethods are those that the library may call. fmt looks for the first
// four by itself, so their signatures must be checked here.
var hostMethods = [][2]string{
	{"String", "func() string"}, {"Error", "func() string"}, {"GoString", "func() string"}, {"Format", "func(fmt.State, int32)"},
	{"Len"}, {"Less"}, {"Swap"}, {"Push"}, {"Pop"}, {"Read"}, {"Write"}, {"Lock"}, {"Unlock"}, {"Int63"}, {"Seed"},
}

// makeDynamic numbers t and whatever fmt could reach from it.
func (f *function) makeDynamic(t types.Type) {
	if f.numbers.At(t) != nil {
		return
	}
	f.numbers.Set(t, len(f.out.Dynamic))
	dynamic := Dynamic{t, map[string]int{}}
	f.out.Dynamic = append(f.out.Dynamic, dynamic)
	if isCompiled(t) || types.IsInterface(t) {
		return
	}
	if methods := f.Main.Prog.MethodSets.MethodSet(t); methods.Len() > 0 {
		for _, wanted := range hostMethods {
			if found := methods.Lookup(nil, wanted[0]); found != nil && (wanted[1] == "" || wanted[1] == ir.TypeString(found.Type())) {
				dynamic.Methods[wanted[0]] = f.functionID(f.Main.Prog.MethodValue(found))
			}
		}
	}
	switch u := t.Underlying().(type) {
	case *types.Struct:
		for field := range u.Fields() {
			f.makeDynamic(field.Type())
		}
	case *types.Map:
		f.makeDynamic(u.Key())
		f.makeDynamic(u.Elem())
	case interface{ Elem() types.Type }:
		f.makeDynamic(u.Elem())
	}
}

// isCompiled reports whether the methods of t are compiled code.
func isCompiled(t types.Type) bool {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok && ir.IsKind[*types.Struct](pointer.Elem()) {
		t = pointer.Elem()
	}
	object := ir.LibraryType(t)
	return object != nil && types.Identical(object.Type(), t)
}

func (f *function) box(v *ssa.MakeInterface) expr {
	value := f.arg(v.X)
	f.makeDynamic(value.typ)
	return f.hostValue(&Import{Op: OpBox, Results: []types.Type{ir.Any}}, value)
}

func (f *function) typeAssert(v *ssa.TypeAssert) {
	value := f.arg(v.X)
	imp := &Import{Op: OpAssert, Type: v.AssertedType, Results: ir.TupleTypes(v.Type()), Guarded: f.Checked && !v.CommaOk}
	f.host(imp, f.bind(v), value)
}

// implementations returns the numbers of the types that a call may reach, and their methods.
func (l *lowerer) implementations(call invocation) (numbers []int, methods []*ssa.Function) {
	for number, dynamic := range l.out.Dynamic {
		if t := dynamic.Type; !types.IsInterface(t) && types.Implements(t, call.iface) && !isCompiled(t) {
			numbers = append(numbers, number)
			methods = append(methods, l.Main.Prog.LookupMethod(t, call.method.Pkg(), call.method.Name()))
		}
	}
	return numbers, methods
}

// connectMethods queues every method that a call through an interface can reach.
func (l *lowerer) connectMethods() {
	for _, call := range l.invoked {
		_, methods := l.implementations(call)
		for _, method := range methods {
			l.functionID(method)
		}
	}
}

func (f *function) invoke(call *ssa.CallCommon, bindResults func() []string) {
	target := invocation{call.Value.Type().Underlying().(*types.Interface), call.Method}
	if !slices.Contains(f.invoked, target) {
		f.invoked = append(f.invoked, target)
	}
	receiver, args := arg{f.simple(call.Value), ir.Any}, f.args(call.Args)
	passed, results := f.passed(args), bindResults()
	number := f.hostValue(&Import{Op: OpTypeNumber, Results: []types.Type{intType}}, receiver)
	imp := f.mayPanic(&Import{Op: OpCallMethod, Object: call.Method, Results: ir.TupleTypes(call.Signature().Results())})
	compiled := assignment(results, f.hostCall(imp, append([]arg{receiver}, args...)))
	imp.Function = "" // afterCall adds the frame
	f.lines = append(f.lines, line{late: func() string {
		var choices []choice
		numbers, methods := f.implementations(target)
		for i, number := range numbers {
			t, self := f.out.Dynamic[number].Type, "self"
			if isPassedByPointer(t) {
				self = "&self"
			}
			unbox := f.hostCall(&Import{Op: OpAssert, Type: t, Results: []types.Type{t}}, []arg{receiver})
			method := f.callText(results, f.ids[methods[i]], append([]string{self}, passed...))
			choices = append(choices, choice{number, "self := " + unbox + "; " + method})
		}
		return choose(number, append(choices, choice{-1, compiled}))
	}})
}
