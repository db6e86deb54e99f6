// Package live serves a book's files, making each one when it is asked for, and
// follows a content folder as its author saves.
package live

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"
)

// Files maps a site path, such as "ko/bfs.html", to what makes that file.
type Files map[string]func(context.Context) ([]byte, error)

// A Site serves one book.
type Site struct {
	Files Files
	// Version is empty unless the book is watched.
	Version string
}

// contentTypes overrides the system's table, which on Windows any program may
// change; a browser told not to sniff drops a script of the wrong type.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

func (s Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	if s.Files[name+"/index.html"] != nil {
		// Relative, so that it holds behind a proxy that adds a prefix.
		w.Header().Set("Location", url.PathEscape(path.Base(name))+"/")
		w.WriteHeader(http.StatusFound)
		return
	}
	if s.Files[name] == nil {
		s.refuse(w, r, http.StatusNotFound, "이 책에 없는 페이지입니다.\nThis book has no such page.\n\n"+r.URL.Path)
		return
	}
	data, err := s.Files[name](r.Context())
	if err != nil {
		s.showError(w, r, err)
		return
	}
	if contentType, ok := contentTypes[path.Ext(name)]; ok {
		w.Header().Set("Content-Type", contentType)
	}
	// Another book may be on this port tomorrow, so the browser must always ask.
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(data)))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
}
