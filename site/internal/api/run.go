package api

import (
	"errors"
	"net/http"

	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site/internal/queue"
)

const missingSource = `field "source" is missing`

func (rt routes) serveRun(w http.ResponseWriter, r *http.Request) {
	var body struct {
		run.Request
		// Source hides the request's own, to tell a missing one from an empty cell.
		Source *string `json:"source"`
	}
	if !decode(w, r, bodyLimit(rt.limits.Source, rt.limits.Stdin), &body) {
		return
	}
	if body.Source == nil {
		refuse(w, http.StatusBadRequest, missingSource)
		return
	}
	body.Request.Source = *body.Source

	result, err := rt.run(r.Context(), body.Request)
	if err != nil {
		refuseRun(w, r, err)
		return
	}
	replyResult(w, result)
}

// refuseRun answers a request whose program could not be run.
func refuseRun(w http.ResponseWriter, r *http.Request, err error) {
	refused, isRefusal := errors.AsType[*run.RequestError](err)
	switch {
	case isRefusal && refused.TooLarge:
		refuse(w, http.StatusRequestEntityTooLarge, "%v", err)
	case isRefusal:
		refuse(w, http.StatusBadRequest, "%v", err)
	case errors.Is(err, queue.ErrFull):
		w.Header().Set("Retry-After", "1")
		refuse(w, http.StatusServiceUnavailable, "%v", err)
	case r.Context().Err() != nil:
		// Either the client has gone, and will not read this, or it is true.
		refuse(w, http.StatusServiceUnavailable, "the playground is stopping")
	default:
		refuse(w, http.StatusInternalServerError, "the playground could not run the program: %v", err)
	}
}
