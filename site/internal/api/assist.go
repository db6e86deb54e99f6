package api

import (
	"context"
	"net/http"
	"runtime"

	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site/internal/queue"
)

// An Assistant helps a reader who is typing, as a [run.Runner] does.
type Assistant interface {
	Check(context.Context, run.Draft) (run.Checked, error)
	Complete(context.Context, run.Draft) (run.Completions, error)
}

// Assist answers the routes that check and complete, and hands the rest to next.
// They have their own places and turns, so they never wait behind runs.
func Assist(a Assistant, limits run.Limits, next http.Handler) http.Handler {
	const waiting = 256
	turns := make(chan struct{}, max(2, runtime.GOMAXPROCS(0)))
	rt := routes{queue: queue.New(nil, cap(turns), waiting), limits: limits}
	handlers := map[string]http.HandlerFunc{
		"/api/v1/check":    serveDraft(a.Check, turns, limits),
		"/api/v1/complete": serveDraft(a.Complete, turns, limits),
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if handler := handlers[r.URL.Path]; handler != nil {
			only(rt.admit(handler), http.MethodPost)(w, r)
		} else {
			next.ServeHTTP(w, r)
		}
	})
}

func serveDraft[Answer any](ask func(context.Context, run.Draft) (Answer, error), turns chan struct{}, limits run.Limits) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var body struct {
			run.Draft
			Source *string `json:"source"`
		}
		if !decode(w, r, bodyLimit(limits.Source, aboveFactor*limits.Source), &body) {
			return
		}
		if body.Source == nil {
			refuse(w, http.StatusBadRequest, missingSource)
			return
		}
		body.Draft.Source = *body.Source
		select {
		case turns <- struct{}{}:
		case <-r.Context().Done():
			refuseRun(w, r, context.Cause(r.Context()))
			return
		}
		answer, err := ask(r.Context(), body.Draft)
		if <-turns; err != nil {
			refuseRun(w, r, err)
		} else {
			reply(w, http.StatusOK, answer)
		}
	}
}
