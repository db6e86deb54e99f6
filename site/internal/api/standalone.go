package api

import (
	"net/http"

	"github.com/mazebook/mazebook/lessons/run"
)

// serveStandalone waits its turn like a run, because type-checking can take as long.
func (rt routes) serveStandalone(w http.ResponseWriter, r *http.Request) {
	var body struct {
		Source *string    `json:"source"`
		Uses   []run.Cell `json:"uses"`
		Above  []run.Cell `json:"above"`
		Lang   string     `json:"lang"`
	}
	if !decode(w, r, bodyLimit(rt.limits.Source, aboveFactor*rt.limits.Source), &body) {
		return
	}
	if body.Source == nil {
		refuse(w, http.StatusBadRequest, missingSource)
		return
	}
	result, err := rt.queue.Run(r.Context(), run.Request{Source: *body.Source, Uses: body.Uses, Above: body.Above, Lang: body.Lang, Standalone: true})
	switch {
	case err != nil:
		refuseRun(w, r, err)
	case result.Status != run.OK:
		reply(w, http.StatusOK, formatted{"", result.Diagnostics})
	default:
		reply(w, http.StatusOK, formatted{result.Stdout, result.Diagnostics})
	}
}
