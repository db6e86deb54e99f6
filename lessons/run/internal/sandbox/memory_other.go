//go:build !linux && !windows

package sandbox

import (
	"os"
	"runtime/metrics"
	"time"
)

func prepareLimits() {}

// limitMemory watches the heap, since macOS enforces no limit of its own. A
// program can pass the limit until the next look.
func limitMemory(bytes int64) error {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	held := func() int64 {
		metrics.Read(samples)
		return int64(samples[0].Value.Uint64() - samples[1].Value.Uint64())
	}
	limit := held() + bytes
	go func() {
		for range time.Tick(10 * time.Millisecond) {
			if held() > limit {
				os.Stderr.WriteString("fatal error: out of memory\n")
				os.Exit(2)
			}
		}
	}()
	return nil
}
