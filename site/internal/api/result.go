package api

import (
	"encoding/json"
	"errors"
	"net/http"

	"github.com/mazebook/mazebook/lessons/run"
)

// replyResult writes a trace itself, as encoding/json would scan its megabytes again.
func replyResult(w http.ResponseWriter, result run.Result) {
	if result.Trace == nil {
		reply(w, http.StatusOK, result)
		return
	}
	trace, traceErr := result.Trace.MarshalJSON()
	result.Trace = nil
	rest, err := json.Marshal(result)
	if err := errors.Join(err, traceErr); err != nil {
		refuse(w, http.StatusInternalServerError, "the playground could not write the trace: %v", err)
		return
	}
	startReply(w, http.StatusOK)
	for _, part := range [][]byte{rest[:len(rest)-1], []byte(`,"trace":`), trace, []byte("}\n")} {
		_, _ = w.Write(part) // fails only when the client has gone
	}
}
