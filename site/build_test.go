package site_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mazebook/mazebook/content"
	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/site"
)

func TestBuiltBook(t *testing.T) {
	runner := newRunner(t, patient)
	dirs := []string{t.TempDir(), t.TempDir()}
	built := make(chan error)
	for _, dir := range dirs {
		book := load(t, content.FS)
		go func() { built <- site.Build(t.Context(), book, runner, dir, site.BuildOptions{}) }()
	}
	for range dirs {
		if err := <-built; err != nil {
			t.Error(err)
		}
	}
	if t.Failed() {
		return
	}

	t.Run("is the same twice", func(t *testing.T) {
		first, second := readTree(t, dirs[0]), readTree(t, dirs[1])
		if len(first) != len(second) {
			t.Errorf("%d files, then %d", len(first), len(second))
		}
		for name := range first {
			if first[name] != second[name] {
				t.Errorf("%s differs between two builds", name)
			}
		}
	})

	t.Run("holds together under a prefix", func(t *testing.T) {
		const prefix = "/class/3/"
		files := readTree(t, dirs[0])
		server := httptest.NewServer(http.StripPrefix(prefix, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if text, ok := files[r.URL.Path]; ok {
				w.Write([]byte(text))
			} else {
				http.NotFound(w, r)
			}
		})))
		defer server.Close()
		reached := crawl(t, server.URL+prefix)
		for _, page := range load(t, content.FS).Pages() {
			if reached[page.Path] == nil {
				t.Errorf("no link leads to %s", page.Path)
			}
		}
	})
}

func TestALinkedFileIsNeverReplacedByTheSitesOwn(t *testing.T) {
	runner := newRunner(t, patient)
	for name, free := range map[string]bool{
		"assets/logo.svg": true, "assets/icon.svg": false, "Assets/Book.css": false, "assets/engine/a.js": false, "assets/search-index.js": false,
	} {
		book := load(t, fstest.MapFS{"en/01-a.md": {Data: []byte("[mine](../" + name + ")")}, name: {Data: []byte("mine")}})
		dir := t.TempDir()
		err := site.Build(t.Context(), book, runner, dir, site.BuildOptions{})
		if got := readTree(t, dir)[name]; free && got != "mine" || !free && (err == nil || !strings.Contains(err.Error(), name)) {
			t.Errorf("%s holds %.20q, and the build's error is %v", name, got, err)
		}
	}
}

func TestAFormulaThatCannotBeReadIsAWarningAtItsLine(t *testing.T) {
	if _, err := exec.LookPath("npm"); err != nil && os.Getenv("CI") == "" {
		t.Skip("Temml needs npm: install Node.js")
	}
	book := load(t, fstest.MapFS{"en/01-a.md": {Data: []byte("# A\n\n$a<b$\n\n$$\n\\nope{a<b}\n$$\n")}})
	var warnings lessons.Faults
	options := site.BuildOptions{Warning: func(warning lessons.Fault) { warnings = append(warnings, warning) }}
	if err := site.Build(t.Context(), book, newRunner(t, patient), t.TempDir(), options); err != nil {
		t.Fatal(err)
	}
	if len(warnings) != 1 || warnings[0].Line != 5 || !strings.Contains(warnings[0].Message, `\nope`) {
		t.Errorf("got %v, want one warning of line 5", warnings)
	}
}
