package sandbox

import (
	"debug/elf"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// The kernel sends Pdeathsig when the thread that forked ends, so all children
// come from one thread that lasts as long as the process.
var launcher = sync.OnceValue(func() chan<- func() {
	launches := make(chan func())
	go func() {
		runtime.LockOSThread()
		for launch := range launches {
			launch()
		}
	}()
	return launches
})

// start starts cmd tied to this process, and out of reach of the terminal's
// Ctrl-C. A guest caps its own memory. Call release once cmd is waited for.
func start(cmd *exec.Cmd, _ int64) (release func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	started := make(chan error)
	launcher() <- func() { started <- cmd.Start() }
	return func() {}, <-started
}

// limitTool caps a Go tool that has just been started.
func limitTool(p *os.Process, limits ToolLimits) {
	const idleAddressSpace = 1280 << 20
	for resource, bytes := range map[int]int64{unix.RLIMIT_AS: idleAddressSpace + limits.Memory, unix.RLIMIT_FSIZE: limits.FileSize} {
		// This fails only if the tool has ended, or has a lower limit already.
		_ = unix.Prlimit(p.Pid, resource, &unix.Rlimit{Cur: uint64(bytes), Max: uint64(bytes)}, nil)
	}
}

// imageSize is the memory that a binary's variables take before it runs.
func imageSize(path string) (size int64, err error) {
	binary, err := elf.Open(path)
	if err != nil {
		return 0, err
	}
	defer binary.Close()
	for _, segment := range binary.Progs {
		if segment.Type == elf.PT_LOAD && segment.Flags&elf.PF_W != 0 {
			size += int64(segment.Memsz)
		}
	}
	return size, nil
}
