package support

import (
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"

	"github.com/mazebook/mazebook/lessons/run/internal/sandbox/guest"
)

// Go collects while the program runs, and holds the program back only by
// giving it marking to do. A small heap has next to none, and making an array
// takes no time, so while the collector's thread waits for a core a loop can
// fill the memory limit with garbage. The program therefore says what it is
// about to make, and waits for a collection if the heap has grown too far.

// large is the size past which an allocation is counted. Smaller ones take
// long enough for the collector to keep up.
const large = 4 << 10

// Int is int, a name that the program may have taken.
type Int = int

// Making comes before making count values of size bytes, and returns count.
func Making(size, count int) int {
	if count > large/size {
		making(size, count)
	}
	return count
}

var heap struct {
	// unseen counts the bytes made since the last look at the heap.
	unseen atomic.Int64
	sync.Mutex
	// kept is what outlived the last wait.
	kept int64
}

func making(size, count int) {
	const lookEvery, pastAnyLimit = 4 << 20, 1 << 41
	bytes := int64(size) * min(int64(count), pastAnyLimit/int64(size))
	if heap.unseen.Add(bytes) < lookEvery {
		return
	}
	heap.Lock() // other goroutines wait too
	defer heap.Unlock()
	// Going half way to the limit each time keeps the waits few.
	limit := debug.SetMemoryLimit(-1)
	if heapBytes()+bytes > heap.kept+max((limit-heap.kept)/2, limit/16) {
		debug.FreeOSMemory()
		heap.kept = heapBytes()
	}
	guest.MakeRoom(bytes)
	heap.unseen.Store(0)
}

func heapBytes() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
