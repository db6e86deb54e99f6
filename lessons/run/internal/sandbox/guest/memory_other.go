//go:build !linux

package guest

import "runtime"

// capMemory watches the heap, since macOS enforces no limit of its own. On
// Windows the parent's job object is the cap, and this is a second guard.
func capMemory(room int64) error {
	if runtime.GOOS == "windows" {
		room += 64 << 20 // as the job object allows
	}
	_, held := memoryUse()
	watchHeap(held + room)
	return nil
}

// MakeRoom has nothing to do: only on Linux do gaps in the heap count as memory.
func MakeRoom(int64) {}
