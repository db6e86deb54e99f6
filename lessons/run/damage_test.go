//go:build unix

package run

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// long is enough for auto to compile, and little enough for the interpreter to finish.
const long = "time.Sleep(1500 * time.Millisecond)\nfmt.Print(\"secret\")"

// newLoggedRunner has a temporary folder of its own.
func newLoggedRunner(t *testing.T) (r *Runner, temporary string, log *bytes.Buffer) {
	temporary, log = t.TempDir(), new(bytes.Buffer)
	t.Setenv("TMPDIR", temporary)
	r, err := NewRunner(Config{Limits: Limits{Time: time.Minute}, Logger: slog.New(slog.NewTextHandler(log, nil))})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r, temporary, log
}

// damage does harm to the first file that matches pattern.
func damage(t *testing.T, pattern string, harm func(string) error) {
	t.Helper()
	files, _ := filepath.Glob(pattern)
	if len(files) == 0 {
		t.Fatalf("there is no %s", pattern)
	}
	if err := harm(files[0]); err != nil {
		t.Fatal(err)
	}
}

func TestTheGoEngineReplacesLostFiles(t *testing.T) {
	skipIfShort(t)
	r, temporary, log := newLoggedRunner(t)
	// An archive is a link into Go's build cache, which must stay whole.
	empty := func(path string) error { return errors.Join(os.Remove(path), os.WriteFile(path, nil, 0o700)) }
	mustRun(t, r, Request{Source: "fmt.Print(0)", Engine: Go})
	for _, c := range []struct {
		files  string
		harm   func(string) error
		source int
	}{
		{"*/*/main.exe", empty, 0},
		{"*/0.a", os.Remove, 1},
		{"*/1.a", empty, 2},
		{"*", os.RemoveAll, 3},
	} {
		damage(t, filepath.Join(temporary, c.files), c.harm)
		if got := mustRun(t, r, Request{Source: fmt.Sprintf("fmt.Print(%d)", c.source), Engine: Go}); got.Stdout != fmt.Sprint(c.source) {
			t.Errorf("without %s: got %+v", c.files, got)
		}
	}
	if log.Len() > 0 {
		t.Errorf("it logged %s", log)
	}
}

func TestAutoGoesOnWithoutABrokenGoEngine(t *testing.T) {
	skipIfShort(t)
	for cause, harm := range map[string]func(*testing.T, *Runner, string){
		"noexec": func(t *testing.T, r *Runner, temporary string) {
			mustRun(t, r, Request{Source: long, Engine: Go})
			damage(t, filepath.Join(temporary, "*/*/main.exe"), func(path string) error { return os.Chmod(path, 0o600) })
		},
		"no such file or directory": func(t *testing.T, _ *Runner, temporary string) { damage(t, temporary, os.Remove) },
	} {
		t.Run(cause, func(t *testing.T) {
			r, temporary, log := newLoggedRunner(t)
			harm(t, r, temporary)
			if got := mustRun(t, r, Request{Source: long}); got.Engine != Yaegi || got.Stdout != "secret" {
				t.Errorf("got %+v", got)
			}
			if _, err := r.Run(t.Context(), Request{Source: long, Engine: Go}); !errors.Is(err, ErrGoEngine) {
				t.Errorf("on go: %v", err)
			}
			r.Close()
			if text := log.String(); strings.Count(text, "level=WARN") != 1 || !strings.Contains(text, cause) || strings.Contains(text, "secret") {
				t.Errorf("it logged %s", text)
			}
		})
	}
}

func TestAVersionManagersGo(t *testing.T) {
	installed, err := exec.LookPath("go")
	if err != nil {
		t.Fatal(err)
	}
	shims := t.TempDir()
	const shim = "#!/bin/sh\n[ -n \"$HOME\" ] && [ -n \"$GOENV_VERSION\" ] || { echo 'no version is set' >&2; exit 127; }\nexec '%s' \"$@\"\n"
	if err := os.WriteFile(filepath.Join(shims, "go"), fmt.Appendf(nil, shim, installed), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", shims)
	t.Setenv("GOENV_VERSION", "")
	if _, err := NewRunner(Config{Engine: Go}); err == nil || !strings.Contains(err.Error(), "no version is set") {
		t.Errorf("with no version: %v", err)
	}
	t.Setenv("GOENV_VERSION", "1")
	if got := mustRun(t, newRunnerOn(t, Go, Limits{}), Request{Source: "fmt.Print(1)"}); got.Stdout != "1" {
		t.Errorf("got %+v", got)
	}
}
