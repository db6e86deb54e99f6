package site_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/site"
)

func TestALinkedFileIsNeverReplacedByTheSitesOwn(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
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
	if testing.Short() {
		t.Skip("slow")
	}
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
