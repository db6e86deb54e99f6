package sandbox

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// idleCommit is a generous figure for what a process commits before its job.
const idleCommit = 64 << 20

// start starts cmd in a job object, which caps its committed memory (unless
// that is 0) and ends it with this process. Call release once cmd is waited for.
func start(cmd *exec.Cmd, memory int64) (release func(), err error) {
	job, err := newJob(memory)
	if err != nil {
		return nil, err
	}
	release = func() { _ = windows.CloseHandle(job) }
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.CreationFlags = windows.CREATE_NEW_PROCESS_GROUP // out of reach of Ctrl-C
	if err := cmd.Start(); err != nil {
		release()
		return nil, err
	}
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, uint32(cmd.Process.Pid))
	if err == nil {
		err = windows.AssignProcessToJobObject(job, process)
		_ = windows.CloseHandle(process)
	}
	// A quick tool may have ended already. A worker or a Binary cannot have, as it waits for input.
	if isTool := cmd.Cancel != nil; err != nil && !isTool {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		release()
		return nil, os.NewSyscallError("AssignProcessToJobObject", err)
	}
	return release, nil
}

func newJob(memory int64) (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, os.NewSyscallError("CreateJobObject", err)
	}
	info := new(windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION)
	info.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if memory > 0 {
		info.BasicLimitInformation.LimitFlags |= windows.JOB_OBJECT_LIMIT_PROCESS_MEMORY
		info.ProcessMemoryLimit = uintptr(memory + idleCommit)
	}
	// The call takes a bare address, so info must not move.
	var pinner runtime.Pinner
	pinner.Pin(info)
	defer pinner.Unpin()
	if _, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(info)), uint32(unsafe.Sizeof(*info))); err != nil {
		_ = windows.CloseHandle(job)
		return 0, os.NewSyscallError("SetInformationJobObject", err)
	}
	return job, nil
}

func inherit(cmd *exec.Cmd, file *os.File) (uintptr, error) {
	handle := file.Fd()
	cmd.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: []syscall.Handle{syscall.Handle(handle)}}
	return handle, windows.SetHandleInformation(windows.Handle(handle), windows.HANDLE_FLAG_INHERIT, windows.HANDLE_FLAG_INHERIT)
}

// killTree leaves the process's children to the closing of its job.
func killTree(p *os.Process) error { return p.Kill() }

func limitTool(*os.Process, ToolLimits) {}

// imageSize is 0 because the job object counts the image.
func imageSize(string) (int64, error) { return 0, nil }

func processorTime() time.Duration {
	var created, exited, kernel, user windows.Filetime
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &kernel, &user) // cannot fail for this process
	ticks := func(t windows.Filetime) time.Duration {
		return time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)
	}
	return (ticks(kernel) + ticks(user)) * 100
}

// growStack does nothing: here the linker sets a program's stack.
func growStack(*os.Process, int64) {}

// treeMemory is 0 because the job object refuses memory past the limit.
func treeMemory(*os.Process) int64 { return 0 }
