package api

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/netip"
	"strconv"
	"time"

	"github.com/mazebook/mazebook/site/internal/queue"
)

// clientHeader tells apart the readers who share an address.
const clientHeader = "Mazebook-Client"

// retrySeconds is the pause that a busy playground asks for.
const retrySeconds = 1

func clientOf(r *http.Request) queue.Client {
	const longestID, networkBits = 64, 64
	id := r.Header.Get(clientHeader)
	who := queue.Client{Address: r.RemoteAddr, ID: id[:min(len(id), longestID)]}
	if peer, err := netip.ParseAddrPort(r.RemoteAddr); err == nil {
		// An IPv6 machine can take any address in its network.
		addr := peer.Addr().Unmap()
		network, _ := addr.Prefix(min(addr.BitLen(), networkBits))
		who.Address = network.Addr().String()
	}
	return who
}

// admit gives a request its place in the queue before any of its body is read.
func (rt routes) admit(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, place, err := rt.queue.Enter(r.Context(), clientOf(r))
		if err != nil {
			discard(r, bodyLimit(rt.limits.Source, rt.limits.Stdin))
			refuseRun(w, r, err)
			return
		}
		defer place.Leave()
		if r.ContentLength < 0 || r.ContentLength > smallMessage {
			defer sweepSoon()
		}
		next(w, r.WithContext(ctx))
	}
}

// discard reads a refused body, as a browser that is cut off while it sends
// never sees the refusal.
func discard(r *http.Request, limit int64) { _, _ = io.CopyN(io.Discard, r.Body, limit) }

// readBody counts the body against the request's place as it arrives. Losing
// the place ends the read, however slow the sender.
func readBody(w http.ResponseWriter, r *http.Request, limit int64) ([]byte, error) {
	const lastWords = 2 * time.Second
	cut := make(chan struct{})
	stop := context.AfterFunc(r.Context(), func() {
		defer close(cut)
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(lastWords)) // else the server's own applies
	})
	body, err := io.ReadAll(&heldReader{Reader: http.MaxBytesReader(w, r.Body, limit), place: queue.PlaceOf(r.Context())})
	if stop() {
		return body, err
	}
	<-cut
	discard(r, limit)
	w.Header().Set("Connection", "close")
	if cause := context.Cause(r.Context()); busyCode(cause) != 0 || err == nil {
		err = cause
	}
	return nil, err
}

type heldReader struct {
	io.Reader
	place *queue.Place
	size  int64
}

func (h *heldReader) Read(p []byte) (int, error) {
	n, err := h.Reader.Read(p)
	h.size += int64(n)
	if refusal := h.place.Hold(h.size); refusal != nil {
		return n, refusal
	}
	return n, err
}

// busyCode returns the status of a refusal that is worth trying again, or 0.
func busyCode(err error) int {
	switch {
	case errors.Is(err, queue.ErrTooMany):
		return http.StatusTooManyRequests
	case errors.Is(err, queue.ErrFull), errors.Is(err, queue.ErrStopping):
		return http.StatusServiceUnavailable
	}
	return 0
}

func refuseBusy(w http.ResponseWriter, err error) {
	w.Header().Set("Retry-After", strconv.Itoa(retrySeconds))
	refuse(w, busyCode(err), "%v", err)
}
