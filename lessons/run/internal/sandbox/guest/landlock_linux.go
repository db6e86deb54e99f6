//go:build amd64 || arm64

package guest

import (
	"os"
	"syscall"
	"unsafe"
)

const (
	sysLandlockCreateRuleset = 444
	sysLandlockRestrictSelf  = 446
	prSetNoNewPrivs          = 38
)

// LandlockVersion is 0 where the kernel has no Landlock.
func LandlockVersion() int {
	const askVersion = 1
	version, _, errno := syscall.RawSyscall(sysLandlockCreateRuleset, 0, 0, askVersion)
	if errno != 0 {
		return 0
	}
	return int(version)
}

// HasLandlock reports whether the kernel offers Landlock.
func HasLandlock() bool { return LandlockVersion() > 0 }

// Landlock takes from every thread all rights to files and, as far as the
// kernel goes, to TCP and to other processes. It fails in a binary with cgo.
func Landlock() error {
	version := LandlockVersion()
	if version == 0 {
		return nil
	}
	var denied struct{ files, network, scopes uint64 }
	denied.files = 1<<[]int{1: 13, 2: 14, 3: 15, 4: 15, 5: 16}[min(version, 5)] - 1
	if version >= 4 {
		denied.network = 0b11 // bind and connect
	}
	if version >= 6 {
		denied.scopes = 0b11 // abstract sockets and signals
	}
	ruleset, _, errno := syscall.RawSyscall(sysLandlockCreateRuleset, uintptr(unsafe.Pointer(&denied)), unsafe.Sizeof(denied), 0)
	if errno != 0 {
		return os.NewSyscallError("landlock_create_ruleset", errno)
	}
	defer syscall.Close(int(ruleset))
	if _, _, errno = syscall.AllThreadsSyscall6(syscall.SYS_PRCTL, prSetNoNewPrivs, 1, 0, 0, 0, 0); errno == 0 {
		_, _, errno = syscall.AllThreadsSyscall(sysLandlockRestrictSelf, ruleset, 0, 0)
	}
	if errno != 0 {
		return os.NewSyscallError("landlock_restrict_self", errno)
	}
	return nil
}
