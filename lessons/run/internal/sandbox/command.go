package sandbox

import (
	"context"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

// A Command is a user's own program. It is held to limits, but not confined.
type Command struct {
	Path string
	Args []string
	// Env is added to this process's environment.
	Env []string
}

// Run runs the program once, and then ends whatever it started. The state is that
// of a Finished program. A limit of 0 on memory is none.
func (c Command) Run(ctx context.Context, stdin string, limits Limits) (Result, *os.ProcessState, error) {
	running, stop := context.WithCancel(ctx)
	defer stop()
	var (
		mu     sync.Mutex
		result Result
	)
	stopAt := func(status Status) {
		mu.Lock()
		defer mu.Unlock()
		if result.Status == Finished {
			result.Status = status
		}
		stop()
	}

	// With pipes of its own, Wait does not wait for a child that holds them open.
	var ours, theirs [3]*os.File
	for i := range ours {
		r, w, err := os.Pipe()
		if err != nil {
			return Result{}, nil, err
		}
		defer r.Close()
		defer w.Close()
		if ours[i], theirs[i] = r, w; i == 0 {
			ours[i], theirs[i] = w, r
		}
	}
	cmd := exec.CommandContext(running, c.Path, c.Args...)
	cmd.Env = append(os.Environ(), c.Env...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = theirs[0], theirs[1], theirs[2]
	cmd.Cancel = func() error { return killTree(cmd.Process) }
	started := time.Now()
	release, err := start(cmd, limits.Memory)
	if err != nil {
		return Result{}, nil, err
	}
	growStack(cmd.Process, limits.Memory/4)
	for _, file := range theirs {
		file.Close()
	}
	go func() {
		_, _ = io.Copy(ours[0], strings.NewReader(stdin)) // a program need not read it all
		ours[0].Close()
	}()
	drained := make(chan struct{}, 2)
	for i, stream := range []*[]byte{&result.Stdout, &result.Stderr} {
		go func() {
			defer func() { drained <- struct{}{} }()
			for buffer := make([]byte, 16<<10); ; {
				n, err := ours[1+i].Read(buffer)
				mu.Lock()
				fits := result.AddOutput(stream, buffer[:n], limits.Output)
				mu.Unlock()
				if !fits {
					stopAt(OutputLimit)
				}
				if !fits || err != nil {
					return
				}
			}
		}()
	}
	clock := time.AfterFunc(limits.Time, func() { stopAt(TimeLimit) })
	go watchMemory(running, cmd.Process, limits.Memory, func() { stopAt(MemoryLimit) })

	_ = cmd.Wait() // the caller reads ProcessState
	elapsed := time.Since(started)
	clock.Stop()
	stop()
	_ = killTree(cmd.Process) // fails when nothing is left
	release()
	// Only a child that left the process group can still hold a pipe.
	giveUp, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	for range 2 {
		select {
		case <-drained:
		case <-giveUp.Done():
		}
	}
	mu.Lock()
	defer mu.Unlock()
	return Result{Status: result.Status, Stdout: result.Stdout, Stderr: result.Stderr, Elapsed: elapsed}, cmd.ProcessState, ctx.Err()
}

// watchMemory measures what is in use. A cap on address space would stop the JVM
// and others that reserve far more than they use.
func watchMemory(ctx context.Context, p *os.Process, limit int64, exceeded func()) {
	if limit == 0 {
		return
	}
	for tick := time.Tick(100 * time.Millisecond); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
			if treeMemory(p) > limit {
				exceeded()
			}
		}
	}
}
