//go:build amd64 || arm64

package guest

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"unsafe"
)

// allowedCalls are what the Go runtime and the C library's threads need. None
// makes a descriptor for a file or a socket, or reaches another process.
var allowedCalls = [...]uint32{
	syscall.SYS_READ, syscall.SYS_WRITE, syscall.SYS_CLOSE, syscall.SYS_FSYNC,
	syscall.SYS_MMAP, syscall.SYS_MUNMAP, syscall.SYS_MADVISE, syscall.SYS_MPROTECT, syscall.SYS_BRK,
	syscall.SYS_FUTEX, syscall.SYS_SET_ROBUST_LIST, sysRseq, syscall.SYS_SCHED_YIELD, syscall.SYS_SCHED_GETAFFINITY,
	syscall.SYS_RT_SIGACTION, syscall.SYS_RT_SIGPROCMASK, syscall.SYS_RT_SIGRETURN, syscall.SYS_SIGALTSTACK, syscall.SYS_RESTART_SYSCALL,
	syscall.SYS_EPOLL_CREATE1, syscall.SYS_EPOLL_CTL, syscall.SYS_EPOLL_PWAIT, syscall.SYS_EVENTFD2,
	syscall.SYS_NANOSLEEP, syscall.SYS_CLOCK_GETTIME, syscall.SYS_GETRUSAGE, sysGetrandom,
	syscall.SYS_GETPID, syscall.SYS_GETTID, syscall.SYS_EXIT, syscall.SYS_EXIT_GROUP,
}

const (
	allow = 0x7fff0000
	// "No such call" makes the C library fall back, as from clone3 to clone.
	deny = 0x00050000 | uint32(syscall.ENOSYS)
)

// HasSeccomp reports whether the kernel offers seccomp filters.
func HasSeccomp() bool {
	const askAction = 2
	action := uint32(allow)
	_, _, errno := syscall.RawSyscall(sysSeccomp, askAction, 0, uintptr(unsafe.Pointer(&action)))
	return errno == 0
}

// Seccomp leaves every thread the allowed calls, new threads, and signals to itself.
func Seccomp() error {
	if !HasSeccomp() {
		return nil
	}
	const setFilter, allThreads = 1, 1
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if _, _, errno := syscall.RawSyscall6(syscall.SYS_PRCTL, prSetNoNewPrivs, 1, 0, 0, 0, 0); errno != 0 {
		return os.NewSyscallError("prctl", errno)
	}
	code := filter()
	program := syscall.SockFprog{Len: uint16(len(code)), Filter: &code[0]}
	switch thread, _, errno := syscall.RawSyscall(sysSeccomp, setFilter, allThreads, uintptr(unsafe.Pointer(&program))); {
	case errno != 0:
		return os.NewSyscallError("seccomp", errno)
	case thread != 0:
		return errors.New("seccomp: a thread did not take the filter")
	}
	return nil
}

func filter() []syscall.SockFilter {
	const number, architecture, firstArgument = 0, 4, 16 // offsets in struct seccomp_data
	load := func(offset uint32) syscall.SockFilter {
		return syscall.SockFilter{Code: syscall.BPF_LD | syscall.BPF_W | syscall.BPF_ABS, K: offset}
	}
	skip := func(test uint16, value uint32, ifTrue, ifFalse int) syscall.SockFilter {
		return syscall.SockFilter{Code: syscall.BPF_JMP | test | syscall.BPF_K, K: value, Jt: uint8(ifTrue), Jf: uint8(ifFalse)}
	}
	answer := func(action uint32) syscall.SockFilter {
		return syscall.SockFilter{Code: syscall.BPF_RET | syscall.BPF_K, K: action}
	}
	code := []syscall.SockFilter{load(architecture), skip(syscall.BPF_JEQ, auditArchitecture, 1, 0), answer(deny), load(number)}
	ending := []syscall.SockFilter{
		skip(syscall.BPF_JEQ, syscall.SYS_CLONE, 0, 2), load(firstArgument), skip(syscall.BPF_JSET, syscall.CLONE_THREAD, 4, 3),
		skip(syscall.BPF_JEQ, syscall.SYS_TGKILL, 0, 2), load(firstArgument), skip(syscall.BPF_JEQ, uint32(syscall.Getpid()), 1, 0),
		answer(deny), answer(allow),
	}
	for i, call := range allowedCalls {
		code = append(code, skip(syscall.BPF_JEQ, call, len(allowedCalls)-i-1+len(ending)-1, 0))
	}
	return append(code, ending...)
}
