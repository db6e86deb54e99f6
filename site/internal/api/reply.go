package api

import (
	"encoding/json"
	"fmt"
	"net/http"
)

func startReply(w http.ResponseWriter, code int) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(code)
}

func reply(w http.ResponseWriter, code int, body any) {
	startReply(w, code)
	// An error here means that the client has gone, and no one is left to tell.
	_ = json.NewEncoder(w).Encode(body)
}

func refuse(w http.ResponseWriter, code int, format string, args ...any) {
	reply(w, code, map[string]string{"error": fmt.Sprintf(format, args...)})
}
