package api

import (
	"net/http"

	"github.com/mazebook/mazebook/lessons"
)

func serveNotes(w http.ResponseWriter, r *http.Request) {
	var body struct {
		Notes []string `json:"notes"`
		Lang  string   `json:"lang"`
	}
	if !decode(w, r, bodyLimit(256<<10), &body) {
		return
	}
	if body.Lang != "" && body.Lang != "ko" && body.Lang != "en" {
		refuse(w, http.StatusBadRequest, `unknown lang %.40q: use "ko" or "en"`, body.Lang)
		return
	}
	html, err := lessons.RenderNotes(body.Notes, body.Lang)
	if err != nil {
		refuse(w, http.StatusRequestEntityTooLarge, "%v", err)
		return
	}
	reply(w, http.StatusOK, map[string][]string{"html": html})
}
