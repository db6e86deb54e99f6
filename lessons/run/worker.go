package run

import (
	"encoding/json"

	"github.com/mazebook/mazebook/lessons/run/internal/library"
	"github.com/mazebook/mazebook/lessons/run/internal/sandbox"
)

// Entering from an init makes any binary that imports this package a worker,
// test binaries included.
func init() {
	if sandbox.IsWorker() {
		sandbox.Serve(warmUp, serveJob)
	}
}

// warmUp loads the packages that nearly every program imports.
func warmUp() {
	for _, path := range []string{"fmt", "bufio", "os", "strings"} {
		_, err := library.Importer().Import(path)
		must(err)
	}
}

func serveJob(data []byte, session *sandbox.Session) []byte {
	j := decodeJob(data)
	if j.prepare {
		return marshal(prepareInWorker(j.Request))
	}
	return marshal(execute(j.Request, console{
		stdout: session.Stdout(), stderr: session.Stderr(), restart: session.Restart, trace: session.Attach,
		suspect: func(d Diagnostic) { session.Note(string(marshal(d))) },
	}))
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
