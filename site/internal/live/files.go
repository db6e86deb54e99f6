// Package live serves a book's files, making each one when it is asked for.
package live

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/site/internal/queue"
)

// Files maps a site path, such as "ko/bfs.html", to what makes that file.
type Files map[string]func(context.Context) ([]byte, error)

// contentTypes overrides the system's table, which on Windows any program may
// change; a browser told not to sniff drops a script of the wrong type.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

func (files Files) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	if files[name+"/index.html"] != nil {
		// Relative, so that it holds behind a proxy that adds a prefix.
		w.Header().Set("Location", url.PathEscape(path.Base(name))+"/")
		w.WriteHeader(http.StatusFound)
		return
	}
	if files[name] == nil {
		http.Error(w, "이 책에 없는 페이지입니다.\nThis book has no such page.\n\n"+r.URL.Path, http.StatusNotFound)
		return
	}
	data, err := files[name](r.Context())
	if err != nil {
		showError(w, err)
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

func showError(w http.ResponseWriter, err error) {
	code := http.StatusInternalServerError
	heading := "페이지를 만들지 못했습니다. 잠시 뒤 새로 고쳐 보세요.\nThis page could not be made. Try reloading it in a moment."
	if _, faulty := errors.AsType[lessons.Faults](err); faulty {
		heading = "이 페이지에 오류가 있습니다. 고친 뒤 playground를 다시 시작하세요.\nThis page has faults. Mend them and start the playground again."
	} else if errors.Is(err, queue.ErrFull) {
		code = http.StatusServiceUnavailable
		w.Header().Set("Retry-After", "1")
	}
	http.Error(w, heading+"\n\n"+err.Error(), code)
}
