package host

import (
	"reflect"
	"strings"

	"github.com/mazebook/mazebook/lessons/run/internal/lower"
)

// A runtimeError is a run-time error that the host cannot provoke for real.
type runtimeError string

func (e runtimeError) Error() string { return string(e) }
func (runtimeError) RuntimeError()   {}

const nilPointer runtimeError = "runtime error: invalid memory address or nil pointer dereference"

// fault commits the same mistake as the program, so that the panic is Go's own.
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
