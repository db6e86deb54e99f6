package sandbox

import (
	"encoding/json"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/mazebook/mazebook/lessons/run/internal/sandbox/guest"
)

// A target is what the test sets up for a job with all of Go's library.
type target struct{ File, Addr string }

// reach returns what succeeded. It tries from several threads, since each has its own rights.
func (t target) reach() map[string]bool {
	reached := map[string]bool{}
	var mu sync.Mutex
	onThreads(8, func() {
		mu.Lock()
		defer mu.Unlock()
		_, readErr := os.ReadFile(t.File)
		conn, dialErr := net.Dial("tcp", t.Addr)
		if dialErr == nil {
			conn.Close()
		}
		for name, err := range map[string]error{"read": readErr, "write": os.WriteFile(t.File, nil, 0o600), "connect": dialErr} {
			if err == nil {
				reached[name] = true
			}
		}
	})
	return reached
}

func init() {
	moreJobs = func(job []byte) (answer []byte) {
		var t target
		if json.Unmarshal(job, &t) == nil {
			answer, _ = json.Marshal(t.reach())
		}
		return answer
	}
}

func newTarget(t *testing.T) []byte {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	own := target{filepath.Join(t.TempDir(), "file"), listener.Addr().String()}
	if reached := own.reach(); len(reached) != 3 {
		t.Fatalf("the test itself reached only %v", reached)
	}
	job, _ := json.Marshal(own)
	return job
}

// In a worker seccomp hides what Landlock does.
func TestAWorkersLandlockAlone(t *testing.T) {
	const variable = "MAZEBOOK_TEST_TARGET"
	if job := os.Getenv(variable); job != "" {
		startThreads()
		if err := landlockWorker(); err != nil {
			t.Fatal(err)
		}
		if got := string(moreJobs([]byte(job))); got != "{}" {
			t.Errorf("reached %s", got)
		}
		return
	}
	if guest.LandlockVersion() < 4 {
		t.Skip("this kernel's Landlock does not cover TCP")
	}
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), variable+"="+string(newTarget(t)))
	if out, err := child.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestAWorkerIsConfined(t *testing.T) {
	if !guest.HasSeccomp() {
		t.Skip("this kernel has no seccomp")
	}
	job, limits := newTarget(t), roomy
	limits.Memory = 2 << 30 // for the threads
	if got := mustRun(t, newPool(t, limits), string(job)); string(got.Answer) != "{}" {
		t.Errorf("the worker reached %s: %+v", got.Answer, got)
	}
}
