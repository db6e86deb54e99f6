package run

import (
	"runtime"

	"github.com/mazebook/mazebook/lessons/run/internal/sandbox/guest"
)

// Unenforced names, in English, the parts of the sandbox that this system
// lacks. It is empty where programs run under the full sandbox.
func Unenforced() []string {
	missing := []string{}
	if !guest.HasLandlock() {
		missing = append(missing, "the kernel's guard on files (Landlock)")
	}
	if !guest.HasSeccomp() {
		missing = append(missing, "the kernel's guard on the network and other processes (seccomp)")
	}
	if runtime.GOOS != "linux" && runtime.GOOS != "windows" {
		missing = append(missing, "a strict memory limit")
	}
	return missing
}
