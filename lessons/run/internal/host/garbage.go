package host

import (
	"reflect"
	"runtime"
)

// allocating waits for the collector now and then. Making a large array takes no
// time, so on a busy machine a loop could otherwise fill the memory limit with garbage.
func (m *Machine) allocating(size int) operation {
	const collectEvery = 64 << 20
	return func(_ *Goroutine, args []reflect.Value) []reflect.Value {
		if m.allocated.Add(min(args[0].Int(), collectEvery)*int64(size)) >= collectEvery {
			m.allocated.Store(0)
			runtime.GC()
		}
		return nil
	}
}
