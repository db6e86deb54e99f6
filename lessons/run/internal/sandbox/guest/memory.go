package guest

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// LimitMemory lets the process grow by limit bytes, less those already spent.
func LimitMemory(limit, spent int64) error {
	// Stacks grow by doubling and the old one is held during the copy.
	debug.SetMaxStack(int(min(limit/4, math.MaxInt32)))
	// Collect hard before the limit, so that garbage does not count against it.
	debug.SetMemoryLimit((limit - spent) / 4 * 3)
	return capMemory(limit - spent)
}

// memoryUse returns what the runtime has mapped, and the part of it that is not free.
func memoryUse() (mapped, held int64) {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}, {Name: "/memory/classes/heap/free:bytes"}}
	metrics.Read(samples)
	mapped = int64(samples[0].Value.Uint64())
	return mapped, mapped - int64(samples[1].Value.Uint64()+samples[2].Value.Uint64())
}

// watchHeap ends the process as the runtime would, if it holds more than limit
// now or after any later collection. A timer would hide Go's report of a deadlock.
func watchHeap(limit int64) {
	if _, held := memoryUse(); held > limit {
		print("fatal error: out of memory\n")
		os.Exit(2)
	}
	runtime.AddCleanup(new(*byte), watchHeap, limit)
}
