package host

import (
	"go/types"
	"reflect"
	"unsafe"

	"github.com/mazebook/mazebook/lessons/run/internal/lower"
	"github.com/mazebook/mazebook/lessons/run/internal/record"
)

// An Address is what a program converts a pointer to, to report what it points at.
type Address unsafe.Pointer

type tracing struct {
	recorder *record.Recorder // nil unless a trace is wanted
	sites    []*record.Site   // by conversion
	// site and wanted are variables of the program.
	site   *int
	wanted *bool
}

func (m *Machine) prepareTrace() {
	m.recorder = record.NewRecorder(*m.config.Trace, record.Program{Erase: m.erase, Interface: reflect.TypeFor[Interface](), Unbox: unboxForTrace, Concurrent: m.program.Concurrent, Outline: m.program.Outline})
}

func (m *Machine) traceFunction(imp *lower.Import) reflect.Value {
	site := m.recorder.NewSite(*imp.Event)
	m.sites = append(m.sites[:imp.Number], site, site) // the next takes the place of a second operand that it lacks
	return reflect.ValueOf(site.Func())
}

func unboxForTrace(x any) (reflect.Value, types.Type) {
	if b, ok := x.(boxed); ok {
		return reflect.ValueOf(b.value), b.typ.source
	}
	return reflect.ValueOf(x), nil
}

func (t *tracing) connect(variables map[string]reflect.Value) {
	if t.recorder != nil {
		t.site = variables[lower.SiteName].Addr().Interface().(*int)
		t.wanted = variables["Tracing"].Addr().Interface().(*bool)
	}
}

// ConvertHook is asked by yaegi about each conversion, and takes over those that
// report: to an Address, or to the operand's own type.
func (m *Machine) ConvertHook(from, to reflect.Type) func(operand, _ reflect.Value) {
	switch {
	case m.recorder == nil:
	case to == reflect.TypeFor[Address]():
		return func(operand, _ reflect.Value) { m.report(operand.UnsafePointer()) }
	case to == from:
		return func(operand, _ reflect.Value) { m.report(unsafe.Pointer(operand.UnsafeAddr())) }
	}
	return nil
}

func (t *tracing) report(operand unsafe.Pointer) {
	if at := *t.site; *t.wanted {
		*t.site = at + 1<<lower.DepthBits
		*t.wanted = t.sites[at>>lower.DepthBits].Report(at&(1<<lower.DepthBits-1), operand)
	}
}
