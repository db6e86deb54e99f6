package assets

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
)

func TestCoreNeedsNoTools(t *testing.T) {
	t.Setenv("PATH", "")
	files, err := Core()
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Contains(files["assets/book.css"], []byte("-webkit-user-select")) {
		t.Error("the style sheet lacks the prefixes that Safari needs")
	}
	for name, want := range map[string]string{
		"assets/book.css":   "word-break:keep-all",
		"assets/book.js":    "Finished",
		"assets/book.ko.js": "실행",
		"assets/early.js":   "mazebook:settings",
		"assets/icon.svg":   "<svg",
	} {
		if !bytes.Contains(files[name], []byte(want)) {
			t.Errorf("%s lacks %q", name, want)
		}
	}
}

func TestEditorIsTheSameFromAnyCache(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	if _, err := exec.LookPath("npm"); err != nil && os.Getenv("CI") == "" {
		t.Skip("CodeMirror needs npm: install Node.js")
	}
	want, err := Editor(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Contains(want[editorPath], []byte("mazebookEditor")) {
		t.Error("the bundle does not offer its editor to the page")
	}
	if notices := string(want[licensesPath]); !strings.Contains(notices, "@codemirror/view") || !strings.Contains(notices, "Permission is hereby granted") {
		t.Errorf("licence notices are missing from:\n%s", notices)
	}

	cache := filepath.Join(t.TempDir(), "다른 cache")
	check := func() {
		if got, err := editorFrom(t.Context(), cache); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("another cache gave other files (error: %v)", err)
		}
	}
	var builds sync.WaitGroup
	builds.Go(check)
	builds.Go(check)
	builds.Wait()
	if left, _ := os.ReadDir(cache); len(left) != 1 {
		t.Errorf("two builds at once left %v", left)
	}

	t.Setenv("PATH", "") // a filled cache needs no npm
	check()
}

func TestEditorFallsBackInOneLine(t *testing.T) {
	for _, test := range []struct{ name, script, want string }{
		{"npm is missing", "", "npm is not on PATH"},
		{"npm fails", "echo 'no network'; echo 'more words'; exit 1", "no network"},
		{"npm installs nothing", "exit 0", "not wholly installed"},
	} {
		t.Run(test.name, func(t *testing.T) {
			bin, cache := t.TempDir(), t.TempDir()
			t.Setenv("PATH", bin)
			if test.script != "" {
				if runtime.GOOS == "windows" {
					t.Skip("the stand-in for npm is a shell script")
				}
				if err := os.WriteFile(filepath.Join(bin, "npm"), []byte("#!/bin/sh\n"+test.script), 0o755); err != nil {
					t.Fatal(err)
				}
			}
			files, err := editorFrom(t.Context(), cache)
			if err == nil || !strings.Contains(err.Error(), test.want) || strings.Contains(err.Error(), "\n") {
				t.Errorf("error %q, want one line with %q", err, test.want)
			}
			for _, path := range EditorPaths {
				if len(files[path]) == 0 {
					t.Errorf("no %s", path)
				}
			}
			if left, _ := os.ReadDir(cache); len(left) != 0 {
				t.Errorf("a failed install left %v", left)
			}
		})
	}
}
