package api

import (
	"encoding/json"
	"net/http"
	"strings"

	"github.com/mazebook/mazebook/lessons/judge"
)

const ndjson = "application/x-ndjson"

func (rt routes) serveJudge(w http.ResponseWriter, r *http.Request) {
	var body struct {
		judge.Request
		// Source hides the request's own, to tell a missing one from an empty cell.
		Source *string `json:"source"`
	}
	switch {
	case !decode(w, r, bodyLimit(12*rt.limits.Source, rt.limits.Stdin), &body):
		return
	case body.Problem == "" && body.Cases == nil && body.Rules == judge.Rules{}:
		refuse(w, http.StatusBadRequest, `field "problem" is missing, and so is "cases": the problems are %s`, strings.Join(rt.judge.Problems(), ", "))
		return
	case body.Source == nil:
		refuse(w, http.StatusBadRequest, missingSource)
		return
	}
	body.Request.Source = *body.Source

	lines := lineStream{w: w}
	var progress func(judge.Progress)
	if asksFor(r, "Accept", ndjson) {
		progress = func(p judge.Progress) { lines.send(map[string]any{"progress": p}) }
	}
	result, err := rt.judge.Submit(r.Context(), body.Request, progress)
	if err == nil {
		note(r, "verdict", result.Verdict, "engine", result.Engine)
	}
	switch {
	case err == nil && progress == nil:
		reply(w, http.StatusOK, result)
	case err == nil:
		lines.send(result)
	case lines.started:
		line := map[string]any{"error": "the playground could not finish judging: " + err.Error()}
		if busyCode(err) != 0 || r.Context().Err() != nil {
			line["retryAfter"] = retrySeconds
		} else {
			noteFailure(r, err)
		}
		lines.send(line)
	default:
		refuseRun(w, r, err)
	}
}

// A lineStream holds its 200 back until the first line, so that a request which
// is refused at its first run still gets the status that says so.
type lineStream struct {
	w       http.ResponseWriter
	started bool
}

func (s *lineStream) send(line any) {
	if !s.started {
		s.started = true
		s.w.Header().Set("Content-Type", ndjson)
		s.w.Header().Set("Cache-Control", "no-store")
		s.w.Header().Set("X-Accel-Buffering", "no") // or nginx holds the lines back
	}
	// If the client has gone, the request's context ends the judging.
	_ = json.NewEncoder(s.w).Encode(line)
	_ = http.NewResponseController(s.w).Flush()
}
