package sandbox

import (
	"runtime"
	"sync"

	"github.com/landlock-lsm/go-landlock/landlock"
)

// startThreads starts the threads that the runtime will want. In a binary
// that links cgo each one reserves address space for its stack, which must
// not come out of the program's share.
func startThreads() { onThreads(4, func() {}) }

// onThreads calls f on that many different threads.
func onThreads(threads int, f func()) {
	var started, done sync.WaitGroup
	started.Add(threads)
	for range threads {
		done.Go(func() {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			started.Done()
			started.Wait()
			f()
		})
	}
	done.Wait()
}

// landlockWorker is guest.Landlock by a library that also reaches cgo's threads.
func landlockWorker() error { return landlock.V6.BestEffort().Restrict() }
