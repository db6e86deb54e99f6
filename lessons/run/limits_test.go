package run

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestRunaways(t *testing.T) {
	skipIfShort(t)
	onBothEngines(t, testRunaways)
}

func testRunaways(t *testing.T, engine Engine) {
	patient, hasty := newRunnerOn(t, engine, Limits{Memory: 128 << 20}), newRunnerOn(t, engine, Limits{Time: 3 * time.Second})
	for name, c := range map[string]struct {
		source   string
		status   Status
		exitCode int
	}{
		"endless loop":            {"for {}", TimeLimit, -1},
		"sleep":                   {"time.Sleep(time.Hour)", TimeLimit, -1},
		"deadlock":                {"<-make(chan int)", RuntimeError, 2},
		"endless recursion":       {"func f(n int) int { return f(n+1) + 1 }\nf(0)", MemoryLimit, -1},
		"huge allocation":         {"a := make([]byte, 1<<30)\nfmt.Print(len(a))", MemoryLimit, -1},
		"growing heap":            {"var a [][]byte\nfor { a = append(a, bytes.Repeat([]byte{1}, 1<<20)) }", MemoryLimit, -1},
		"growing heap after gaps": {"for n := 70; n < 110; n += 30 { _ = fmt.Sprint(make([]byte, n<<20)[:1]) }\nvar a [][]byte\nfor range 260 { a = append(a, bytes.Repeat([]byte{1}, 1<<20)) }\nfmt.Print(len(a))", MemoryLimit, -1},
		"endless goroutines":      {"c := make(chan int)\nfor { go func() { <-c }() }", MemoryLimit, -1},
		"flood":                   {"for { fmt.Println(strings.Repeat(\"x\", 999)) }", OutputLimit, -1},
		"flood on stderr":         {"for { fmt.Fprintln(os.Stderr, strings.Repeat(\"x\", 999)) }", OutputLimit, -1},
		"panic":                   {"panic(1)", RuntimeError, 2},
		"fatal error":             {"var mu sync.Mutex\nmu.Unlock()", RuntimeError, 2},
		"exit":                    {"os.Exit(3)", RuntimeError, 3},
		"exit from a goroutine":   {"go func() { os.Exit(4) }()\ntime.Sleep(time.Hour)", RuntimeError, 4},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := patient
			if c.status == TimeLimit {
				r = hasty
			}
			got := mustRun(t, r, Request{Source: "fmt.Println(\"so far\")\n" + c.source})
			if got.Status != c.status || got.ExitCode != c.exitCode || !strings.HasPrefix(got.Stdout, "so far\n") {
				t.Errorf("got %s, exit %d, %.40q, %.200q, %v", got.Status, got.ExitCode, got.Stdout, got.Stderr, got.Diagnostics)
			}
			if size := len(got.Stdout) + len(got.Stderr); c.status == OutputLimit && size != r.Limits().Output {
				t.Errorf("kept %d bytes", size)
			}
			if next := mustRun(t, patient, Request{Source: "fmt.Print(1)"}); next.Stdout != "1" {
				t.Errorf("the next run gave %+v", next)
			}
		})
	}
}

func TestWhatFitsTheDefaultLimits(t *testing.T) {
	skipIfShort(t)
	onBothEngines(t, testWhatFitsTheDefaultLimits)
}

func testWhatFitsTheDefaultLimits(t *testing.T, engine Engine) {
	r := newRunnerOn(t, engine, Limits{})
	for name, c := range map[string]struct{ source, want string }{
		"100,000 calls": {"func f(n int) int { if n == 0 { return 0 }; return f(n-1) + 1 }\nfmt.Print(f(100000))", "100000"},
		"100,000 lines": {"for i := 0; i < 100000; i++ { fmt.Println(7) }", strings.Repeat("7\n", 100000)},
		"all output":    {"fmt.Print(strings.Repeat(\"x\", 1<<20))", strings.Repeat("x", 1<<20)},
		"400 MiB":       {"fmt.Print(len(make([]byte, 400<<20)) >> 20)", "400"},
		// The gap that each array leaves is too small for the next.
		"ever larger arrays": {"for n := 190; n <= 250; n += 30 { fmt.Print(len(make([]byte, n<<20))>>20, \" \") }", "190 220 250 "},
		"much garbage":       {"n := 0\nfor i := 0; i < 40; i++ { n += len(make([]byte, 32<<20)) >> 20 }\nfmt.Print(n)", "1280"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := mustRun(t, r, Request{Source: c.source}); got.Status != OK || got.Stdout != c.want {
				t.Errorf("got %s, %.40q, %v", got.Status, got.Stdout, got.Diagnostics)
			}
		})
	}
}

func TestQuickGarbageIsCollectedOnABusyMachine(t *testing.T) {
	skipIfShort(t)
	r := newRunnerOn(t, Yaegi, Limits{})
	for range 8 {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			got := mustRun(t, r, Request{Source: "n := 0\nfor range 1000 { n += len(make([]byte, 1<<20+n%2)) >> 20 }\nfmt.Print(n)"})
			if got.Status != OK || got.Stdout != "1000" {
				t.Errorf("got %s, %q", got.Status, got.Stdout)
			}
		})
	}
}

func TestTheCheckIsLimitedToo(t *testing.T) {
	skipIfShort(t)
	onBothEngines(t, testTheCheckIsLimitedToo)
}

func testTheCheckIsLimitedToo(t *testing.T, engine Engine) {
	// Each type doubles the one before, and the checker walks them all.
	source := "type t0 = struct{ a, b int }\n"
	for i := 1; i < 60; i++ {
		source += fmt.Sprintf("type t%d = struct{ a, b t%d }\n", i, i-1)
	}
	source += "var x, y t59\nprint(x == y)\nvar m map[t59]int"
	got := mustRun(t, newRunnerOn(t, engine, Limits{Time: 300 * time.Millisecond}), Request{Source: source})
	if got.Status != TimeLimit && got.Status != MemoryLimit {
		t.Errorf("got %+v", got)
	}
}

func BenchmarkRun(b *testing.B) {
	r := newRunner(b, Limits{})
	for name, source := range map[string]string{
		"one line":        "fmt.Println(1)",
		"lines":           "for i := 0; i < 100000; i++ { fmt.Println(i) }",
		"lines, buffered": "w := bufio.NewWriter(os.Stdout)\nfor i := 0; i < 100000; i++ { fmt.Fprintln(w, i) }\nw.Flush()",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if got := mustRun(b, r, Request{Source: source}); got.Status != OK {
					b.Fatal(got.Diagnostics)
				}
			}
		})
	}
}
