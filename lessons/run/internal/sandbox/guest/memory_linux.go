package guest

import (
	"bytes"
	"os"
	"strconv"
	"sync"
	"syscall"
	"unsafe"
)

// Go takes address space an arena at a time, which with its bookkeeping is a
// step. The heap starts at a random place in its first arena, so without a step
// to spare a program under the limit would fit in some runs and not in others.
const (
	arena = 64 << 20
	step  = arena + 4<<20
)

// spacePerByte is the address space that a byte of heap takes.
var spacePerByte uint64 = 1

// reserve is address space that is under the cap but kept from the runtime, until MakeRoom gives it up.
var reserve struct {
	sync.Mutex
	room          int64
	start         uintptr
	size, givenUp int64
}

// capMemory caps the address space. A cap on the data segment, or a watchdog,
// would let one huge allocation through.
func capMemory(room int64) error {
	// If this fails there is no reserve, and the cap is as strict.
	if space, err := syscall.Mmap(-1, 0, int(2*steps(room)), syscall.PROT_NONE, syscall.MAP_PRIVATE|syscall.MAP_ANON); err == nil {
		reserve.room, reserve.start, reserve.size = room, uintptr(unsafe.Pointer(&space[0])), int64(len(space))
	}
	pages, err := mappedPages()
	if err != nil {
		return os.NewSyscallError("reading /proc/self/statm", err)
	}
	var inherited syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_AS, &inherited); err != nil {
		return os.NewSyscallError("getrlimit", err)
	}
	limit := min(pages*uint64(os.Getpagesize())+uint64(room+step)*spacePerByte, inherited.Max)
	return os.NewSyscallError("setrlimit", syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: limit, Max: limit}))
}

// steps is the address space that the runtime takes for so many bytes.
func steps(bytes int64) int64 { return (bytes + arena - 1) / arena * step }

// MakeRoom comes before making an array of so many bytes. The heap never gives
// address space back, and an array needs one unbroken gap, so the gaps that
// earlier arrays left could keep out one that fits the limit. MakeRoom makes up
// for them from the reserve, and from then on watches what the program holds.
func MakeRoom(bytes int64) {
	reserve.Lock()
	defer reserve.Unlock()
	mapped, held := memoryUse()
	short := min(steps(mapped)+steps(bytes)-reserve.room, reserve.size)
	short -= short % int64(os.Getpagesize())
	if held+bytes > reserve.room || short <= reserve.givenUp {
		return
	}
	if reserve.givenUp == 0 {
		watchHeap(reserve.room + step)
	}
	// This fails only for a range that is not whole pages.
	_, _, _ = syscall.Syscall(syscall.SYS_MUNMAP, reserve.start+uintptr(reserve.givenUp), uintptr(short-reserve.givenUp), 0)
	reserve.givenUp = short
}

// mappedPages does without os.Open, which would start the poller.
func mappedPages() (uint64, error) {
	statm, err := syscall.Open("/proc/self/statm", syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return 0, err
	}
	defer syscall.Close(statm)
	text := make([]byte, 32)
	if _, err := syscall.Read(statm, text); err != nil {
		return 0, err
	}
	pages, _, _ := bytes.Cut(text, []byte(" "))
	return strconv.ParseUint(string(pages), 10, 64)
}
