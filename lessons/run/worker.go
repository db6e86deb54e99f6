package run

import (
	"bytes"
	"encoding/gob"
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
	decodeJob(encodeJob(Request{}))
}

func serveJob(job []byte, session *sandbox.Session) []byte {
	return marshal(execute(decodeJob(job), console{
		stdout: session.Stdout(), stderr: session.Stderr(), restart: session.Restart, trace: session.Attach,
		suspect: func(d Diagnostic) { session.Note(string(marshal(d))) },
	}))
}

// A job is in gob, since JSON would change bytes that are not UTF-8.
func encodeJob(req Request) []byte {
	var job bytes.Buffer
	must(gob.NewEncoder(&job).Encode(req))
	return job.Bytes()
}

func decodeJob(job []byte) (req Request) {
	must(gob.NewDecoder(bytes.NewReader(job)).Decode(&req))
	return req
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
