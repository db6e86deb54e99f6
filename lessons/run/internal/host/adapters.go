package host

import (
	"container/heap"
	"io"
	"math/rand"
	"reflect"
	"sync"

	"github.com/mazebook/mazebook/lessons/run/internal/lower"
)

// Compiled code can call only compiled methods, so a boxed value is handed to
// it inside a type that has the methods of the interface it asks for.

type (
	boxedError  struct{ boxed }
	boxedObject struct{ boxed }
)

var _ interface {
	heap.Interface
	io.ReadWriter
	sync.Locker
	rand.Source
} = boxedObject{}

func adapt(x any, to reflect.Type) reflect.Value {
	if x == nil {
		return reflect.Zero(to)
	}
	b, isBoxed := x.(boxed)
	if !isBoxed || to.NumMethod() == 0 {
		return reflect.ValueOf(x)
	}
	for _, adapter := range values(boxedError{b}, boxedObject{b}) {
		if adapter.Type().Implements(to) {
			return adapter
		}
	}
	panic(refusal(lower.UseLibraryType, "the interpreter cannot pass a %s to the library as a %s", b.typ.name, to))
}

func unadapt(x any) any {
	if adapter, ok := x.(interface{ original() boxed }); ok {
		return adapter.original()
	}
	return x
}

func (b boxed) original() boxed { return b }

func (b boxed) has(method string) bool {
	_, ok := b.typ.methods[method]
	return ok
}

func (b boxed) call(method string, args ...reflect.Value) []reflect.Value {
	return b.typ.m.callBack(b.typ.methods[method], append(values(b.value), args...))
}

func (b boxedError) Error() string { return b.call("Error")[0].String() }

func (b boxedObject) Len() int           { return int(b.call("Len")[0].Int()) }
func (b boxedObject) Less(i, j int) bool { return b.call("Less", values(i, j)...)[0].Bool() }
func (b boxedObject) Swap(i, j int)      { b.call("Swap", values(i, j)...) }
func (b boxedObject) Push(x any)         { b.call("Push", values(Interface{x})...) }
func (b boxedObject) Pop() any           { return contents(b.call("Pop")[0]) }
func (b boxedObject) Lock()              { b.call("Lock") }
func (b boxedObject) Unlock()            { b.call("Unlock") }
func (b boxedObject) Int63() int64       { return b.call("Int63")[0].Int() }
func (b boxedObject) Seed(seed int64)    { b.call("Seed", values(seed)...) }

func (b boxedObject) Read(p []byte) (int, error)  { return b.transfer("Read", p) }
func (b boxedObject) Write(p []byte) (int, error) { return b.transfer("Write", p) }

func (b boxedObject) transfer(method string, p []byte) (int, error) {
	results := b.call(method, values(p)...)
	err, _ := adapt(contents(results[1]), reflect.TypeFor[error]()).Interface().(error)
	return int(results[0].Int()), err
}
