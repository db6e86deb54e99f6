package interpret

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/mazebook/mazebook/lessons/run/internal/host"
	"github.com/mazebook/mazebook/lessons/run/internal/lower"
	"github.com/mazebook/mazebook/lessons/run/internal/record"
	"github.com/mazebook/mazebook/lessons/run/internal/synth"
)

// FuzzLower wants any valid program to be refused, or else to be valid Go after
// the rewrite, and Go that yaegi compiles. It runs nothing.
func FuzzLower(f *testing.F) {
	for _, p := range programs(f) {
		f.Add(p.file("main.go"))
	}
	for seed := range uint64(10) {
		f.Add(synth.Generate(seed).Source())
	}
	f.Fuzz(func(t *testing.T, source string) {
		p, err := typeCheck(source)
		if err != nil || !isRunnable(p) {
			t.Skip()
		}
		unit := lower.Build(p.Fset, p.Package, p.Files, p.Info)
		for _, options := range []lower.Options{{}, {Checked: true, Yield: true, Pulse: true}, {Trace: true}} {
			if err := checkLowered(unit, options); err != nil && !errors.As(err, new(*Refusal)) {
				t.Fatalf("with %+v: %.1000v", options, err)
			}
		}
	})
}

// isRunnable adds what package check demands beyond go/types, and leaves out
// arrays that would take the fuzzer's memory.
func isRunnable(p Program) bool {
	for _, typed := range p.Info.Types {
		if array, ok := typed.Type.(*types.Array); ok && array.Len() > 2000 {
			return false
		}
	}
	_, hasMain := p.Package.Scope().Lookup("main").(*types.Func)
	return hasMain && p.Package.Name() == "main"
}

// harmless matches a variable that is only written, and a conversion that reports to the trace.
var harmless = regexp.MustCompile(`^declared and not used|^\w+\(.* is not used$`)

func checkLowered(unit *lower.Unit, options lower.Options) error {
	program, err := unit.Lower(options)
	if err != nil {
		return err
	}
	var tracing *record.Config
	if options.Trace {
		tracing = &record.Config{Place: func(token.Pos) (string, int) { return "", 1 }}
	}
	machine := host.New(program, host.Config{Trace: tracing})
	symbols, err := machine.Symbols()
	if err != nil {
		return err
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "lowered.go", program.Source, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	config := types.Config{Importer: hostPackage(symbols), Error: func(fault error) {
		if e := fault.(types.Error); err == nil && !harmless.MatchString(e.Msg) {
			err = fmt.Errorf("%w\n%s", e, strings.Split(program.Source, "\n")[fset.Position(e.Pos).Line-1])
		}
	}}
	if config.Check(lower.PackageName, fset, []*ast.File{file}, nil); err != nil {
		return err
	}
	_, err = compile(program, machine, io.Discard)
	return err
}

// A hostPackage describes the host's symbols to go/types, as yaegi reads them.
type hostPackage map[string]reflect.Value

func (symbols hostPackage) Import(path string) (*types.Package, error) {
	pkg, known := types.NewPackage(path, path), mirror{}
	for name, v := range symbols {
		if v.Kind() == reflect.Pointer && v.IsNil() {
			pkg.Scope().Insert(types.NewTypeName(0, pkg, name, known.typeOf(v.Type().Elem())))
		} else {
			pkg.Scope().Insert(types.NewVar(0, pkg, name, known.typeOf(v.Type())))
		}
	}
	pkg.MarkComplete()
	return pkg, nil
}

// A mirror gives each struct a name of its own, since structs may be recursive.
type mirror map[reflect.Type]types.Type

func (m mirror) typeOf(t reflect.Type) types.Type {
	switch t.Kind() {
	case reflect.Pointer:
		return types.NewPointer(m.typeOf(t.Elem()))
	case reflect.Slice:
		return types.NewSlice(m.typeOf(t.Elem()))
	case reflect.Array:
		return types.NewArray(m.typeOf(t.Elem()), int64(t.Len()))
	case reflect.Map:
		return types.NewMap(m.typeOf(t.Key()), m.typeOf(t.Elem()))
	case reflect.Chan:
		return types.NewChan(types.SendRecv, m.typeOf(t.Elem()))
	case reflect.UnsafePointer:
		return types.Typ[types.UnsafePointer]
	case reflect.Interface:
		return types.Universe.Lookup("any").Type()
	case reflect.Func:
		var params, results []*types.Var
		for in := range t.Ins() {
			params = append(params, types.NewParam(0, nil, "", m.typeOf(in)))
		}
		for out := range t.Outs() {
			results = append(results, types.NewParam(0, nil, "", m.typeOf(out)))
		}
		return types.NewSignatureType(nil, nil, nil, types.NewTuple(params...), types.NewTuple(results...), false)
	case reflect.Struct:
		if m[t] == nil {
			named := types.NewNamed(types.NewTypeName(0, nil, fmt.Sprint("struct", len(m)), nil), nil, nil)
			m[t] = named
			var fields []*types.Var
			for field := range t.Fields() {
				if field.IsExported() {
					fields = append(fields, types.NewField(0, nil, field.Name, m.typeOf(field.Type), false))
				}
			}
			named.SetUnderlying(types.NewStruct(fields, nil))
		}
		return m[t]
	}
	return types.Universe.Lookup(t.Kind().String()).Type()
}
