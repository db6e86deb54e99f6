package api

import "net/http"

// serveHealth runs nothing, so it answers even when every worker is busy.
func serveHealth(w http.ResponseWriter, _ *http.Request) {
	reply(w, http.StatusOK, map[string]string{"status": "ok"})
}
