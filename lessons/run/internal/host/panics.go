package host

import (
	"fmt"
	"go/token"
	"reflect"
	"runtime"
	"strings"

	"github.com/mazebook/mazebook/lessons/run/internal/lower"
)

// A Goroutine is the state that a checked program passes to each function.
type Goroutine struct {
	// Unwinding tells every function to run its defers and return.
	Unwinding bool
	// Deferred tells the next function that it may recover.
	Deferred bool

	panic *programPanic // the one that is unwinding
	// handling is the panic that made the current deferred call run.
	handling *programPanic
}

// A Crash is what Go prints when a program crashes.
type Crash struct {
	// Message starts with "panic: " or "fatal error: ".
	Message string
	// Stack has the reader's own functions, innermost first. It may be empty.
	Stack []Frame
	// Omitted counts the outer frames that Stack leaves out.
	Omitted int
}

// A Frame is a function, such as "main.bfs", and the place it had reached.
type Frame struct {
	Function string
	Pos      token.Pos
}

const maxFrames = 10

type programPanic struct {
	Crash
	value     any
	recovered bool
	// interrupted is the panic during which this one began.
	interrupted *programPanic
}

func (r *Crash) addFrame(at *lower.Import) {
	switch {
	case at.Function == "":
	case len(r.Stack) < maxFrames:
		r.Stack = append(r.Stack, Frame{at.Function, at.Pos})
	default:
		r.Omitted++
	}
}

// guard turns a panic in a host function into the unwinding of its goroutine.
func (m *Machine) guard(imp *lower.Import, do operation, resultTypes []reflect.Type) func([]reflect.Value) []reflect.Value {
	return func(args []reflect.Value) (results []reflect.Value) {
		g := (*Goroutine)(args[0].UnsafePointer())
		defer func() {
			failure := recover()
			if failure == nil {
				return
			}
			p, ok := failure.(*programPanic)
			if !ok {
				m.abortOnEngineFault(imp, failure)
				p = &programPanic{value: unadapt(failure)}
			}
			p.addFrame(imp)
			g.Unwinding, g.panic, results = true, p, zeros(resultTypes)
		}()
		return do(g, args[1:])
	}
}

// abortOnEngineFault ends the run if a panic is not the program's own.
func (m *Machine) abortOnEngineFault(imp *lower.Import, failure any) {
	if why, ok := failure.(*lower.Unsupported); ok {
		m.refuse(imp.Pos, why)
	}
	_, isReflects := failure.(*reflect.ValueError)
	if text, _ := failure.(string); isReflects || strings.HasPrefix(text, "reflect") {
		m.refuse(imp.Pos, refusal(lower.UseGo, "the interpreter cannot make this call"))
	}
}

func raise(_ *Goroutine, args []reflect.Value) []reflect.Value {
	value := contents(args[0])
	if value == nil {
		value = new(runtime.PanicNilError)
	}
	panic(&programPanic{value: value})
}

func recoverPanic(g *Goroutine, args []reflect.Value) []reflect.Value {
	if p := g.handling; args[0].Bool() && p != nil && !p.recovered {
		p.recovered = true
		return values(Interface{p.value})
	}
	return values(Interface{})
}

// A deferredCall links to the one deferred before it.
type deferredCall struct {
	function int
	args     []reflect.Value
	earlier  *deferredCall
}

func cloneAll(args []reflect.Value) []reflect.Value {
	twins := make([]reflect.Value, len(args))
	for i, arg := range args {
		twins[i] = clone(arg)
	}
	return twins
}

func deferCall(function int) operation {
	return func(_ *Goroutine, args []reflect.Value) []reflect.Value {
		stack := args[0].Interface().(*Interface)
		earlier, _ := stack.V.(*deferredCall)
		stack.V = &deferredCall{function, cloneAll(args[1:]), earlier}
		return nil
	}
}

func (m *Machine) runDefers(g *Goroutine, args []reflect.Value) []reflect.Value {
	stack := args[0].Interface().(*Interface)
	next, _ := stack.V.(*deferredCall)
	for stack.V = nil; next != nil; next = next.earlier {
		if g == nil {
			m.call(nil, next.function, next.args)
			continue
		}
		current, outer := g.panic, g.handling
		g.Unwinding, g.panic, g.handling, g.Deferred = false, nil, current, true
		m.call(g, next.function, next.args)
		g.handling, g.Deferred = outer, false
		if g.Unwinding {
			oldest := g.panic
			for oldest.interrupted != nil {
				oldest = oldest.interrupted
			}
			oldest.interrupted = current
		} else if current != nil && !current.recovered {
			g.Unwinding, g.panic = true, current
		}
	}
	return nil
}

func (m *Machine) crash(p *programPanic) {
	p.Message = describePanics(p)
	m.stop(Result{ExitCode: 2, Crash: &p.Crash})
}

func describePanics(p *programPanic) string {
	text := "panic: " + describeValue(p.value)
	earlier := p.interrupted
	switch {
	case earlier != nil && earlier.recovered && describeValue(earlier.value) == describeValue(p.value):
		text, earlier = text+" [recovered, repanicked]", earlier.interrupted
	case p.recovered:
		text += " [recovered]"
	}
	if earlier != nil {
		text = describePanics(earlier) + "\n\t" + text
	}
	return text
}

// describeValue writes a panic's value as Go's runtime does.
func describeValue(x any) string {
	var described bool
	switch x := x.(type) {
	case error, fmt.Stringer:
		described = true
	case boxed:
		described = x.has("Error") || x.has("String")
	}
	v := reflect.ValueOf(erasedValue(x))
	_, named := x.(boxed)
	var text string
	switch {
	case described:
		text = fmt.Sprint(x)
	case v.Kind() > reflect.Complex128 && v.Kind() != reflect.String:
		text = fmt.Sprintf("(%s) %p", typeName(x), &x)
	case !named:
		text = printed(v)
	case v.Kind() == reflect.String:
		text = typeName(x) + `("` + v.String() + `")`
	default:
		text = typeName(x) + "(" + printed(v) + ")"
	}
	return strings.ReplaceAll(text, "\n", "\n\t")
}

// A runtimeError is a run-time error whose message the host writes itself.
type runtimeError string

func (e runtimeError) Error() string { return string(e) }
func (runtimeError) RuntimeError()   {}

const nilPointer runtimeError = "runtime error: invalid memory address or nil pointer dereference"

// fault repeats the program's failed operation in compiled code, to get Go's own panic message.
func fault(kind string) operation {
	return func(_ *Goroutine, args []reflect.Value) []reflect.Value {
		n := make([]int, len(args)+1)
		for i, arg := range args {
			n[i] = integer(arg)
		}
		switch kind {
		case "nil pointer":
			panic(nilPointer)
		case "nil map":
			map[bool]map[int]int{}[true][0] = 0
		case "divide":
			n[0] = 1 / n[0]
		case "shift":
			n[0] = 1 << (n[0] - 1)
		case "index":
			if args[0].CanUint() {
				_ = make([]struct{}, n[1])[args[0].Uint()]
			}
			_ = make([]struct{}, n[1])[n[0]]
		case "slice to length", "slice to capacity":
			sliceFault(kind == "slice to length", n[:len(args)])
		default:
			panic(runtimeError(kind))
		}
		panic(refusal(lower.UseGo, "the interpreter misjudged this operation"))
	}
}

// sliceFault takes the bounds followed by the length or capacity.
func sliceFault(byLength bool, n []int) {
	limit := n[len(n)-1]
	if byLength {
		defer func() {
			failure := recover().(error)
			panic(runtimeError(strings.Replace(failure.Error(), "capacity", "length", 1)))
		}()
	}
	if s := make([]struct{}, limit); len(n) == 3 {
		_ = s[n[0]:n[1]]
	} else {
		_ = s[n[0]:n[1]:n[2]]
	}
}
