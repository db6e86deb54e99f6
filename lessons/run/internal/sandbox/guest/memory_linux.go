package guest

import (
	"bytes"
	"os"
	"strconv"
	"syscall"
)

// step is how much address space Go takes at a time, with its bookkeeping. The
// heap starts at a random place in its first step, so without one to spare a
// program under the limit would fit in some runs and not in others.
const step = (64 + 4) << 20

// capMemory caps the address space. A cap on the data segment, or a watchdog,
// would let one huge allocation through.
func capMemory(room int64) error {
	pages, err := mappedPages()
	if err != nil {
		return os.NewSyscallError("reading /proc/self/statm", err)
	}
	var inherited syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_AS, &inherited); err != nil {
		return os.NewSyscallError("getrlimit", err)
	}
	limit := min(pages*uint64(os.Getpagesize())+uint64(room)+step, inherited.Max)
	return os.NewSyscallError("setrlimit", syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: limit, Max: limit}))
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
