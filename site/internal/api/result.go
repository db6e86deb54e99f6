package api

import (
	"encoding/json"
	"net/http"
	"sync"

	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site/internal/queue"
)

// An outbox bounds the large results that are on their way to slow readers.
type outbox struct {
	mu   sync.Mutex
	held int
}

const (
	// smallMessage is the size up to which a body or a result needs no special care.
	smallMessage = 256 << 10
	// outboxBytes has room for four traces of the largest maze.
	outboxBytes = 128 << 20
)

// hold reports whether a result may be sent now. Any size fits an empty outbox.
func (o *outbox) hold(size int) (release func(), ok bool) {
	if size <= smallMessage {
		return func() {}, true
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.held > 0 && o.held+size > outboxBytes {
		return nil, false
	}
	o.held += size
	return func() {
		o.mu.Lock()
		defer o.mu.Unlock()
		o.held -= size
		sweepSoon()
	}, true
}

func (rt routes) replyResult(w http.ResponseWriter, r *http.Request, result run.Result) {
	note(r, "status", result.Status, "engine", result.Engine, "millis", result.Millis)
	parts, err := encodeResult(result)
	if err != nil {
		refuseRun(w, r, err)
		return
	}
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	release, ok := rt.outbox.hold(size)
	if !ok {
		refuseBusy(w, queue.ErrFull)
		return
	}
	defer release()
	queue.PlaceOf(r.Context()).Leave()
	startReply(w, http.StatusOK)
	for _, part := range parts {
		_, _ = w.Write(part) // fails only when the client has gone
	}
}

// encodeResult keeps a trace apart, as encoding/json would scan its megabytes again.
func encodeResult(result run.Result) ([][]byte, error) {
	trace := result.Trace
	result.Trace = nil
	rest, err := json.Marshal(result)
	if err != nil || trace == nil {
		return [][]byte{rest, []byte("\n")}, err
	}
	encoded, err := trace.MarshalJSON()
	return [][]byte{rest[:len(rest)-1], []byte(`,"trace":`), encoded, []byte("}\n")}, err
}
