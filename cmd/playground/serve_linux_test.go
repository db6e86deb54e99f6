package main

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// busyChildren returns the /proc folders of the children of pid that have used
// a fifth of a second, which tells a looping worker from one that waits.
func busyChildren(pid int) []string {
	const parentField, userTicksField = 1, 11 // counted from after the name
	stats, _ := filepath.Glob("/proc/[0-9]*/stat")
	var found []string
	for _, name := range stats {
		data, err := os.ReadFile(name)
		if err != nil {
			continue
		}
		fields := strings.Fields(string(data[strings.LastIndex(string(data), ")")+1:]))
		if len(fields) <= userTicksField || fields[parentField] != fmt.Sprint(pid) {
			continue
		}
		if ticks, _ := strconv.Atoi(fields[userTicksField]); ticks >= 20 {
			found = append(found, filepath.Dir(name))
		}
	}
	return found
}

func waitFor(t *testing.T, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !condition(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for", what)
		}
	}
}

// startLoop posts an endless loop, and returns its worker's /proc folder.
func startLoop(ctx context.Context, t *testing.T, pid int, addr string) string {
	t.Helper()
	req, _ := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+addr+"/api/v1/run", strings.NewReader(`{"source": "for {}"}`))
	go func() {
		if resp, err := http.DefaultClient.Do(req); err == nil {
			resp.Body.Close()
		}
	}()
	waitFor(t, "the loop to start", func() bool { return len(busyChildren(pid)) > 0 })
	return busyChildren(pid)[0]
}

func TestHangingUpEndsTheWorker(t *testing.T) {
	t.Parallel()
	cmd, addr := start(t, "-max-time", "10m")
	ctx, hangUp := context.WithCancel(t.Context())
	defer hangUp()
	worker := startLoop(ctx, t, cmd.Process.Pid, addr)
	hangUp()
	waitFor(t, "the worker to end", func() bool { return !slices.Contains(busyChildren(cmd.Process.Pid), worker) })
}

func TestInterruptLeavesNoProcess(t *testing.T) {
	t.Parallel()
	cmd, addr := start(t, "-max-time", "10m")
	worker := startLoop(t.Context(), t, cmd.Process.Pid, addr)
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); err != nil {
		t.Errorf("after Ctrl-C: %v", err)
	}
	if _, err := os.Stat(worker); err == nil {
		t.Errorf("worker %s outlived the playground", worker)
	}
}
