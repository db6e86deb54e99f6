package api

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"net/http"
	"strings"
	"sync"

	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site/internal/queue"
)

// An outbox bounds the large results that are on their way to slow readers.
type outbox struct {
	mu   sync.Mutex
	held int
}

// compactType is what the book's pages accept in place of a result's JSON.
const compactType = "application/vnd.mazebook.compact"

const (
	// smallTrace is the size up to which compressing one takes longer than it saves.
	smallTrace = 32 << 10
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
	// Writing fails only when the client has gone.
	if !asksFor(r, "Accept", compactType) {
		startReply(w, http.StatusOK)
		_ = result.WriteJSON(w)
		return
	}
	w.Header().Set("Content-Type", compactType)
	w.Header().Set("Cache-Control", "no-store")
	if result.Trace == nil || result.Trace.Steps.Size() < smallTrace || !asksFor(r, "Accept-Encoding", "gzip") {
		_ = result.WriteCompact(w)
		return
	}
	w.Header().Set("Content-Encoding", "gzip")
	out := bufio.NewWriterSize(w, 64<<10)
	zipper, _ := gzip.NewWriterLevel(out, gzip.BestSpeed)
	_, _, _ = result.WriteCompact(zipper), zipper.Close(), out.Flush()
}

func asksFor(r *http.Request, header, value string) bool {
	return strings.Contains(strings.ToLower(strings.Join(r.Header.Values(header), ",")), value)
}

// bytesHeldFor returns about how much memory a result takes while it is sent.
func bytesHeldFor(result run.Result) int {
	trace := result.Trace
	result.Trace = nil
	text, _ := json.Marshal(result) // escapes can make output six times as long
	if trace == nil {
		return len(text)
	}
	const eventBytes, objectBytes = 128, 128 // an event is there as JSON too
	size := len(text) + trace.Steps.Size() + objectBytes*(len(trace.Objects)+len(trace.Aliases))
	for _, search := range trace.Scene.Searches {
		size += eventBytes * len(search.Events)
	}
	for _, graph := range trace.Scene.Graphs {
		size += eventBytes * len(graph.Events)
	}
	return size
}
