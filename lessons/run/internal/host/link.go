package host

import (
	"go/constant"
	"go/token"
	"go/types"
	"reflect"
	"runtime"
	"time"
	"unicode/utf8"

	"github.com/mazebook/mazebook/lessons/run/internal/lower"
)

// An operation is the body of a host function. Its goroutine is nil unless the
// import is guarded.
type operation func(g *Goroutine, args []reflect.Value) []reflect.Value

// Symbols returns the package that the program imports, as yaegi takes it. Its
// error is a *lower.Unsupported.
func (m *Machine) Symbols() (symbols map[string]reflect.Value, err error) {
	var at *lower.Import
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *lower.Unsupported:
			if at != nil && !failure.Pos.IsValid() {
				failure.Pos = at.Pos
			}
			symbols, err = nil, failure
		default:
			panic(failure)
		}
	}()
	symbols = map[string]reflect.Value{
		"Goroutine": reflect.ValueOf((*Goroutine)(nil)),
		"Interface": reflect.ValueOf((*Interface)(nil)),
		"Address":   reflect.ValueOf((*Address)(nil)),
		"Closure":   reflect.Zero(m.erase(anyFunc)),
	}
	m.describeDynamicTypes()
	for _, at = range m.program.Imports {
		symbols[at.Name] = m.link(at)
	}
	return symbols, nil
}

// refusal returns a value to panic with when a program is unsupported. The code
// that recovers it adds the position.
func refusal(advice lower.Advice, format string, args ...any) *lower.Unsupported {
	return lower.Refusal(token.NoPos, advice, format, args...)
}

func (m *Machine) link(imp *lower.Import) reflect.Value {
	switch imp.Op {
	case lower.OpType:
		return reflect.Zero(reflect.PointerTo(m.erase(imp.Type)))
	case lower.OpConstant:
		return constantValue(imp.Constant, m.erase(imp.Type))
	case lower.OpVariable:
		return clone(m.toProgram(m.symbol(imp.Object).Elem(), m.erase(imp.Type)))
	case lower.OpTrace:
		return m.traceFunction(imp)
	case lower.OpFunction:
		return clone(m.newClosure(imp.Number))
	}
	params, results := m.eraseAll(imp.Params), m.eraseAll(imp.Results)
	do := m.operation(imp)
	if imp.Guarded {
		params = append([]reflect.Type{reflect.TypeFor[*Goroutine]()}, params...)
	}
	if len(params)+len(results) > 128 {
		panic(refusal(lower.PassASlice, "this call has more than 100 arguments"))
	}
	signature := reflect.FuncOf(params, results, false)
	if imp.Guarded {
		return reflect.MakeFunc(signature, m.guard(imp, do, results))
	}
	return reflect.MakeFunc(signature, func(args []reflect.Value) []reflect.Value { return do(nil, args) })
}

func (m *Machine) operation(imp *lower.Import) operation {
	switch imp.Op {
	case lower.OpCall:
		return m.callLibrary(imp)
	case lower.OpCallMethod:
		return m.callMethod(imp)
	case lower.OpCallClosure:
		return m.callCompiledClosure(imp)
	case lower.OpGetField, lower.OpSetField, lower.OpFieldAddress:
		return m.field(imp)
	case lower.OpElemAddress:
		return single(func(args []reflect.Value) reflect.Value {
			return reflect.Indirect(args[0]).Index(integer(args[1])).Addr()
		})
	case lower.OpBox:
		t := m.dynamic(imp.Params[0])
		return single(func(args []reflect.Value) reflect.Value { return reflect.ValueOf(Interface{t.box(args[0])}) })
	case lower.OpTypeNumber:
		return single(typeNumber)
	case lower.OpAssert:
		return m.assert(imp)
	case lower.OpEqual:
		return single(equal)
	case lower.OpHashable:
		return hashable
	case lower.OpBuiltin:
		return m.builtin(imp)
	case lower.OpArrayPointer:
		return arrayPointer(m.erase(imp.Results[0]))
	case lower.OpSliceArray:
		return single(func(args []reflect.Value) reflect.Value { return args[0].Elem().Slice(0, args[0].Elem().Len()) })
	case lower.OpDecodeRune:
		return func(_ *Goroutine, args []reflect.Value) []reflect.Value {
			at := integer(args[1])
			r, size := utf8.DecodeRuneInString(args[0].String()[at:])
			return values(r, at+size)
		}
	case lower.OpMapRange:
		return single(func(args []reflect.Value) reflect.Value { return reflect.ValueOf(Interface{clone(args[0]).MapRange()}) })
	case lower.OpMapNext:
		return mapNext(zeros(m.eraseAll(imp.Results)))
	case lower.OpSend, lower.OpReceive, lower.OpSelect:
		return m.channelOperation(imp)
	case lower.OpDefer:
		return deferCall(imp.Number)
	case lower.OpRunDefers:
		return m.runDefers
	case lower.OpGo:
		return m.goCall(imp.Number)
	case lower.OpRecover:
		return recoverPanic
	case lower.OpPanic:
		return raise
	case lower.OpFault:
		return fault(imp.Text)
	case lower.OpFrame:
		return func(g *Goroutine, _ []reflect.Value) []reflect.Value {
			if g.Unwinding {
				g.panic.addFrame(imp)
			}
			return nil
		}
	case lower.OpWatchQueue:
		return func(_ *Goroutine, args []reflect.Value) []reflect.Value {
			m.watchQueue(imp.Pos, imp.Number, args[0].Elem().Len)
			return nil
		}
	case lower.OpAllocating:
		return m.allocating(imp.Number)
	case lower.OpYield:
		return func(*Goroutine, []reflect.Value) []reflect.Value {
			_ = time.Now() // calls JavaScript, which is where WebKit ends a stopped worker
			runtime.Gosched()
			return nil
		}
	}
	panic("host: unknown operation")
}

func single(do func(args []reflect.Value) reflect.Value) operation {
	return func(_ *Goroutine, args []reflect.Value) []reflect.Value { return []reflect.Value{do(args)} }
}

func values(list ...any) []reflect.Value {
	out := make([]reflect.Value, len(list))
	for i, v := range list {
		out[i] = reflect.ValueOf(v)
	}
	return out
}

func zeros(list []reflect.Type) []reflect.Value {
	out := make([]reflect.Value, len(list))
	for i, t := range list {
		out[i] = reflect.Zero(t)
	}
	return out
}

// clone returns an addressable copy, which yaegi takes for a variable.
func clone(v reflect.Value) reflect.Value {
	twin := reflect.New(v.Type()).Elem()
	twin.Set(v)
	return twin
}

// integer reads any integer. One too large for an int becomes negative.
func integer(v reflect.Value) int {
	if v.CanUint() {
		return int(v.Uint())
	}
	return int(v.Int())
}

func constantValue(c constant.Value, t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	float := func(part constant.Value, single bool) float64 {
		if single {
			rounded, _ := constant.Float32Val(constant.ToFloat(part))
			return float64(rounded)
		}
		rounded, _ := constant.Float64Val(constant.ToFloat(part))
		return rounded
	}
	switch {
	case c == nil:
	case v.CanInt():
		n, _ := constant.Int64Val(constant.ToInt(c))
		v.SetInt(n)
	case v.CanUint():
		n, _ := constant.Uint64Val(constant.ToInt(c))
		v.SetUint(n)
	case v.CanFloat():
		v.SetFloat(float(c, t.Size() == 4))
	default:
		v.SetComplex(complex(float(constant.Real(c), t.Size() == 8), float(constant.Imag(c), t.Size() == 8)))
	}
	return v
}

var anyFunc = types.NewSignatureType(nil, nil, nil, nil, nil, false)
