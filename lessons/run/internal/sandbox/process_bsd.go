//go:build unix && !linux

package sandbox

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
)

// start starts cmd. It stays in the terminal's reach, since nothing else here
// would end a compiled program whose parent is gone.
func start(cmd *exec.Cmd, _ int64) (release func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: cmd.Cancel != nil} // a tool, for killTree
	return func() {}, cmd.Start()
}

func limitTool(*os.Process, ToolLimits) {}

func imageSize(string) (int64, error) { return 0, nil }

// growStack does nothing: here the linker sets a program's stack.
func growStack(*os.Process, int64) {}

// treeMemory is the resident memory of a process's group.
func treeMemory(p *os.Process) (bytes int64) {
	table, _ := exec.Command("/bin/ps", "-A", "-o", "pgid=", "-o", "rss=").Output()
	for line := range strings.Lines(string(table)) {
		var group, kibibytes int64
		if _, err := fmt.Sscan(line, &group, &kibibytes); err == nil && group == int64(p.Pid) {
			bytes += kibibytes << 10
		}
	}
	return bytes
}
