package host

import (
	"reflect"
	"runtime"

	"github.com/mazebook/mazebook/lessons/run/internal/sandbox/guest"
)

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
