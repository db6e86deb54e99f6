// Package interpret runs a checked program on yaegi, as Go would run it.
//
// Package lower rewrites the program and package host supports it. The first
// attempt has no explicit checks, so a program that succeeds pays for none. If
// it panics it starts again with them, which gives Go's message and the line.
package interpret

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"reflect"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/traefik/yaegi/interp"

	"github.com/mazebook/mazebook/lessons/run/internal/harness"
	"github.com/mazebook/mazebook/lessons/run/internal/host"
	"github.com/mazebook/mazebook/lessons/run/internal/lower"
	"github.com/mazebook/mazebook/lessons/run/internal/record"
)

// A Program has passed the type check, with an Info from library.NewInfo.
type Program struct {
	Fset    *token.FileSet
	Files   []*ast.File
	Package *types.Package
	Info    *types.Info
}

// Env is all that a program can reach. Its functions may be nil, and they and
// the writers may be called from any goroutine.
type Env struct {
	Stdin          []byte
	Stdout, Stderr io.Writer
	// Restart says to discard the output so far, because the program starts
	// again with explicit checks, which are slower. It is called at most once.
	Restart func()
	// QueueGrowing says whether a queue, declared at the given place, has
	// been growing without end. It is called when the answer changes, and
	// token.NoPos means that none is.
	QueueGrowing func(declared token.Pos)
	// Pulse has loops call JavaScript now and then, so that WebKit can stop them.
	Pulse bool
	// Recursing is given, as the program starts, a function that tells at any
	// time which recursive call is most often on the stack, or token.NoPos.
	Recursing func(deepest func() token.Pos)
	// Trace, if not nil, asks for a trace. A restart voids one already delivered.
	Trace *record.Config
	// Replaying is told the id of each earlier cell as its replay begins, and ""
	// after the last. Show takes the value of a last expression. A program that
	// imports package harness needs both.
	Replaying func(cell string)
	Show      func(harness.Value)
}

// A Result is how a program ended.
type Result struct {
	ExitCode int
	// Crash is set when the program ended in a panic or a fatal error.
	Crash *Crash
	// Refusal is set when the program cannot be run faithfully.
	Refusal *Refusal
	// InputRanOut is the place of a scan that found the input at its end.
	InputRanOut token.Pos
	// Unflushed is where a bufio.Writer that still holds output was made.
	Unflushed token.Pos
}

// A Crash is what Go would print on standard error before it exits with 2.
type Crash = host.Crash

// A Frame is one line of a Crash's stack.
type Frame = host.Frame

// A Refusal names a construct and a way to write it instead. Pos may be NoPos.
type Refusal = lower.Unsupported

// Run returns once main ends, the program exits or a goroutine panics. Other
// goroutines may still be running, so a process should run one program only.
func Run(p Program, env Env) Result {
	result, _ := run(p, env, false)
	return result
}

// UseUTC replaces the local zone, which would be read from the environment and the
// disk. Run calls it, but other goroutines that read the clock must not be running then.
var UseUTC = sync.OnceFunc(func() { time.Local = time.UTC })

var engineFault = lower.Refusal(token.NoPos, lower.UseGo, "the interpreter cannot run this program")

// run also returns the engine's own failure, for tests. A reader has no use for it.
func run(p Program, env Env, checked bool) (result Result, fault error) {
	UseUTC()
	defer func() {
		if failure := recover(); failure != nil {
			result, fault = Result{Refusal: engineFault}, fmt.Errorf("%v\n%s", failure, debug.Stack())
		}
	}()
	unit := lower.Build(p.Fset, p.Package, p.Files, p.Info)
	last, err := attempt(unit, env, checked)
	if errors.Is(err, errNeedsChecks) {
		if env.Restart != nil {
			env.Restart()
		}
		runtime.GC()
		last, err = attempt(unit, env, true)
	}
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return Result{Refusal: refusal}, nil
	} else if err != nil {
		return Result{Refusal: engineFault}, err
	}
	return Result{last.ExitCode, last.Crash, last.Refusal, last.InputRanOut, last.Unflushed}, nil
}

const yaegiHooks = "github.com/traefik/yaegi/yaegi"

var errNeedsChecks = errors.New("the program panicked")

func attempt(unit *lower.Unit, env Env, checked bool) (host.Result, error) {
	program, err := unit.Lower(lower.Options{Checked: checked, Yield: runtime.GOOS == "js", Pulse: env.Pulse, Trace: env.Trace != nil})
	if err != nil {
		return host.Result{}, err
	}
	machine := host.New(program, host.Config{Stdin: env.Stdin, Stdout: env.Stdout, Stderr: env.Stderr, QueueGrowing: env.QueueGrowing, Trace: env.Trace, Recursing: env.Recursing, Replaying: env.Replaying, Show: env.Show})
	detector := &panicDetector{}
	functions, err := compile(program, machine, detector)
	if err != nil {
		return host.Result{}, err
	}
	detector.abort = machine.Abort
	result := machine.Run(functions)
	switch {
	case !result.Aborted:
		return result, nil
	case program.Checked:
		return result, fmt.Errorf("%s\n%s", detector.report, program.Source)
	}
	return result, errNeedsChecks
}

// compile returns the lowered program's functions and variables by name.
func compile(program *lower.Program, machine *host.Machine, stderr io.Writer) (map[string]reflect.Value, error) {
	symbols, err := machine.Symbols()
	if err != nil {
		return nil, err
	}
	yaegi := interp.New(interp.Options{Stderr: stderr, SourcecodeFilesystem: noFiles{}})
	if err := yaegi.Use(interp.Exports{lower.HostPath + "/" + lower.HostPath: symbols, yaegiHooks: {"convert": reflect.ValueOf(machine.ConvertHook)}}); err != nil {
		return nil, err
	}
	if _, err := yaegi.Eval(program.Source); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, program.Source)
	}
	return yaegi.Symbols(lower.PackageName)[lower.PackageName], nil
}

// A panicDetector is yaegi's standard error, to which it writes as a panic leaves
// the innermost function. That is the moment to stop.
type panicDetector struct {
	abort  func()
	first  sync.Once
	report string
}

func (d *panicDetector) Write(p []byte) (int, error) {
	if d.abort != nil {
		d.first.Do(func() { d.report = string(p) })
		d.abort()
	}
	return len(p), nil
}

type noFiles struct{}

func (noFiles) Open(string) (fs.File, error) { return nil, fs.ErrNotExist }
