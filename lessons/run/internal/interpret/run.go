package interpret

import (
	"errors"
	"fmt"
	"go/token"
	"io"
	"io/fs"
	"reflect"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/traefik/yaegi/interp"

	"github.com/mazebook/mazebook/lessons/run/internal/host"
	"github.com/mazebook/mazebook/lessons/run/internal/lower"
)

// Run returns once main ends, the program exits or a goroutine panics. Other
// goroutines may still be running, so a process should run one program only.
func Run(p Program, env Env) Outcome {
	outcome, _ := run(p, env, false)
	return outcome
}

// The local zone would be read from the environment and the disk.
var useUTC = sync.OnceFunc(func() { time.Local = time.UTC })

var engineFault = lower.Refusal(token.NoPos, lower.UseGo, "the interpreter cannot run this program")

// run also returns the engine's own failure, for tests. A reader has no use for it.
func run(p Program, env Env, checked bool) (outcome Outcome, fault error) {
	useUTC()
	defer func() {
		if failure := recover(); failure != nil {
			outcome, fault = Outcome{Refusal: engineFault}, fmt.Errorf("%v\n%s", failure, debug.Stack())
		}
	}()
	unit := lower.Build(p.Fset, p.Package, p.Files, p.Info)
	ending, err := attempt(unit, env, checked)
	if errors.Is(err, errNeedsChecks) {
		if env.Restart != nil {
			env.Restart()
		}
		runtime.GC()
		ending, err = attempt(unit, env, true)
	}
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return Outcome{Refusal: refusal}, nil
	} else if err != nil {
		return Outcome{Refusal: engineFault}, err
	}
	return Outcome{ending.ExitCode, ending.Panic, ending.Unsupported, ending.InputRanOut, ending.Unflushed}, nil
}

const yaegiHooks = "github.com/traefik/yaegi/yaegi"

var errNeedsChecks = errors.New("the program panicked")

func attempt(unit *lower.Unit, env Env, checked bool) (host.Ending, error) {
	program, err := unit.Lower(lower.Options{Checked: checked, Yield: runtime.GOOS == "js", Pulse: env.Pulse, Trace: env.Trace != nil})
	if err != nil {
		return host.Ending{}, err
	}
	machine := host.New(program, host.Config{Stdin: env.Stdin, Stdout: env.Stdout, Stderr: env.Stderr, QueueGrowing: env.QueueGrowing, Trace: env.Trace, Recursing: env.Recursing, Replaying: env.Replaying, Show: env.Show})
	alarm := &panicAlarm{}
	functions, err := compile(program, machine, alarm)
	if err != nil {
		return host.Ending{}, err
	}
	alarm.abort = machine.Abort
	ending := machine.Run(functions)
	switch {
	case !ending.Aborted:
		return ending, nil
	case program.Checked:
		return ending, fmt.Errorf("%s\n%s", alarm.report, program.Source)
	}
	return ending, errNeedsChecks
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

// A panicAlarm is yaegi's standard error, to which it writes as a panic leaves
// the innermost function. That is the moment to stop.
type panicAlarm struct {
	abort  func()
	first  sync.Once
	report string
}

func (a *panicAlarm) Write(p []byte) (int, error) {
	if a.abort != nil {
		a.first.Do(func() { a.report = string(p) })
		a.abort()
	}
	return len(p), nil
}

type noFiles struct{}

func (noFiles) Open(string) (fs.File, error) { return nil, fs.ErrNotExist }
