package api

import (
	"errors"
	"net/http"

	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site/internal/queue"
)

// aboveFactor is how many sources the cells above may come to.
const aboveFactor = 4

const missingSource = `field "source" is missing`

func (rt routes) serveRun(w http.ResponseWriter, r *http.Request) {
	var body struct {
		run.Request
		// Source hides the request's own, to tell a missing one from an empty cell.
		Source *string `json:"source"`
	}
	if !decode(w, r, bodyLimit(rt.limits.Source, rt.limits.Stdin, aboveFactor*rt.limits.Source), &body) {
		return
	}
	if body.Source == nil {
		refuse(w, http.StatusBadRequest, missingSource)
		return
	}
	body.Request.Source = *body.Source

	reply := &resultReply{w: w, r: r, outbox: rt.outbox}
	if body.Trace {
		body.OnSteps = reply.sendEarly
	}
	reply.send(rt.queue.Run(r.Context(), body.Request))
}

// refuseRun answers a request whose program could not be run.
func refuseRun(w http.ResponseWriter, r *http.Request, err error) {
	refused, isRefusal := errors.AsType[*run.RequestError](err)
	switch {
	case isRefusal && refused.TooLarge:
		refuse(w, http.StatusRequestEntityTooLarge, "%v", err)
	case isRefusal:
		refuse(w, http.StatusBadRequest, "%v", err)
	case busyCode(err) != 0:
		refuseBusy(w, err)
	case r.Context().Err() != nil:
		// The request was cancelled. If its client is still there to read this, the server is stopping.
		refuseBusy(w, queue.ErrStopping)
	default:
		noteFailure(r, err)
		refuse(w, http.StatusInternalServerError, "the playground could not run the program: %v", err)
	}
}
