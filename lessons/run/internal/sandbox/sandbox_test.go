package sandbox

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestMain(m *testing.M) {
	if IsWorker("-worker") {
		Serve(Service{Warm: func() {}, WarmMore: func() {}, Handle: testJob})
	}
	m.Run()
}

// moreJobs answers the jobs of one system's tests, and otherwise gives nil.
var moreJobs = func([]byte) []byte { return nil }

func testJob(job []byte, s *Session) []byte {
	if answer := moreJobs(job); answer != nil {
		return answer
	}
	switch string(job) {
	case "environment":
		return []byte(strings.Join(os.Environ(), " "))
	case "restart":
		io.WriteString(s.Stdout(), "void")
		s.Note("void")
		s.Restart()
		io.WriteString(s.Stdout(), "kept")
		s.Restart()
		time.Sleep(time.Hour)
	case "loop":
		s.Note("looping")
		for {
			runtime.KeepAlive(s)
		}
	case "die":
		os.Exit(9)
	}
	return fmt.Append(nil, os.Getpid())
}

var roomy = Limits{Time: time.Hour, Memory: 256 << 20, Output: 100}

func newPool(t *testing.T, limits Limits) *Pool {
	p, err := NewPool("-worker", 1, limits)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	return p
}

func mustRun(t *testing.T, p *Pool, job string) Result {
	t.Helper()
	result, err := p.Run(t.Context(), Job{Data: []byte(job)})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// peek returns the spare worker and leaves it in the pool.
func peek(p *Pool) *worker {
	w := <-p.spares
	p.spares <- w
	return w
}

func TestAWorkerIsUsedOnceAndReaped(t *testing.T) {
	p := newPool(t, roomy)
	for range 3 {
		w := peek(p)
		pid := string(mustRun(t, p, "pid").Answer)
		if p.busy.Wait(); pid != fmt.Sprint(w.cmd.Process.Pid) || w.cmd.ProcessState == nil {
			t.Errorf("worker %s ran the job; the spare %d is in state %v", pid, w.cmd.Process.Pid, w.cmd.ProcessState)
		}
	}
	w := peek(p)
	if p.Close(); w.cmd.ProcessState == nil {
		t.Error("a spare outlived Close")
	}
}

func TestTheEnvironmentIsEmpty(t *testing.T) {
	t.Setenv("MAZEBOOK_TEST", "1")
	env := string(mustRun(t, newPool(t, roomy), "environment").Answer)
	if strings.Contains(env, "MAZEBOOK_TEST") || env != "" && runtime.GOOS == "linux" { // Windows adds SYSTEMROOT
		t.Errorf("the worker saw %q", env)
	}
}

func TestRestartVoidsOutputOnceAndGivesMoreTime(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	limits := roomy
	limits.Time = time.Second
	got := mustRun(t, newPool(t, limits), "restart")
	if got.Status != TimeLimit || string(got.Stdout) != "kept" || got.Note != "" || got.Elapsed < restartFactor*limits.Time {
		t.Errorf("got %+v", got)
	}
}

func TestTheWaitForRoomIsOffTheClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var frames bytes.Buffer
		for _, kind := range []frameKind{startedFrame, attachmentFrame, answerFrame} {
			if err := new(frameWriter).write(&frames, kind, make([]byte, 100)); err != nil {
				t.Fatal(err)
			}
		}
		clock, told := time.AfterFunc(startTimeout, func() { t.Error("the clock ran out") }), 0
		defer clock.Stop()
		got, err := (&worker{frames: &frames}).collect(clock, Limits{Time: time.Second}, Job{BeforeAttachment: func(size int) {
			told = size
			time.Sleep(time.Hour)
		}})
		if err != nil || got.Answer == nil || told != 100 || len(got.Attachment) != told || got.Elapsed != 0 {
			t.Errorf("%v: ended %v after %v with %d of %d bytes", err, got.Status, got.Elapsed, len(got.Attachment), told)
		}
	})
}

func TestADeadSpareIsReplaced(t *testing.T) {
	p := newPool(t, roomy)
	peek(p).stop()
	if got := mustRun(t, p, "pid"); got.Status != Finished {
		t.Errorf("got %+v", got)
	}
}

func TestAWorkerThatDiesIsAnError(t *testing.T) {
	if _, err := newPool(t, roomy).Run(t.Context(), Job{Data: []byte("die")}); err == nil || !strings.Contains(err.Error(), "exit status 9") {
		t.Errorf("got %v", err)
	}
}

// However a parent ends, the system closes its end of the pipe.
func TestABusyWorkerEndsWithItsParent(t *testing.T) {
	w := <-newPool(t, roomy).spares
	defer w.stop()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	defer context.AfterFunc(ctx, w.kill)()
	w.send([]byte("loop"))
	for {
		kind, _, err := readFrame(w.frames, maxWorkerFrame)
		if err != nil {
			break
		}
		if kind == noteFrame {
			w.jobs.(io.Closer).Close()
		}
	}
	if _ = w.cmd.Wait(); !w.cmd.ProcessState.Success() {
		t.Errorf("the worker did not exit by itself: %v", w.cmd.ProcessState)
	}
}
