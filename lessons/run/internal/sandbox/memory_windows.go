package sandbox

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/windows"
)

// idleCommit is a generous figure for what a worker commits before its job.
const idleCommit = 64 << 20

func prepareLimits() {}

// limitMemory puts the worker in a job object that caps its committed memory.
func limitMemory(bytes int64) error {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return err
	}
	info := new(windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION)
	info.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_PROCESS_MEMORY
	info.ProcessMemoryLimit = uintptr(bytes + idleCommit)
	// The call takes a bare address, so info must not move.
	var pinner runtime.Pinner
	pinner.Pin(info)
	defer pinner.Unpin()
	if _, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(info)), uint32(unsafe.Sizeof(*info))); err != nil {
		return err
	}
	return windows.AssignProcessToJobObject(job, windows.CurrentProcess())
}
