package host

import (
	"go/types"
	"reflect"

	"github.com/mazebook/mazebook/lessons/run/internal/lower"
)

// A Signal is the type to which a program converts a number to report an event.
type Signal int

// signals leads from a Signal to the function that a checked program would call.
type signals struct {
	handlers []any // by import
	tracing  *bool
	integer  *int
	operand  *any
}

func (s *signals) connect(variables map[string]reflect.Value) {
	if tracing, ok := variables["Tracing"]; ok {
		s.tracing = tracing.Addr().Interface().(*bool)
		s.integer = variables["Int"].Addr().Interface().(*int)
		s.operand = variables["Operand"].Addr().Interface().(*any)
	}
}

func (m *Machine) traceFunction(imp *lower.Import) reflect.Value {
	if m.handlers == nil {
		m.handlers = make([]any, len(m.program.Imports))
	}
	m.handlers[imp.Number] = m.config.Recorder.Function(imp, m.erase, func(x any) (reflect.Value, types.Type) {
		if b, ok := x.(boxed); ok {
			return reflect.ValueOf(b.value), b.typ.source
		}
		return reflect.ValueOf(x), nil
	})
	return reflect.ValueOf(m.handlers[imp.Number])
}

// ConvertHook is asked by yaegi about each conversion, and takes over those to a Signal.
func (m *Machine) ConvertHook(_, to reflect.Type) func(from, _ reflect.Value) {
	if to != reflect.TypeFor[Signal]() {
		return nil
	}
	return func(from, _ reflect.Value) {
		number, depth := from.Int()>>lower.DepthBits, int(from.Int()&(1<<lower.DepthBits-1))
		switch handle := m.handlers[number].(type) {
		case func(int) bool:
			*m.tracing = handle(depth)
		case func(int, int) bool:
			*m.tracing = handle(depth, *m.integer)
		case func(int, any) bool:
			*m.tracing = handle(depth, *m.operand)
		}
	}
}
