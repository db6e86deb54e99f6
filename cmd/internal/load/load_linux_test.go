// Package load_test puts the built playground under a classroom's load, on
// loopback. The ordinary test run has a short form, and -full the whole.
package load_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mazebook/mazebook/cmd/internal/playgroundtest"
)

var full = flag.Bool("full", false, "make 3,000 runs of samples and 5,000 mixed ones")

const classSize = 60

// solve searches an open maze, with a source that no other run has.
func (c client) solve(ctx context.Context, n, rows, cols int, request fields) error {
	request["source"] = playgroundtest.Edited(playgroundtest.Maze, fmt.Sprint("run ", n))
	request["stdin"] = fmt.Sprintln(rows, cols) + strings.Repeat(strings.Repeat("1", cols)+"\n", rows)
	got, err := c.post(ctx, "run", request)
	if want := (answer{Status: "ok", Stdout: fmt.Sprintf("run %d\n%d\n", n, rows+cols-1)}); err == nil && got != want {
		return fmt.Errorf("got %+v, want %+v", got, want)
	}
	return err
}

func (c client) sample(ctx context.Context, n int) error {
	return c.solve(ctx, n, 2+n%4, 2+n%7, fields{})
}

func (c client) expect(ctx context.Context, source, status string) error {
	got, err := c.post(ctx, "run", fields{"source": source})
	if err == nil && got.Status != status {
		return fmt.Errorf("%s: got %s, want %s", source, got.Status, status)
	}
	return err
}

var runaways = []struct{ source, status string }{
	{"for {}", "time_limit"},
	{"func f(n int) int { return f(n+1) + 1 }\nf(0)", "memory_limit"},
	{`for { fmt.Println(strings.Repeat("x", 999)) }`, "output_limit"},
	{"var kept [][]int\nfor { kept = append(kept, make([]int, 1<<20)) }", "memory_limit"},
	{"time.Sleep(time.Hour)", "time_limit"},
}

// mixed makes the nth of a lesson's runs. One in fifty is a runaway.
func (c client) mixed(ctx context.Context, n int) error {
	edit := fmt.Sprintln("\n// run", n)
	switch n % 50 {
	case 0:
		runaway := runaways[n/50%len(runaways)]
		return c.expect(ctx, runaway.source+edit, runaway.status)
	case 5, 30:
		return c.expect(ctx, "fmt.Println(missing)"+edit, "compile_error")
	case 10, 35:
		return c.expect(ctx, "var dist []int\ndist[0] = 1"+edit, "runtime_error")
	case 15, 40:
		return c.solve(ctx, n, 20, 20, fields{"trace": true})
	case 20:
		return c.solve(ctx, n, 100, 100, fields{})
	case 25:
		return c.solve(ctx, n, 4, 6, fields{"engine": "go"})
	case 45:
		if n%250 == 45 {
			got, err := c.post(ctx, "judge", fields{"problem": "maze", "source": playgroundtest.Maze + edit})
			if err == nil && got.Verdict != "accepted" {
				return fmt.Errorf("the verdict is %q", got.Verdict)
			}
			return err
		}
		// The reader presses Stop, whether the run is waiting or under way.
		ctx, cancel := context.WithTimeout(ctx, time.Duration(n%7+1)*150*time.Millisecond)
		defer cancel()
		if err := c.expect(ctx, "time.Sleep(time.Hour)"+edit, "time_limit"); !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
		return nil
	}
	return c.sample(ctx, n)
}

// teach has a class at one address share out the runs, each starting the next as
// soon as it has an answer. One in six sends no id. A refusal fails the test.
func teach(t *testing.T, base string, runs int, do func(client, context.Context, int) error) {
	ctx, cancel := context.WithTimeout(t.Context(), 9*time.Minute)
	defer cancel()
	var next atomic.Int64
	var class sync.WaitGroup
	began := time.Now()
	for seat := range classSize {
		c := newClient(base, fmt.Sprint("seat-", seat))
		if seat%6 == 0 {
			c = newClient(base, "")
		}
		class.Go(func() {
			defer c.CloseIdleConnections()
			for n := int(next.Add(1)) - 1; n < runs; n = int(next.Add(1)) - 1 {
				if err := do(c, ctx, n); err != nil {
					t.Errorf("run %d: %v", n, err)
					return
				}
			}
		})
	}
	class.Wait()
	elapsed := time.Since(began).Seconds()
	t.Logf("%d runs in %.1f s on %d cores: %.0f runs a second per core", runs, elapsed, runtime.NumCPU(), float64(runs)/elapsed/float64(runtime.NumCPU()))
}

func count(short, whole int) int {
	if *full {
		return whole
	}
	return short
}

func TestClassRunsSamplesAtOnce(t *testing.T) {
	s := start(t)
	s.settle(t)
	teach(t, s.URL, count(3*classSize, 3000), client.sample)
}

func TestMixedRunsLeaveNothingBehind(t *testing.T) {
	const spareWorkers, mostMemory, mostBinaries = 3, 150, 64 << 20
	// The short form shares its machine with other tests, where filling 512 MiB could take past the time limit.
	s := start(t, "-max-memory", fmt.Sprint(count(64, 512), "MiB"))
	s.settle(t)
	eventually(t, func() string {
		if len(s.children()) != spareWorkers || s.workers() != spareWorkers || s.descriptors("socket:") != 1 {
			return "the server never came to rest"
		}
		return ""
	})
	descriptors := s.descriptors("")
	outside := s.files("*")

	teach(t, s.URL, count(250, 5000), client.mixed)

	eventually(t, func() string {
		if children := s.children(); len(children) > spareWorkers {
			return fmt.Sprint("processes are left: ", children)
		}
		if now := s.descriptors(""); now > descriptors {
			return fmt.Sprintf("%d descriptors are open, and %d were before", now, descriptors)
		}
		// Only whole binaries are kept, and only so many.
		kept, size := s.files("mazebook-go-*/program*/main.exe"), int64(0)
		for _, name := range kept {
			if info, err := os.Stat(name); err == nil {
				size += info.Size()
			}
		}
		if folders := s.files("mazebook-go-*/program*"); len(folders) != len(kept) || size > mostBinaries || !slices.Equal(s.files("*"), outside) {
			return fmt.Sprintf("%d folders hold %d binaries of %d bytes, in %s", len(folders), len(kept), size, s.files("*"))
		}
		return ""
	})
	eventually(t, func() string {
		if memory := s.mebibytes(t, "VmRSS"); memory >= mostMemory {
			return fmt.Sprintf("the server holds %d MiB", memory)
		}
		return ""
	})
	t.Logf("the server holds %d MiB (%d at most), %d descriptors (%d before) and %d spare workers", s.mebibytes(t, "VmRSS"), s.mebibytes(t, "VmHWM"), s.descriptors(""), descriptors, len(s.children()))
	if err := s.Stop(); err != nil || len(s.files("mazebook*")) > 0 || strings.Contains(s.Log.String(), "level=") {
		t.Errorf("it ended with %v, left %s and logged:\n%s", err, s.files("mazebook*"), &s.Log)
	}
}
