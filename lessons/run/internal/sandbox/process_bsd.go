//go:build unix && !linux

package sandbox

import (
	"os"
	"os/exec"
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
