package judge_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/run"
)

// A batch is many programs in one binary, each a function that counts its steps
// in place of a clock. A run then costs microseconds, and a time limit is exact.
type batch struct {
	mu       sync.Mutex
	requests *json.Encoder
	results  *json.Decoder
}

// The step limit is generous for a small input, and grows with a large one.
const batchMain = `package main

import ("bufio"; "encoding/json"; "fmt"; "io"; "os"; "sort"; "strconv"; "strings")

var _, _, _ = sort.Ints, strconv.Atoi, bufio.NewReader
var stdin io.Reader
var stdout strings.Builder
var steps, depth int
var stderr string

type limit string

//go:noinline
func step() {
	if steps--; steps < 0 { panic(limit("time_limit")) }
}

func descend() {
	if depth++; depth > 20_000 { panic(limit("memory_limit")) }
	step()
}

func leave() { depth-- }

func printLine(a ...any) {
	if fmt.Fprintln(&stdout, a...); stdout.Len() > 1<<20 { panic(limit("output_limit")) }
}

func runOne(program int, input string) (status string) {
	defer func() {
		if r := recover(); r != nil { status, stderr = "runtime_error", fmt.Sprint(r)
			if l, ok := r.(limit); ok { status = string(l) }
		}
	}()
	stdin, steps, depth, stderr = strings.NewReader(input), 2_500_000+15*len(input), 0, ""
	stdout.Reset()
	programs[program]()
	return "ok"
}

func main() {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var req struct{ Program int; Stdin string }
		if in.Decode(&req) != nil { return }
		status := runOne(req.Program, req.Stdin)
		out.Encode(map[string]string{"status": status, "stdout": stdout.String(), "stderr": stderr})
	}
}
`

var (
	loopHead = regexp.MustCompile(`(?m)^\s*for .*\{$`)
	funcHead = regexp.MustCompile(`(?m)= func\(.*\{$`)
)

// newBatch builds programs that have everything inside main, as the solutions do.
func newBatch(t *testing.T, sources []string) *batch {
	t.Helper()
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("there is no go command")
	}
	var all bytes.Buffer
	all.WriteString(batchMain)
	names := make([]string, len(sources))
	for i, source := range sources {
		_, body, _ := strings.Cut(source, "func main()")
		body = strings.NewReplacer("os.Stdin", "stdin", "fmt.Println", "printLine").Replace(body)
		body = funcHead.ReplaceAllString(loopHead.ReplaceAllString(body, "$0 step()"), "$0 descend(); defer leave()")
		names[i] = fmt.Sprint("program", i)
		fmt.Fprintf(&all, "\nfunc %s()%s", names[i], body)
	}
	fmt.Fprintf(&all, "\nvar programs = []func(){%s}\n", strings.Join(names, ", "))

	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "main.go"), all.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	build := exec.Command("go", "build", "-gcflags=-l", "-ldflags=-s -w", "-o", "batch.exe", "main.go")
	build.Dir = dir
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	cmd := exec.Command(filepath.Join(dir, "batch.exe"))
	cmd.Stderr, cmd.Env = os.Stderr, append(os.Environ(), "GOMAXPROCS=1", "GOGC=400")
	requests, _ := cmd.StdinPipe()
	results, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { requests.Close(); cmd.Wait() })
	return &batch{requests: json.NewEncoder(requests), results: json.NewDecoder(results)}
}

func (b *batch) run(program int, stdin string) (result run.Result, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if err := b.requests.Encode(map[string]any{"Program": program, "Stdin": stdin}); err != nil {
		return result, err
	}
	err = b.results.Decode(&result)
	return result, err
}

// judge judges one of the programs, whatever a request's source is.
func (b *batch) judge(program int) judge.Judge {
	return judge.Judge{Engine: run.Go, Run: func(_ context.Context, req run.Request) (run.Result, error) {
		return b.run(program, req.Stdin)
	}}
}

func (b *batch) program(i int) judge.Program {
	return func(_ context.Context, stdin string) (run.Result, error) { return b.run(i, stdin) }
}
