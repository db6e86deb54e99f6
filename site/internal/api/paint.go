package api

import (
	"net/http"

	"github.com/mazebook/mazebook/lessons/run"
)

func (rt routes) servePaint(w http.ResponseWriter, r *http.Request) {
	var req run.PaintRequest
	switch {
	case !decode(w, r, bodyLimit(rt.limits.Stdin), &req):
	case req.Lang != "" && req.Lang != "ko" && req.Lang != "en":
		refuse(w, http.StatusBadRequest, `unknown lang %.40q: use "ko" or "en"`, req.Lang)
	default:
		reply(w, http.StatusOK, run.Paint(req))
	}
}
