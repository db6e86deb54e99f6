//go:build !linux && !windows

package guest

import (
	"os"
	"runtime"
	"runtime/metrics"
)

// capMemory looks at the heap after each collection, since macOS enforces no
// limit of its own. A timer would hide Go's report of a deadlock.
func capMemory(room int64) error {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}, {Name: "/memory/classes/heap/free:bytes"}}
	held := func() int64 {
		metrics.Read(samples)
		return int64(samples[0].Value.Uint64() - samples[1].Value.Uint64() - samples[2].Value.Uint64())
	}
	var look func(limit int64)
	look = func(limit int64) {
		if held() > limit {
			print("fatal error: out of memory\n")
			os.Exit(2)
		}
		runtime.AddCleanup(new(*byte), look, limit)
	}
	look(held() + room)
	return nil
}
