package host

import (
	"go/types"
	"reflect"
	"unsafe"

	"github.com/mazebook/mazebook/lessons/run/internal/lower"
	"github.com/mazebook/mazebook/lessons/run/internal/record"
)

// A program reports an event by converting an int or a pointer to one of these.
type (
	Signal  int
	Address unsafe.Pointer
)

type tracing struct {
	recorder *record.Recorder // nil unless a trace is wanted
	sites    []*record.Site   // by import
	// site and wanted are variables of the program.
	site   *int
	wanted *bool
}

func (m *Machine) prepareTrace() {
	m.recorder = record.NewRecorder(*m.config.Trace, record.Program{Erase: m.erase, Unbox: unboxForTrace, Concurrent: m.program.Concurrent})
	m.sites = make([]*record.Site, len(m.program.Imports))
}

func (m *Machine) traceFunction(imp *lower.Import) reflect.Value {
	m.sites[imp.Number] = m.recorder.NewSite(imp)
	return reflect.ValueOf(m.sites[imp.Number].Function())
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

// ConvertHook is asked by yaegi about each conversion, and takes over those that report.
func (m *Machine) ConvertHook(_, to reflect.Type) func(operand, _ reflect.Value) {
	if to != reflect.TypeFor[Signal]() && to != reflect.TypeFor[Address]() {
		return nil
	}
	return func(operand, _ reflect.Value) {
		*m.wanted = m.sites[*m.site>>lower.DepthBits].Report(*m.site&(1<<lower.DepthBits-1), operand)
	}
}
