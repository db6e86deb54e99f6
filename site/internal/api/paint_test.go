package api

import (
	"net/http"
	"strings"
	"testing"
)

func TestPaint(t *testing.T) {
	var f fake
	for body, want := range map[string]string{
		`{"shape": "N:1..9\ngrid 1 N joined 0..1", "stdin": "1\n1", "size": {"axis": "cols", "value": 3}}`: `"blocks":["3\n","100\n"]`,
		`{"shape": "grid", "lang": "ko"}`: `"fault":"1번째 줄`,
	} {
		if w := f.serve(post("/api/v1/paint", body)); w.Code != http.StatusOK || !strings.Contains(w.Body.String(), want) {
			t.Errorf("%s gives %d %s, want %s", body, w.Code, w.Body, want)
		}
	}
	wantRefusal(t, f.serve(post("/api/v1/paint", `{"random": -1}`)), http.StatusBadRequest, "a whole number from 0")
	wantRefusal(t, f.serve(post("/api/v1/paint", `{"lang": "fr"}`)), http.StatusBadRequest, "unknown lang")
}
