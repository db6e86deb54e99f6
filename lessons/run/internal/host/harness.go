package host

import (
	"fmt"
	"go/types"
	"reflect"

	"github.com/mazebook/mazebook/lessons/run/internal/harness"
	"github.com/mazebook/mazebook/lessons/run/internal/ir"
)

// harnessFunction is the interpreter's side of package harness.
func (m *Machine) harnessFunction(name string) any {
	switch name {
	case "Replay":
		return m.config.Replaying
	case "Resume":
		return func() { m.config.Replaying("") }
	case "Show":
		return func(typ string, values ...any) { m.config.Show(harness.Describe(typ, values, open)) }
	case "Argument":
		return func(parameter string, last bool, pointer any) any {
			_ = decodeJSON(pointer, func(tagged any) error { // Read panics in place of an error
				m.arguments.Read(m.stdin, parameter, last, tagged)
				return nil
			})
			return pointer
		}
	}
	return func(results ...any) {
		for i, result := range results {
			results[i] = forJSON(result)
		}
		harness.Print(m.stdout, results)
	}
}

func open(x any) (reflect.Value, harness.Layout) {
	if b, ok := x.(boxed); ok {
		return reflect.ValueOf(b.value), layout{dynamicType: b.typ}
	}
	return harness.Open(x)
}

// A layout notes whether it lies below an unexported field, where fmt calls no methods.
type layout struct {
	*dynamicType
	unexported bool
}

func (l layout) part(t *dynamicType, unexported bool) harness.Layout {
	if t.compiled != nil && ir.LibraryType(t.source) != nil && t.compiled.Kind() == reflect.Struct {
		return harness.LayoutOf(t.compiled)
	}
	return layout{t, l.unexported || unexported}
}

func (l layout) Key() harness.Layout  { return l.part(l.key, false) }
func (l layout) Elem() harness.Layout { return l.part(l.elem, false) }

func (l layout) Kind() reflect.Kind {
	switch l.source.Underlying().(type) {
	case *types.Interface:
		return reflect.Interface
	case *types.Signature:
		return reflect.Func
	}
	return l.erased.Kind()
}

func (l layout) Fields() (fields []harness.Field) {
	for i, t := range l.fields {
		field := l.source.Underlying().(*types.Struct).Field(i)
		fields = append(fields, harness.Field{Name: field.Name(), Layout: l.part(t, !field.Exported())})
	}
	return fields
}

func (l layout) Text(v reflect.Value) string { return fmt.Sprint(printable{l, v}) }

type printable struct {
	layout
	value reflect.Value
}

func (p printable) Format(out fmt.State, verb rune) {
	printer{out: out, verb: verb, unexported: p.unexported}.value(p.dynamicType, p.value, 0)
}
