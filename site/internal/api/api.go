// Package api is the playground's HTTP interface: the JSON routes, a file each,
// and the guards that stand before every route. A program's failure is a 200
// with a status; a bad request is a 4xx with {"error": "..."}.
//
// The routes are described in content/docs/commands.md.
package api

import (
	"net/http"
	"slices"
	"strings"

	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site/internal/queue"
)

type routes struct {
	queue  *queue.Queue
	outbox *outbox
	judge  judge.Judge
	limits run.Limits
}

// Handler answers the JSON routes, and hands to pages what is not under /api/.
// The judge too runs its cases through q.
func Handler(q *queue.Queue, j judge.Judge, limits run.Limits, pages http.Handler) http.Handler {
	j.Run = q.Run
	rt := routes{q, new(outbox), j, limits}
	mux := http.NewServeMux()
	mux.Handle("/api/v1/run", only(rt.admit(rt.serveRun), http.MethodPost))
	mux.Handle("/api/v1/judge", only(rt.admit(rt.serveJudge), http.MethodPost))
	mux.Handle("/api/v1/format", only(rt.admit(rt.serveFormat), http.MethodPost))
	mux.Handle("/api/v1/standalone", only(rt.admit(rt.serveStandalone), http.MethodPost))
	mux.Handle("/api/v1/paint", only(rt.admit(rt.servePaint), http.MethodPost))
	mux.Handle("/api/v1/shape", only(rt.admit(rt.serveShape), http.MethodPost))
	mux.Handle("/api/v1/notes", only(rt.admit(serveNotes), http.MethodPost))
	mux.Handle("/healthz", only(serveHealth, http.MethodGet, http.MethodHead))
	mux.HandleFunc("/api/", func(w http.ResponseWriter, r *http.Request) {
		refuse(w, http.StatusNotFound, "there is no route %q", r.URL.Path)
	})
	mux.Handle("/", only(pages.ServeHTTP, http.MethodGet, http.MethodHead))
	return mux
}

// only stands in for ServeMux's method patterns, whose refusal is not JSON.
func only(next http.HandlerFunc, methods ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if !slices.Contains(methods, r.Method) {
			w.Header().Set("Allow", strings.Join(methods, ", "))
			refuse(w, http.StatusMethodNotAllowed, "method %s is not allowed on %q; use %s", r.Method, r.URL.Path, methods[0])
			return
		}
		next(w, r)
	}
}
