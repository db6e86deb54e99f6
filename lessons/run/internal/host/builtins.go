package host

import (
	"fmt"
	"math"
	"reflect"
	"runtime"
	"strings"

	"github.com/mazebook/mazebook/lessons/run/internal/lower"
	"github.com/mazebook/mazebook/lessons/run/internal/sandbox/guest"
)

func (m *Machine) builtin(imp *lower.Import) operation {
	results := m.eraseAll(imp.Results)
	return func(_ *Goroutine, args []reflect.Value) []reflect.Value {
		var result any
		switch imp.Text {
		case "make":
			return []reflect.Value{makeValue(results[0], args)}
		case "copy":
			result = reflect.Copy(args[0], args[1])
		case "clear":
			args[0].Clear()
		case "close":
			args[0].Close()
		case "min", "max":
			result = minOrMax(imp.Text == "min", args)
		case "real":
			result = real(args[0].Complex())
		case "imag":
			result = imag(args[0].Complex())
		case "complex":
			result = complex(args[0].Float(), args[1].Float())
		case "print":
			m.stderr.WriteString(printedAll(args, ""))
		case "println":
			m.stderr.WriteString(printedAll(args, " ") + "\n")
		default:
			panic(refusal(lower.UseGo, "the interpreter cannot call %s here", imp.Text))
		}
		if len(results) == 0 {
			return nil
		}
		return []reflect.Value{reflect.ValueOf(result).Convert(results[0])}
	}
}

// maxAllocation is the size from which Go's make panics without trying.
const maxAllocation = 1 << 48

func makeValue(t reflect.Type, args []reflect.Value) reflect.Value {
	inRange := func(n int) bool { return n >= 0 && float64(n)*float64(t.Elem().Size()) <= maxAllocation }
	size := integer(args[0])
	switch {
	case t.Kind() == reflect.Chan && inRange(size):
		return reflect.MakeChan(t, size)
	case t.Kind() == reflect.Chan:
		panic(runtimeError("makechan: size out of range"))
	case !inRange(size):
		panic(runtimeError("runtime error: makeslice: len out of range"))
	case !inRange(integer(args[1])) || integer(args[1]) < size:
		panic(runtimeError("runtime error: makeslice: cap out of range"))
	}
	return reflect.MakeSlice(t, size, integer(args[1]))
}

func minOrMax(least bool, args []reflect.Value) float64 {
	if least {
		best := math.Inf(1)
		for _, arg := range args {
			best = min(best, arg.Float())
		}
		return best
	}
	best := math.Inf(-1)
	for _, arg := range args {
		best = max(best, arg.Float())
	}
	return best
}

// printed writes a value as the built-in print does.
func printed(v reflect.Value) string {
	switch v.Kind() {
	case reflect.Slice:
		return fmt.Sprintf("[%d/%d]%#x", v.Len(), v.Cap(), v.Pointer())
	case reflect.Pointer, reflect.Map, reflect.Chan:
		return fmt.Sprintf("%#x", v.Pointer())
	case reflect.Struct:
		if x := contents(v); x != nil {
			return fmt.Sprintf("(%p,%p)", reflect.TypeOf(x), &x)
		}
		return "(0x0,0x0)"
	}
	return fmt.Sprint(v.Interface())
}

func printedAll(args []reflect.Value, separator string) string {
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = printed(arg)
	}
	return strings.Join(texts, separator)
}

func arrayPointer(t reflect.Type) operation {
	return single(func(args []reflect.Value) reflect.Value {
		if have, want := args[0].Len(), t.Elem().Len(); have < want {
			panic(runtimeError(fmt.Sprintf(
				"runtime error: cannot convert slice with length %d to array or pointer to array with length %d", have, want)))
		}
		return args[0].Convert(t)
	})
}

func mapNext(finished []reflect.Value) operation {
	return func(_ *Goroutine, args []reflect.Value) []reflect.Value {
		iterator := contents(args[0]).(*reflect.MapIter)
		if !iterator.Next() {
			return finished
		}
		return []reflect.Value{reflect.ValueOf(true), iterator.Key(), iterator.Value()}
	}
}

// allocating waits for the collector now and then. Making a large array takes no
// time, so on a busy machine a loop could otherwise fill the memory limit with garbage.
func (m *Machine) allocating(size int) operation {
	const collectEvery, pastAnyLimit = 64 << 20, 1 << 41
	return func(_ *Goroutine, args []reflect.Value) []reflect.Value {
		if m.allocated.Add(min(args[0].Int(), collectEvery)*int64(size)) >= collectEvery {
			m.allocated.Store(0)
			runtime.GC()
			guest.MakeRoom(min(args[0].Int(), pastAnyLimit/int64(size)) * int64(size))
		}
		return nil
	}
}
