package api

import (
	"net/http"
	"sync"

	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/run"
)

const maxSamples = 1000

// painting lets one input be read at a time. That takes milliseconds, so it need not
// wait behind runs, but a large one takes much memory.
var painting sync.Mutex

func (rt routes) servePaint(w http.ResponseWriter, r *http.Request) {
	var req run.PaintRequest
	switch {
	case !decode(w, r, bodyLimit(rt.limits.Stdin), &req):
	case req.Lang != "" && req.Lang != "ko" && req.Lang != "en":
		refuse(w, http.StatusBadRequest, `unknown lang %.40q: use "ko" or "en"`, req.Lang)
	default:
		reply(w, http.StatusOK, inTurn(run.Paint, req))
	}
}

func (rt routes) serveShape(w http.ResponseWriter, r *http.Request) {
	var req judge.PreviewRequest
	switch {
	case !decode(w, r, bodyLimit(rt.limits.Stdin/6), &req):
	case len(req.Samples) > maxSamples:
		refuse(w, http.StatusRequestEntityTooLarge, "there are %d samples, and the limit is %d", len(req.Samples), maxSamples)
	default:
		reply(w, http.StatusOK, inTurn(judge.PreviewShape, req))
	}
}

func inTurn[Request, Reply any](read func(Request) Reply, req Request) Reply {
	painting.Lock()
	defer painting.Unlock()
	return read(req)
}
