package run

import (
	"runtime/metrics"
	"time"
)

// watchStack tells when the stacks become deep, and when they no longer are,
// until stop is called. An interpreted call takes more heap than stack, so
// endless recursion mostly ends at the memory limit, with no stack overflow.
func watchStack(changed func(deep bool)) (stop func()) {
	const deepBytes = 8 << 20 // over 5,000 calls
	// Waking in step with the deadlock watchdog would look to it like work.
	const interval = 13 * time.Millisecond
	stopped := make(chan struct{})
	go func() {
		stacks := []metrics.Sample{{Name: "/memory/classes/heap/stacks:bytes"}}
		for deep := false; ; {
			select {
			case <-stopped:
				return
			case <-time.After(interval):
			}
			if metrics.Read(stacks); deep != (stacks[0].Value.Uint64() > deepBytes) {
				deep = !deep
				changed(deep)
			}
		}
	}()
	return func() { close(stopped) }
}
