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
	// outboxBytes has room for a dozen traces of the largest maze.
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
	release, ok := rt.outbox.hold(bytesHeldFor(result))
	if !ok {
		refuseBusy(w, queue.ErrFull)
		return
	}
	defer release()
	queue.PlaceOf(r.Context()).Leave()
	startReply(w, http.StatusOK)
	_ = result.WriteJSON(w) // fails only when the client has gone
}

// bytesHeldFor returns about how much memory a result takes while it is sent.
func bytesHeldFor(result run.Result) int {
	trace := result.Trace
	result.Trace = nil
	text, _ := json.Marshal(result) // escapes can make output six times as long
	if trace == nil {
		return len(text)
	}
	const withItsScene = 3
	return len(text) + withItsScene*trace.Steps.Size()
}
