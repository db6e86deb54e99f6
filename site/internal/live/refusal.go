package live

import (
	"errors"
	"html/template"
	"net/http"
	"strings"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/site/internal/queue"
)

func (s Site) showError(w http.ResponseWriter, r *http.Request, err error) {
	code := http.StatusInternalServerError
	heading := "페이지를 만들지 못했습니다. 잠시 뒤 새로 고쳐 보세요.\nThis page could not be made. Try reloading it in a moment."
	switch _, faulty := errors.AsType[lessons.Faults](err); {
	case faulty && s.Version != "":
		heading = "이 페이지에 오류가 있습니다. 고쳐서 저장하면 페이지가 나타납니다.\nThis page has faults. It will appear when you mend them and save."
	case faulty:
		heading = "이 페이지에 오류가 있습니다. 고친 뒤 playground를 다시 시작하세요.\nThis page has faults. Mend them and start the playground again."
	case errors.Is(err, queue.ErrFull), errors.Is(err, queue.ErrStopping):
		code = http.StatusServiceUnavailable
		w.Header().Set("Retry-After", "1")
	}
	s.refuse(w, r, code, heading+"\n\n"+err.Error())
}

func (s Site) refuse(w http.ResponseWriter, r *http.Request, code int, text string) {
	if s.Version == "" {
		http.Error(w, text, code)
		return
	}
	lang := "en"
	if strings.HasPrefix(r.URL.Path, "/ko/") {
		lang = "ko"
	}
	root := strings.Repeat("../", max(0, strings.Count(r.URL.EscapedPath(), "/")-1))
	w.Header().Set("Content-Type", contentTypes[".html"])
	w.WriteHeader(code)
	waitingPage.Execute(w, map[string]string{"Lang": lang, "Root": root, "Path": r.URL.Path, "Version": s.Version, "Text": text})
}

// waitingPage stands in for a page that is missing or faulty, and reloads as any other does.
var waitingPage = template.Must(template.New("").Parse(`<!doctype html>
<html lang="{{.Lang}}" data-root="{{.Root}}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{{.Path}}</title>
<link rel="icon" href="{{.Root}}assets/icon.svg" type="image/svg+xml">
<link rel="stylesheet" href="{{.Root}}assets/book.css">
<script src="{{.Root}}assets/early.js"></script>
<script src="{{.Root}}assets/watch.js" data-version="{{.Version}}" defer></script>
<main class="watch-waiting"><pre>{{.Text}}</pre><a href="{{.Root}}index.html">index.html</a></main>
</html>
`))
