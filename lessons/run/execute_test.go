package run

import (
	"strings"
	"testing"
	"time"
)

func TestRunTimeHints(t *testing.T) {
	skipIfShort(t)
	onBothEngines(t, testRunTimeHints)
}

func testRunTimeHints(t *testing.T, engine Engine) {
	r := newRunnerOn(t, engine, Limits{Memory: 128 << 20})
	for _, c := range []hintCase{
		{"a := []int{1}\na[len(a)]++", RuntimeError, 2, indexOutOfRange},
		{"var m map[int]int\nm[1] = 1", RuntimeError, 2, nilMap},
		{"var n int\nfmt.Scan(&n)", OK, 2, inputRanOut},
		{"w := bufio.NewWriter(os.Stdout)\nfmt.Fprint(w, 1)", OK, 1, unflushedWriter},
		{"func f() { f() }\nf()", MemoryLimit, 1, endlessRecursion},
	} {
		c.check(t, r)
	}
}

func TestGrowingQueueHint(t *testing.T) {
	skipIfShort(t)
	onBothEngines(t, testGrowingQueueHint)
}

func testGrowingQueueHint(t *testing.T, engine Engine) {
	const source = "queue := []int{0}\nfor len(queue) > 0 {\nn := queue[0]\nqueue = queue[1:]\nqueue = append(queue, n+1)\nqueue = append(queue, n+2)\n}"
	var got Result
	// A busy machine needs longer to grow the queue.
	for limit := time.Second; limit < 10*time.Second; limit *= 3 {
		got = mustRun(t, newRunnerOn(t, engine, Limits{Time: limit}), Request{Source: source})
		if d := got.Diagnostics[0]; d.Line == 1 && d.Hint == growingQueue.en && strings.Contains(d.Message, "limit") {
			return
		}
	}
	t.Errorf("got %+v", got)
}

func TestPanicReadsLikeGos(t *testing.T) { onBothEngines(t, testPanicReadsLikeGos) }

func testPanicReadsLikeGos(t *testing.T, engine Engine) {
	got := mustRun(t, newRunnerOn(t, engine, Limits{}), Request{
		Uses:   []Cell{{"grid", "func at(row []int, c int) int {\n\treturn row[c]\n}"}},
		Source: "fmt.Println(\"once\")\n\nfmt.Println(at(make([]int, 6), 6))",
	})
	const message = "panic: runtime error: index out of range [6] with length 6"
	const stderr = message + "\n\ngoroutine 1 [running]:\nmain.at()\n\tgrid:2\nmain.main()\n\tmain.go:3\n"
	if got.Status != RuntimeError || got.ExitCode != 2 || got.Stdout != "once\n" || got.Stderr != stderr {
		t.Fatalf("got %+v", got)
	}
	if d := got.Diagnostics[0]; d.Cell != "grid" || d.Line != 2 || d.Message != message {
		t.Errorf("got %+v", d)
	}
}

func TestPanicInAGoroutine(t *testing.T) {
	skipIfShort(t)
	onBothEngines(t, testPanicInAGoroutine)
}

func testPanicInAGoroutine(t *testing.T, engine Engine) {
	r := newRunnerOn(t, engine, Limits{})
	for _, start := range []string{"go f()", "new(sync.WaitGroup).Go(f)", "time.AfterFunc(0, f)"} {
		got := mustRun(t, r, Request{Source: "func f() { panic(1) }\nfmt.Println(\"so far\")\n" + start + "\ntime.Sleep(time.Hour)"})
		if got.Status != RuntimeError || got.ExitCode != 2 || got.Stdout != "so far\n" || !strings.HasPrefix(got.Stderr, "panic: 1") {
			t.Errorf("%s gave %+v", start, got)
		}
	}
}
