package run

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func waitFor(t *testing.T, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !condition(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for", what)
		}
	}
}

// stat returns the fields of a process's stat file from its state on, or nil.
func stat(file string) []string {
	data, _ := os.ReadFile(file)
	return strings.Fields(string(data[strings.LastIndex(string(data), ")")+1:]))
}

// findLoop waits for a sandboxed child of parent that has computed for a while.
func findLoop(t *testing.T, parent int) (pid int) {
	const parentField, userTicksField = 1, 11
	waitFor(t, "the loop to start", func() bool {
		files, _ := filepath.Glob("/proc/[0-9]*/stat")
		for _, file := range files {
			if fields := stat(file); len(fields) > userTicksField && fields[parentField] == fmt.Sprint(parent) {
				command, _ := os.ReadFile(filepath.Join(filepath.Dir(file), "cmdline"))
				if ticks, _ := strconv.Atoi(fields[userTicksField]); ticks >= 15 && strings.Contains(string(command), fmt.Sprint(DefaultLimits().Memory)) {
					pid, _ = strconv.Atoi(filepath.Base(filepath.Dir(file)))
				}
			}
		}
		return pid != 0
	})
	return pid
}

func TestAKilledRunFailsAlone(t *testing.T) { onBothEngines(t, testAKilledRunFailsAlone) }

func testAKilledRunFailsAlone(t *testing.T, engine Engine) {
	r := newRunnerOn(t, engine, Limits{})
	failed := make(chan error, 1)
	go func() {
		_, err := r.Run(t.Context(), Request{Source: "for {}"})
		failed <- err
	}()
	syscall.Kill(findLoop(t, os.Getpid()), syscall.SIGKILL)
	if err := <-failed; err == nil || !strings.Contains(err.Error(), "middle of the run") {
		t.Errorf("got %v", err)
	}
	if next := mustRun(t, r, Request{Source: "fmt.Print(1)"}); next.Stdout != "1" {
		t.Errorf("the next run gave %+v", next)
	}
}

func TestCancelAndCloseStopARun(t *testing.T) { onBothEngines(t, testCancelAndCloseStopARun) }

func testCancelAndCloseStopARun(t *testing.T, engine Engine) {
	r := newRunnerOn(t, engine, Limits{Time: time.Hour})
	stopLoop := func(ctx context.Context, stop func()) error {
		ended := make(chan error, 1)
		go func() {
			_, err := r.Run(ctx, Request{Source: "for {}"})
			ended <- err
		}()
		pid := findLoop(t, os.Getpid())
		stop()
		waitFor(t, "the run to die", func() bool { return len(stat(fmt.Sprintf("/proc/%d/stat", pid))) == 0 })
		return <-ended
	}
	if err := stopLoop(context.WithCancel(t.Context())); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run gave %v", err)
	}
	during := stopLoop(t.Context(), r.Close)
	_, after := r.Run(t.Context(), Request{})
	for _, err := range []error{during, after} {
		if err == nil || !strings.Contains(err.Error(), "closed") {
			t.Errorf("a closed runner gave %v", err)
		}
	}
}

func TestARunDiesWithItsServer(t *testing.T) {
	skipIfShort(t)
	const variable = "MAZEBOOK_TEST_SERVER"
	if engine := os.Getenv(variable); engine != "" {
		mustRun(t, newRunnerOn(t, Engine(engine), Limits{Time: time.Hour}), Request{Source: "for {}"})
		return
	}
	name := t.Name()
	onBothEngines(t, func(t *testing.T, engine Engine) {
		server := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+name+"$")
		server.Env = append(os.Environ(), variable+"="+string(engine), "TMPDIR="+t.TempDir())
		if err := server.Start(); err != nil {
			t.Fatal(err)
		}
		pid := findLoop(t, server.Process.Pid)
		if status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)); len(Unenforced()) == 0 && !strings.Contains(string(status), "Seccomp:\t2") {
			t.Error("the run is under no seccomp filter")
		}
		server.Process.Kill()
		server.Wait()
		waitFor(t, "the run to die", func() bool {
			fields := stat(fmt.Sprintf("/proc/%d/stat", pid))
			return len(fields) == 0 || fields[0] == "Z"
		})
	})
}
