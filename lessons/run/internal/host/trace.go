package host

import (
	"go/types"
	"reflect"

	"github.com/mazebook/mazebook/lessons/run/internal/lower"
)

func (m *Machine) traceFunction(imp *lower.Import) reflect.Value {
	return reflect.ValueOf(m.config.Recorder.Function(imp, m.erase, func(x any) (reflect.Value, types.Type) {
		if b, ok := x.(boxed); ok {
			return reflect.ValueOf(b.value), b.typ.source
		}
		return reflect.ValueOf(x), nil
	}))
}
