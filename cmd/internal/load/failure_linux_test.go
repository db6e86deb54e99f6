package load_test

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"testing"
	"time"
)

// looping is more processor time than a spare worker takes.
const looping = 200 * time.Millisecond

// startLoop returns the process of an endless run, and how its request ends.
func (s *server) startLoop(ctx context.Context, t *testing.T) (pid int, ended <-chan error) {
	t.Helper()
	result, before := make(chan error, 1), s.children()
	go func() {
		result <- newClient(s.URL, "").expect(ctx, "secret := 0\nfor { secret++ }", "time_limit")
	}()
	eventually(t, func() string {
		for child, spent := range s.children() {
			if before[child] < looping && spent >= looping {
				pid = child
				return ""
			}
		}
		return "the loop did not start"
	})
	return pid, result
}

func startSettled(t *testing.T, flags ...string) *server {
	s := start(t, append(flags, "-engine", "yaegi")...)
	s.settle(t)
	return s
}

func TestAKilledWorkerFailsItsRunAlone(t *testing.T) {
	t.Parallel()
	s := startSettled(t, "-max-time", "10m", "-log", "info")
	pid, ended := s.startLoop(t.Context(), t)
	neighbour, neighbourEnded := s.startLoop(t.Context(), t)
	syscall.Kill(pid, syscall.SIGKILL)
	if err := <-ended; err == nil || !strings.HasPrefix(err.Error(), "500") {
		t.Errorf("the killed run got %v", err)
	}
	spent := s.children()[neighbour]
	eventually(t, func() string {
		if s.children()[neighbour] < spent+looping || len(neighbourEnded) > 0 {
			return "the other run did not go on"
		}
		return ""
	})
	if err := newClient(s.URL, "").expect(t.Context(), `panic("secret")`, "runtime_error"); err != nil {
		t.Error(err)
	}
	s.Stop()
	log := s.Log.String()
	if strings.Contains(log, "secret") || !strings.Contains(log, "status=runtime_error") ||
		!strings.Contains(log, `level=ERROR msg=request path=/api/v1/run error="the worker ended in the middle of the run" code=500`) {
		t.Errorf("the log is:\n%s", log)
	}
}

func TestHangingUpOrCtrlCEndsTheWorker(t *testing.T) {
	t.Parallel()
	s := startSettled(t, "-max-time", "10m")
	ctx, hangUp := context.WithCancel(t.Context())
	defer hangUp()
	pid, _ := s.startLoop(ctx, t)
	hangUp()
	eventually(t, func() string {
		if _, alive := s.children()[pid]; alive {
			return "the worker outlived its request"
		}
		return ""
	})

	pid, _ = s.startLoop(t.Context(), t)
	if err := s.Stop(); err != nil {
		t.Errorf("after Ctrl-C: %v", err)
	}
	if _, err := os.Stat(fmt.Sprint("/proc/", pid)); err == nil {
		t.Error("the worker outlived the playground")
	}
}

func TestSIGTERMLetsARunFinish(t *testing.T) {
	t.Parallel()
	s := startSettled(t)
	_, ended := s.startLoop(t.Context(), t)
	s.Process.Signal(syscall.SIGTERM)
	if err := <-ended; err != nil {
		t.Error(err)
	}
	if err := s.Wait(); err != nil || len(s.files("mazebook*")) > 0 {
		t.Errorf("it ended with %v, and left %s", err, s.files("mazebook*"))
	}
}

func TestCtrlCCutsAGracefulStopShort(t *testing.T) {
	t.Parallel()
	s := startSettled(t, "-max-time", "30s")
	_, ended := s.startLoop(t.Context(), t)
	s.Process.Signal(syscall.SIGTERM)
	eventually(t, func() string {
		conn, err := net.Dial("tcp", s.addr())
		if err != nil {
			return ""
		}
		conn.Close()
		return "a stopping server still takes connections"
	})
	s.Process.Signal(os.Interrupt)
	if err := <-ended; err == nil || !strings.HasPrefix(err.Error(), "503") {
		t.Errorf("the run got %v", err)
	}
	if err := s.Wait(); err != nil || len(s.files("mazebook*")) > 0 {
		t.Errorf("it ended with %v, and left %s", err, s.files("mazebook*"))
	}
}

func TestClosingTheTerminalLeavesNothing(t *testing.T) {
	t.Parallel()
	if signal.Ignored(syscall.SIGHUP) {
		t.Skip("the server would inherit nohup")
	}
	s := startSettled(t, "-max-time", "10m")
	_, ended := s.startLoop(t.Context(), t)
	s.Process.Signal(syscall.SIGHUP)
	if err := <-ended; err == nil || !strings.HasPrefix(err.Error(), "503") {
		t.Errorf("the run got %v", err)
	}
	s.Process.Signal(syscall.SIGHUP) // the shell sends one too
	if err := s.Wait(); err != nil || len(s.files("mazebook*")) > 0 {
		t.Errorf("it ended with %v, and left %s", err, s.files("mazebook*"))
	}
}

func TestTheNextServerClearsUpAfterAKilledOne(t *testing.T) {
	t.Parallel()
	killed := startSettled(t)
	left := killed.files("mazebook-go-*")
	killed.Process.Kill()
	killed.Wait()
	next := startIn(t, killed.temporary)
	next.settle(t)
	if now := next.files("mazebook-go-*"); len(left) != 1 || len(now) != 1 || now[0] == left[0] {
		t.Errorf("the killed server left %s, and now there is %s", left, now)
	}
}
