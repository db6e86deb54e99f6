package host

import (
	"reflect"

	"github.com/mazebook/mazebook/lessons/run/internal/lower"
)

// sameLayout reports whether two types differ only in names and directions.
func sameLayout(a, b reflect.Type) bool {
	switch {
	case a == b:
		return true
	case a.Kind() != b.Kind():
		return false
	}
	switch a.Kind() {
	case reflect.Array:
		return a.Len() == b.Len() && sameLayout(a.Elem(), b.Elem())
	case reflect.Pointer, reflect.Slice, reflect.Chan:
		return sameLayout(a.Elem(), b.Elem())
	}
	return a.Kind() <= reflect.Complex128 || a.Kind() == reflect.String
}

// cast gives v another type of the same layout.
func cast(v reflect.Value, to reflect.Type) reflect.Value {
	if v.Type() == to {
		return v
	}
	return reflect.NewAt(to, clone(v).Addr().UnsafePointer()).Elem()
}

const cannotConvert = "the interpreter cannot pass a %s to or from the library"

// toHost converts a program's value for compiled code.
func (m *Machine) toHost(v reflect.Value, to reflect.Type) reflect.Value {
	switch from := v.Type(); {
	case sameLayout(from, to):
		return cast(v, to)
	case from == interfaceType:
		return adapt(contents(v), to)
	case to.Kind() == reflect.Func:
		return m.callback(v, to)
	case to.Kind() == reflect.Slice:
		return mapSlice(v, to, func(item reflect.Value) reflect.Value { return m.toHost(item, to.Elem()) })
	}
	panic(refusal(lower.UseGo, cannotConvert, to))
}

// toProgram converts compiled code's value to an erased type.
func (m *Machine) toProgram(v reflect.Value, to reflect.Type) reflect.Value {
	switch {
	case sameLayout(v.Type(), to):
		return cast(v, to)
	case to == interfaceType:
		return reflect.ValueOf(Interface{unadapt(v.Interface())})
	case v.Kind() == reflect.Func && v.IsNil():
		return reflect.Zero(to)
	case v.Kind() == reflect.Func:
		closure := m.newClosure(lower.HostCode)
		closure.Elem().Field(1).Set(reflect.ValueOf(Interface{v.Interface()}))
		return closure
	case v.Kind() == reflect.Slice:
		return mapSlice(v, to, func(item reflect.Value) reflect.Value { return m.toProgram(item, to.Elem()) })
	}
	panic(refusal(lower.UseGo, cannotConvert, v.Type()))
}

func mapSlice(v reflect.Value, to reflect.Type, convert func(reflect.Value) reflect.Value) reflect.Value {
	if v.IsNil() {
		return reflect.Zero(to)
	}
	converted := reflect.MakeSlice(to, v.Len(), v.Len())
	for i := range v.Len() {
		converted.Index(i).Set(convert(v.Index(i)))
	}
	return converted
}

func (m *Machine) newClosure(code int) reflect.Value {
	closure := reflect.New(m.erase(anyFunc).Elem())
	closure.Elem().Field(0).SetInt(int64(code))
	return closure
}

// callback turns a program's closure into a compiled func.
func (m *Machine) callback(closure reflect.Value, to reflect.Type) reflect.Value {
	if closure.IsNil() {
		return reflect.Zero(to)
	}
	code := int(closure.Elem().Field(0).Int())
	if code == lower.HostCode {
		return reflect.ValueOf(contents(closure.Elem().Field(1))).Convert(to)
	}
	closure = clone(closure)
	captures := m.functions[code].Type().NumIn()-m.hiddenParams() > to.NumIn()
	return reflect.MakeFunc(to, func(args []reflect.Value) []reflect.Value {
		if captures {
			args = append([]reflect.Value{closure}, args...)
		}
		results := m.callBack(code, args)
		for i, result := range results {
			results[i] = m.toHost(result, to.Out(i))
		}
		return results
	})
}

func (m *Machine) hiddenParams() int {
	if m.program.Checked {
		return 1
	}
	return 0
}

// call calls a lowered function with arguments of erased or compiled types.
func (m *Machine) call(g *Goroutine, id int, args []reflect.Value) []reflect.Value {
	function := m.functions[id]
	in := make([]reflect.Value, 0, len(args)+1)
	if m.program.Checked {
		in = append(in, reflect.ValueOf(g))
	}
	for _, arg := range args {
		want := function.Type().In(len(in))
		if want.Kind() == reflect.Pointer && want.Elem() == arg.Type() {
			in = append(in, clone(arg).Addr()) // it holds floats
		} else {
			in = append(in, m.toProgram(arg, want))
		}
	}
	return function.Call(in)
}

// callBack is call when the caller is compiled code, which only a real panic can unwind.
func (m *Machine) callBack(id int, args []reflect.Value) []reflect.Value {
	var g *Goroutine
	if m.program.Checked {
		g = new(Goroutine)
	}
	results := m.call(g, id, args)
	if g != nil && g.Unwinding {
		panic(g.panic)
	}
	return results
}
