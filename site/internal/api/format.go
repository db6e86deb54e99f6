package api

import (
	"net/http"

	"github.com/mazebook/mazebook/lessons/run"
)

type formatted struct {
	Source      string           `json:"source"`
	Diagnostics []run.Diagnostic `json:"diagnostics"`
}

func (rt routes) serveFormat(w http.ResponseWriter, r *http.Request) {
	var body struct {
		Source *string `json:"source"`
	}
	switch {
	case !decode(w, r, bodyLimit(rt.limits.Source), &body):
	case body.Source == nil:
		refuse(w, http.StatusBadRequest, missingSource)
	case len(*body.Source) > rt.limits.Source:
		refuse(w, http.StatusRequestEntityTooLarge, "source is too large: %d bytes, and the limit is %d", len(*body.Source), rt.limits.Source)
	default:
		source, diagnostics := run.Format(*body.Source)
		reply(w, http.StatusOK, formatted{source, diagnostics})
	}
}
