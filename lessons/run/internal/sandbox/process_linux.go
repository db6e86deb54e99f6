package sandbox

import (
	"debug/elf"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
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

// growStack lets a program that has just been started recurse as on a judge.
func growStack(p *os.Process, bytes int64) {
	var limit unix.Rlimit
	if unix.Prlimit(p.Pid, unix.RLIMIT_STACK, nil, &limit) == nil && limit.Cur < uint64(bytes) {
		limit.Cur = min(uint64(bytes), limit.Max)
		_ = unix.Prlimit(p.Pid, unix.RLIMIT_STACK, &limit, nil) // fails only if it has ended
	}
}

// treeMemory is the resident memory of a process's group.
func treeMemory(p *os.Process) (bytes int64) {
	const group, residentPages = 2, 21 // of the fields after the name
	files, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, file := range files {
		stat, _ := os.ReadFile(file)
		fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
		if len(fields) > residentPages && fields[group] == strconv.Itoa(p.Pid) {
			pages, _ := strconv.ParseInt(fields[residentPages], 10, 64)
			bytes += pages * int64(os.Getpagesize())
		}
	}
	return bytes
}
