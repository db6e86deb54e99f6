// Package lower rewrites a typed program into the plain subset of Go that
// yaegi runs correctly.
//
// It goes through go/ssa, which removes whole families of yaegi's faults at
// once: constants are folded and typed, generics instantiated, conversions
// explicit, tuple assignments split, and every loop and switch is a jump. What
// is left is written back with one statement form per instruction:
//
//	function.go    one flat body per function: variables first, then gotos
//	order.go       expressions folded again, in the order that gc evaluates them
//	values.go      an expression or a shared temporary for each value
//	places.go      variables and addresses; large arrays behind pointers
//	types.go       no declared types: the host builds them from their structure
//	constants.go   typed constants, never folded by yaegi
//	operators.go   operands whose type yaegi cannot mistake
//	calls.go       results only ever land in temporaries
//	closures.go    no func values: a code number and captured pointers
//	interfaces.go  no interfaces or methods: a type number and plain functions
//	library.go     one host function per call of compiled code
//	builtins.go    append, min, clear and the rest
//	maps.go        lookups and writes with a plain key
//	ranges.go      loops over strings and maps
//	channels.go    channel operations, done by the host
//	defers.go      defer, go and recover, done by the host
//	checks.go      explicit checks, and unwinding by returning
//	yield.go       pauses that WebAssembly needs
//	queues.go      slices for the host to watch, to explain a time limit
//	recursion.go   counts of pending calls, to explain a deep stack
//	report*.go     for a trace, reports of lines and of what package instrument plans
//	refusals.go    what cannot be rewritten, and how to write it instead
//
// The cases are whole programs in ../interpret/testdata/programs, run against
// Go's own output. The first line of one that is aimed at a file names it.
//
// The result imports one package, HostPath, whose contents Program.Imports
// describes and package host supplies.
package lower

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/mazebook/mazebook/lessons/run/internal/instrument"
	"github.com/mazebook/mazebook/lessons/run/internal/ir"
	"github.com/mazebook/mazebook/lessons/run/internal/library"
)

// A Unit is a program in SSA form, ready to be lowered any number of times.
type Unit struct {
	ir.Program
	// cases holds the positions of case expressions, at which go/ssa puts the
	// comparisons of a switch.
	cases                map[token.Pos]bool
	recovers, concurrent bool
	// outline is made from files and info once a trace is wanted.
	outline *instrument.Outline
	files   []*ast.File
	info    *types.Info
}

// Build turns a checked main package into a Unit.
func Build(fset *token.FileSet, pkg *types.Package, files []*ast.File, info *types.Info) *Unit {
	prog := ssa.NewProgram(fset, ssa.NaiveForm|ssa.InstantiateGenerics|ssa.BareInits)
	unit := &Unit{Program: ir.Program{Declared: map[token.Pos]bool{}}, cases: map[token.Pos]bool{}, files: files, info: info}
	var create func(imports []*types.Package)
	create = func(imports []*types.Package) {
		for _, imported := range imports {
			if prog.Package(imported) != nil {
				continue
			}
			source := library.SourceOf(imported)
			prog.CreatePackage(imported, source.Files, source.Info, true)
			if source.Files != nil {
				create(imported.Imports())
			}
		}
	}
	create(pkg.Imports())
	for name := range info.Defs {
		unit.Declared[name.Pos()] = true
	}
	for node := range info.Scopes {
		if clause, ok := node.(*ast.CaseClause); ok {
			for _, e := range clause.List {
				unit.cases[e.Pos()] = true
			}
		}
	}
	unit.Main = prog.CreatePackage(pkg, files, info, false)
	unit.Main.Build()
	return unit
}

// Options choose between the forms of a lowered program.
type Options struct {
	// Checked tests every index, pointer and divisor, so that a panic has Go's
	// wording and place and can be recovered. Without it any panic ends the run.
	Checked bool
	// Yield makes recursion and goroutines pause now and then, as a browser needs.
	Yield bool
	// Pulse makes loops pause too, for a browser that can stop a program only then.
	Pulse bool
	// Trace reports lines, reads and writes to the host.
	Trace bool
}

// Lower rewrites what main can reach. Its error is an *Unsupported. The result
// is checked, whatever the options say, if the program cannot run without.
func (u *Unit) Lower(options Options) (program *Program, err error) {
	l := &lowerer{Unit: u, Options: options, ids: map[*ssa.Function]int{}, globals: map[*ssa.Global]string{}, plans: map[*ssa.Function]*instrument.Plan{}}
	l.out = &Program{Checked: options.Checked}
	if options.Trace {
		if u.outline == nil {
			u.outline = instrument.NewOutline(u.files, u.info)
		}
		l.out.Outline = u.outline
		l.prelude.WriteString(traceVariables)
	}
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *Unsupported:
			program, err = nil, failure
		default:
			panic(failure)
		}
	}()
	l.out.Init, l.out.Main = l.functionID(u.Main.Func("init")), l.functionID(u.Main.Func("main"))
	for len(l.queue) > 0 {
		next := l.queue[0]
		l.queue = l.queue[1:]
		next()
		if len(l.queue) == 0 {
			l.connectMethods()
		}
	}
	// A second start cannot stop goroutines, and recover changes every function.
	isNews := l.sawRecover && !u.recovers || l.out.Concurrent && !u.concurrent
	if isNews || !options.Checked && (u.concurrent || u.recovers) {
		u.recovers, u.concurrent, options.Checked = l.sawRecover, l.out.Concurrent, true
		return u.Lower(options)
	}
	l.out.Source = l.source()
	return l.out, nil
}

// A lowerer holds what the functions of one program share.
type lowerer struct {
	*Unit
	Options
	out *Program

	queue     []func()
	ids       map[*ssa.Function]int
	functions []*function
	globals   map[*ssa.Global]string
	plans     map[*ssa.Function]*instrument.Plan
	prelude   strings.Builder // declarations of globals

	typeNames, zeros typeutil.Map
	closureTable
	methodTable
	sawRecover bool
	// conversions counts those that report to the trace.
	conversions int
}

// functionID returns the number of fn, and sees to it that fn gets lowered.
func (l *lowerer) functionID(fn *ssa.Function) int {
	id, ok := l.ids[fn]
	if !ok {
		f := l.newFunction(fn)
		id, l.ids[fn] = f.id, f.id
		l.queue = append(l.queue, f.lower)
	}
	return id
}

// planOf returns what fn reports, or nil if no trace is wanted.
func (l *lowerer) planOf(fn *ssa.Function) *instrument.Plan {
	if l.Trace && l.plans[fn] == nil {
		ir.HasBody(fn) // builds it
		l.plans[fn] = instrument.NewPlan(l.Program, l.outline, fn, l.concurrent)
	}
	return l.plans[fn]
}

func (l *lowerer) source() string {
	var functions strings.Builder
	for _, f := range l.functions {
		f.writeTo(&functions)
	}
	return fmt.Sprintf("package %s\n\nimport . %q\n\nvar _ Goroutine\nvar calls, turns int\n%s\n%s", PackageName, HostPath, &l.prelude, &functions)
}
