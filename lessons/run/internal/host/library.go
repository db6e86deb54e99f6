package host

import (
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/mazebook/mazebook/lessons/run/internal/ir"
	"github.com/mazebook/mazebook/lessons/run/internal/library"
	"github.com/mazebook/mazebook/lessons/run/internal/lower"
)

// symbol returns a library function, with any receiver as its first parameter,
// or a pointer to a library variable.
func (m *Machine) symbol(object types.Object) reflect.Value {
	if object.Pkg().Path() == library.Harness {
		return reflect.ValueOf(m.harnessFunction(object.Name()))
	}
	if replacement := m.replacement(fullName(object)); replacement != nil {
		return reflect.ValueOf(replacement)
	}
	if function, ok := object.(*types.Func); ok && function.Signature().Recv() != nil {
		receiver := function.Signature().Recv().Type()
		var owner reflect.Type
		if pointer, ok := receiver.(*types.Pointer); ok {
			owner = reflect.PointerTo(libraryType(ir.LibraryType(pointer.Elem())))
		} else {
			owner = libraryType(ir.LibraryType(receiver))
		}
		method, _ := owner.MethodByName(object.Name())
		return method.Func
	}
	return library.Symbol(object.Pkg().Path(), object.Name())
}

func fullName(object types.Object) string {
	if function, ok := object.(*types.Func); ok {
		return function.FullName()
	}
	return object.Pkg().Path() + "." + object.Name()
}

var (
	blockingCalls = []string{"(*sync.Mutex).Lock", "(*sync.RWMutex).Lock", "(*sync.RWMutex).RLock", "(*sync.WaitGroup).Wait", "(*sync.Cond).Wait"}
	timerCalls    = strings.Fields("time.After time.AfterFunc time.Tick time.NewTicker time.NewTimer")
)

func (m *Machine) callLibrary(imp *lower.Import) operation {
	name, function := fullName(imp.Object), m.symbol(imp.Object)
	signature, results, observe := function.Type(), m.eraseAll(imp.Results), m.observer(imp, name)
	m.hasTimers = m.hasTimers || slices.Contains(timerCalls, name)

	converters := make([]func(args []reflect.Value) reflect.Value, len(imp.Params)+len(imp.Call.Static))
	next := 0
	for i := range converters {
		to := signature.In(min(i, signature.NumIn()-1))
		if imp.Call.Spread && i >= signature.NumIn()-1 {
			to = to.Elem()
		}
		if static, ok := imp.Call.Static[i]; ok && to.Kind() == reflect.Func {
			value := m.symbol(static)
			converters[i] = func([]reflect.Value) reflect.Value { return value }
			continue
		}
		converters[i] = m.argument(next, imp.Params[next], to)
		next++
	}
	call := function.Call
	if signature.IsVariadic() && !imp.Call.Spread {
		call = function.CallSlice
	}
	do := func(_ *Goroutine, args []reflect.Value) []reflect.Value {
		in := make([]reflect.Value, len(converters))
		for i, convert := range converters {
			in[i] = convert(args)
		}
		out := call(in)
		if observe != nil {
			observe(in, out)
		}
		return m.resultsToProgram(out, results)
	}
	if slices.Contains(blockingCalls, name) {
		return m.waiting(imp, do)
	}
	return do
}

func (m *Machine) argument(index int, from types.Type, to reflect.Type) func([]reflect.Value) reflect.Value {
	if to.Kind() == reflect.Interface {
		t := m.dynamic(from)
		return func(args []reflect.Value) reflect.Value { return adapt(t.box(args[index]), to) }
	}
	return func(args []reflect.Value) reflect.Value { return m.toHost(args[index], to) }
}

func (m *Machine) resultsToProgram(out []reflect.Value, to []reflect.Type) []reflect.Value {
	for i := range out {
		out[i] = m.toProgram(out[i], to[i])
	}
	return out
}

// callCompiled calls a function that is only known at run time.
func (m *Machine) callCompiled(function reflect.Value, args []reflect.Value, results []reflect.Type) []reflect.Value {
	in := make([]reflect.Value, len(args))
	for i, arg := range args {
		in[i] = m.toHost(arg, function.Type().In(i))
	}
	if function.Type().IsVariadic() {
		return m.resultsToProgram(function.CallSlice(in), results)
	}
	return m.resultsToProgram(function.Call(in), results)
}

func (m *Machine) callMethod(imp *lower.Import) operation {
	results := m.eraseAll(imp.Results)
	return func(_ *Goroutine, args []reflect.Value) []reflect.Value {
		receiver := contents(args[0])
		if receiver == nil {
			panic(nilPointer)
		}
		return m.callCompiled(reflect.ValueOf(receiver).MethodByName(imp.Object.Name()), args[1:], results)
	}
}

func (m *Machine) callCompiledClosure(imp *lower.Import) operation {
	results := m.eraseAll(imp.Results)
	return func(_ *Goroutine, args []reflect.Value) []reflect.Value {
		return m.callCompiled(reflect.ValueOf(contents(args[0].Elem().Field(1))), args[1:], results)
	}
}

func (m *Machine) field(imp *lower.Import) operation {
	owner, index := m.erase(imp.Params[0]), imp.Number
	if owner.Kind() == reflect.Pointer {
		owner = owner.Elem()
	}
	if imp.Object != nil {
		field, _ := owner.FieldByName(imp.Object.Name())
		index = field.Index[0]
	}
	if imp.Op == lower.OpSetField {
		return func(_ *Goroutine, args []reflect.Value) []reflect.Value {
			field := args[0].Elem().Field(index)
			field.Set(m.toHost(args[1], field.Type()))
			return nil
		}
	}
	result := m.erase(imp.Results[0])
	if imp.Op == lower.OpGetField {
		return single(func(args []reflect.Value) reflect.Value {
			return m.toProgram(reflect.Indirect(args[0]).Field(index), result)
		})
	}
	if !sameLayout(owner.Field(index).Type, result.Elem()) {
		panic(refusal(lower.CopyFirst, "the address of this library field cannot be taken"))
	}
	return single(func(args []reflect.Value) reflect.Value {
		return reflect.NewAt(result.Elem(), args[0].Elem().Field(index).Addr().UnsafePointer())
	})
}
