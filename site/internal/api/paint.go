package api

import (
	"net/http"
	"sync"

	"github.com/mazebook/mazebook/lessons/run"
)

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
		reply(w, http.StatusOK, paintInTurn(req))
	}
}

func paintInTurn(req run.PaintRequest) run.Painting {
	painting.Lock()
	defer painting.Unlock()
	return run.Paint(req)
}
