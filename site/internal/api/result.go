package api

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"io"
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

// hold reports whether a result may be sent now. Any size fits an empty outbox,
// and so does the rest of a reply that has begun.
func (o *outbox) hold(size int, begun bool) (release func(), ok bool) {
	if size <= smallMessage {
		return func() {}, true
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if !begun && o.held > 0 && o.held+size > outboxBytes {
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

// A resultReply sends one run's result, as JSON or in the compact form.
type resultReply struct {
	w      http.ResponseWriter
	r      *http.Request
	outbox *outbox
	// body is set once a compact reply has begun, and closeBody ends it.
	body      io.Writer
	closeBody func()
	steps     sync.WaitGroup
}

// sendEarly starts on a long trace's steps while its scene is being found.
func (reply *resultReply) sendEarly(steps run.Steps) {
	if steps.Size() <= smallMessage || !asksFor(reply.r, "Accept", compactType) {
		return
	}
	if release, ok := reply.outbox.hold(steps.Size(), false); ok {
		reply.beginCompact(steps, release)
	}
}

// Writing fails only when the client has gone.
func (reply *resultReply) beginCompact(steps run.Steps, sent func()) {
	header := reply.w.Header()
	header.Set("Content-Type", compactType)
	header.Set("Cache-Control", "no-store")
	reply.body, reply.closeBody = reply.w, func() {}
	if steps.Size() >= smallTrace && asksFor(reply.r, "Accept-Encoding", "gzip") {
		header.Set("Content-Encoding", "gzip")
		out := bufio.NewWriterSize(reply.w, 64<<10)
		zipper, _ := gzip.NewWriterLevel(out, gzip.BestSpeed)
		reply.body, reply.closeBody = zipper, func() { _, _ = zipper.Close(), out.Flush() }
	}
	reply.steps.Go(func() {
		defer sent()
		_ = run.WriteCompactSteps(reply.body, steps)
	})
}

func (reply *resultReply) send(result run.Result, err error) {
	w, r, begun := reply.w, reply.r, reply.body != nil
	if err != nil && begun { // the client has gone, or the server is stopping
		reply.steps.Wait()
		return
	} else if err != nil {
		refuseRun(w, r, err)
		return
	}
	note(r, "status", result.Status, "engine", result.Engine, "millis", result.Millis)
	release, ok := reply.outbox.hold(bytesHeldFor(result), begun)
	if !ok {
		refuseBusy(w, queue.ErrFull)
		return
	}
	defer release()
	queue.PlaceOf(r.Context()).Leave()
	if !asksFor(r, "Accept", compactType) {
		startReply(w, http.StatusOK)
		_ = result.WriteJSON(w)
		return
	}
	if !begun {
		reply.beginCompact(cmp.Or(result.Trace, &run.Trace{}).Steps, func() {})
	}
	reply.steps.Wait()
	_ = result.WriteCompactRest(reply.body)
	reply.closeBody()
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
