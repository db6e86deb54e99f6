//go:build !unix && !windows

package sandbox

import (
	"errors"
	"os"
	"os/exec"
	"time"
)

// A browser has no processes. These let the packages above compile for it.

func start(*exec.Cmd, int64) (func(), error)       { return nil, errors.ErrUnsupported }
func inherit(*exec.Cmd, *os.File) (uintptr, error) { return 0, errors.ErrUnsupported }
func killTree(*os.Process) error                   { return errors.ErrUnsupported }
func imageSize(string) (int64, error)              { return 0, errors.ErrUnsupported }
func limitTool(*os.Process, ToolLimits)            {}
func processorTime() time.Duration                 { return 0 }
func growStack(*os.Process, int64)                 {}
func treeMemory(*os.Process) int64                 { return 0 }
