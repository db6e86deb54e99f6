package sandbox

import (
	"context"
	"os/exec"
	"time"
)

// ToolLimits bound a program of the Go toolchain, in bytes, as far as the
// system allows. The zero value bounds nothing.
type ToolLimits struct{ Memory, FileSize int64 }

// A Tool is a trusted program, which may be given a stranger's source.
type Tool struct {
	Dir    string
	Env    []string
	Limits ToolLimits
}

// Run returns the start of the tool's standard output and error. When ctx ends
// it kills the tool and its children.
func (t Tool) Run(ctx context.Context, path string, args ...string) (stdout, stderr string, err error) {
	cmd := exec.CommandContext(ctx, path, args...)
	var out, log head
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = t.Dir, t.Env, &out, &log
	cmd.Cancel, cmd.WaitDelay = func() error { return killTree(cmd.Process) }, 5*time.Second
	release, err := start(cmd, t.Limits.Memory)
	if err != nil {
		return "", "", err
	}
	defer release()
	if t.Limits != (ToolLimits{}) {
		limitTool(cmd.Process, t.Limits)
	}
	err = cmd.Wait()
	return string(out), string(log), err
}

// A head keeps the start of what is written to it.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	const size = 256 << 10
	*h = append(*h, p[:min(len(p), size-len(*h))]...)
	return len(p), nil
}
