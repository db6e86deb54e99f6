package sandbox

import (
	"fmt"
	"os"
	"runtime"
	"sync"
	"syscall"
)

// prepareLimits starts the threads that the runtime will want. In a binary
// that links cgo each one reserves some 70 MiB of address space, which must
// not come out of the program's share.
func prepareLimits() {
	const threads = 6
	var started, done sync.WaitGroup
	started.Add(threads)
	for range threads {
		done.Go(func() {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			started.Done()
			started.Wait()
		})
	}
	done.Wait()
}

// limitMemory caps the address space. A cap on the data segment, or a
// watchdog, would let one huge allocation through.
func limitMemory(bytes int64) error {
	statm, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return err
	}
	var pages uint64
	if _, err := fmt.Sscan(string(statm), &pages); err != nil {
		return err
	}
	var inherited syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_AS, &inherited); err != nil {
		return err
	}
	limit := min(pages*uint64(os.Getpagesize())+uint64(bytes), inherited.Max)
	return syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: limit, Max: limit})
}
