//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// The program and its child hold a named pipe open, so its end shows that both are gone.
func TestNoProcessOutlivesTheJudge(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	for name, test := range map[string]struct {
		then, maxTime string
		signal        os.Signal
		code          int
		says          string
	}{
		"time limit":      {then: "wait", maxTime: "1s", code: 1, says: "time limit of 1s exceeded"},
		"endless output":  {then: "yes", maxTime: "1m", code: 1, says: "output limit"},
		"child left over": {then: "echo 7", maxTime: "1m", code: 1, says: "got:\n7\n"},
		"Ctrl-C":          {then: "wait", maxTime: "1m", signal: os.Interrupt, code: 130},
		"terminated":      {then: "wait", maxTime: "1m", signal: syscall.SIGTERM, code: 130},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			pipe := filepath.Join(t.TempDir(), "pipe")
			if err := syscall.Mkfifo(pipe, 0o600); err != nil {
				t.Fatal(err)
			}
			// Open for writing too, it stays open between the judge's runs.
			keeper, err := os.OpenFile(pipe, os.O_RDWR, 0)
			if err != nil {
				t.Fatal(err)
			}
			reader, err := os.Open(pipe)
			if err != nil {
				t.Fatal(err)
			}
			defer reader.Close()
			var out strings.Builder
			cmd := exec.Command("playground", "judge", "-max-time", test.maxTime, "line", "--",
				"sh", "-c", `exec 3>"$0"; sleep 600 & echo >&3; `+test.then, pipe)
			cmd.Stdout = &out
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			if test.signal != nil {
				reader.Read(make([]byte, 1))
				cmd.Process.Signal(test.signal)
			}
			cmd.Wait()
			if code := cmd.ProcessState.ExitCode(); code != test.code || !strings.Contains(out.String(), test.says) {
				t.Errorf("exit code %d, want %d and %q in:\n%s", code, test.code, test.says, &out)
			}
			keeper.Close()
			ended := make(chan struct{})
			go func() { io.Copy(io.Discard, reader); close(ended) }()
			select {
			case <-ended:
			case <-time.After(time.Minute):
				t.Fatal("a process is left")
			}
		})
	}
}
