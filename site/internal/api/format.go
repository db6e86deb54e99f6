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
		Lang   string  `json:"lang"`
	}
	switch {
	case !decode(w, r, bodyLimit(rt.limits.Source), &body):
	case body.Source == nil:
		refuse(w, http.StatusBadRequest, missingSource)
	case body.Lang != "" && body.Lang != "ko" && body.Lang != "en":
		refuse(w, http.StatusBadRequest, `unknown lang %.40q: use "ko" or "en"`, body.Lang)
	case len(*body.Source) > rt.limits.Source:
		refuse(w, http.StatusRequestEntityTooLarge, "source is too large: %d bytes, and the limit is %d", len(*body.Source), rt.limits.Source)
	default:
		source, diagnostics := run.Format(*body.Source, body.Lang)
		reply(w, http.StatusOK, formatted{source, diagnostics})
	}
}
