package run

import (
	"encoding/json"
	"io"
	"sync/atomic"

	"github.com/mazebook/mazebook/lessons/run/internal/library"
	"github.com/mazebook/mazebook/lessons/run/internal/sandbox"
)

// ServeIfWorker is the first call of main in a program that makes a [Runner].
// A Runner starts its program again for each worker. In such a process
// ServeIfWorker does the worker's job and exits, and in any other it returns.
func ServeIfWorker() {
	serveIfStartedWith(mainFlag)
	mainServes.Store(true)
}

// The flag with which a worker is started says where it is served.
const (
	mainFlag = "-mazebook-worker"
	initFlag = "-mazebook-init-worker"
)

var mainServes atomic.Bool

func workerFlag() string {
	if mainServes.Load() {
		return mainFlag
	}
	return initFlag
}

// A program that never calls ServeIfWorker, as a test or one written for an
// earlier release, has its workers served before its main can run.
func init() { serveIfStartedWith(initFlag) }

func serveIfStartedWith(flag string) {
	if sandbox.IsWorker(flag) {
		sandbox.Serve(sandbox.Service{Warm: warmUp, Rehearse: func() { rehearse() }, Handle: serveJob})
	}
}

// warmUp loads the packages that nearly every program imports.
func warmUp() {
	for _, path := range []string{"fmt", "bufio", "os"} {
		_, err := library.Importer().Import(path)
		must(err)
	}
}

// rehearsal is like a reader's program, so that running it brings in the same code and caches.
const rehearsal = `type cell struct{ r, c int }
func search(row string) []int {
	dist, queue := make([]int, len(row)), []cell{{0, 0}}
	for len(queue) > 0 {
		p := queue[0]
		queue = queue[1:]
		for _, d := range []int{-1, 1} {
			if c := p.c + d; c >= 0 && c < len(row) && row[c] == '1' && dist[c] == 0 {
				dist[c] = dist[p.c] + 1
				queue = append(queue, cell{p.r, c})
			}
		}
	}
	return dist
}
var n int
var row string
fmt.Fscan(bufio.NewReader(os.Stdin), &n, &row)
fmt.Println(search(strings.TrimSpace(row))[n])`

func rehearse() Result {
	result := execute(Request{Source: rehearsal, Stdin: "1 11"}, console{stdout: io.Discard, stderr: io.Discard, note: func(note) {}})
	marshal(result)
	return result
}

func serveJob(data []byte, session *sandbox.Session) []byte {
	j := decodeJob(data)
	if j.task == prepareTask {
		return marshal(prepareInWorker(j.Request))
	}
	if j.task != runTask {
		return marshal(j.assist())
	}
	if j.Standalone {
		return marshal(writeStandalone(j.Request, session.Stdout()))
	}
	return marshal(execute(j.Request, console{
		stdout: session.Stdout(), stderr: session.Stderr(), restart: session.Restart, trace: session.Attach,
		note: func(n note) { session.Note(string(marshal(n))) },
	}))
}

func writeStandalone(req Request, stdout io.Writer) Result {
	file, diagnostics := Standalone(req)
	if len(diagnostics) > 0 {
		return Result{Status: CompileError, ExitCode: noExitCode, Diagnostics: diagnostics}
	}
	io.WriteString(stdout, file)
	return Result{Status: OK, Diagnostics: diagnostics}
}

func marshal(v any) []byte {
	data, err := json.Marshal(v)
	must(err)
	return data
}

// must is for errors that no request can cause.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
