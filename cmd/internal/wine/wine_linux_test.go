// Package wine_test runs the Windows builds of both commands under Wine.
// content/docs/limits.md says what that cannot show.
package wine_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/mazebook/mazebook/cmd/internal/playgroundtest"
)

// Debian keeps these off PATH.
const loader, wineserver = "/usr/lib/wine/wine64", "/usr/lib/wine/wineserver"

const linker = "x86_64-w64-mingw32-ld"

// A windows is a fresh Wine installation, with the commands in dir.
type windows struct {
	dir string
	env []string
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func install(t *testing.T) windows {
	if testing.Short() || runtime.GOARCH != "amd64" {
		t.Skip("slow, and for amd64 only")
	}
	for _, program := range []string{loader, linker} {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") != "" {
			t.Fatal(err)
		} else if err != nil {
			t.Skip(program + " is missing: on Debian, install wine64 and binutils-mingw-w64-x86-64")
		}
	}
	prefix := t.TempDir()
	w := windows{filepath.Join(prefix, "drive_c", "나의 미로 책"), []string{
		"WINEPREFIX=" + prefix, "HOME=" + t.TempDir(), "LC_ALL=C.UTF-8", "WINEDEBUG=-all",
		"WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=", // or Wine offers to download Mono and Gecko
	}}
	run := func(env []string, args ...string) {
		t.Helper()
		cmd := exec.Command(args[0], args[1:]...)
		cmd.Env = env // and no pipes, which Wine's own services would hold open
		if err := cmd.Run(); err != nil {
			t.Fatalf("%q: %v", args, err)
		}
	}
	// Left to itself the server stops, and takes seconds to start, between any two commands.
	run(w.env, wineserver, "--persistent=120")
	t.Cleanup(func() {
		run(w.env, wineserver, "--kill")
		run(w.env, wineserver, "--wait")
	})
	run(w.env, loader, "wineboot")

	// Go needs one function that Wine 8 has only under its older name.
	exports := filepath.Join(t.TempDir(), "bcryptprimitives.def")
	check(t, os.WriteFile(exports, []byte("LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"), 0o600))
	run(nil, linker, "-shared", "-e", "0", "-o", filepath.Join(prefix, "drive_c/windows/system32/bcryptprimitives.dll"), exports)

	check(t, os.Mkdir(w.dir, 0o700))
	t.Setenv("GOOS", "windows")
	check(t, playgroundtest.Build(w.dir, "site", "playground"))
	return w
}

func (w windows) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(loader, append([]string{filepath.Join(w.dir, name+".exe")}, args...)...)
	cmd.Dir, cmd.Env = w.dir, w.env
	return cmd
}

// expect runs a command to its end, and looks for want in all that it prints.
func (w windows) expect(t *testing.T, code int, want, stdin, name string, args ...string) {
	t.Helper()
	cmd := w.command(name, args...)
	cmd.Stdin = strings.NewReader(stdin)
	if out, err := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != code || !bytes.Contains(out, []byte(want)) {
		t.Errorf("%s %q ended with %v, and printed %.1000s", name, args, err, out)
	}
}

func (w windows) write(t *testing.T, name, text string) {
	check(t, os.WriteFile(filepath.Join(w.dir, name), []byte(text), 0o600))
}

// processes counts the living processes of the two commands, workers included.
func (w windows) processes() (count int) {
	folders, _ := filepath.Glob("/proc/[0-9]*")
	for _, folder := range folders {
		command, _ := os.ReadFile(folder + "/cmdline")
		if dir, _ := os.Readlink(folder + "/cwd"); dir == w.dir && bytes.Contains(command, []byte(filepath.Base(w.dir))) {
			count++
		}
	}
	return count
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for", what)
		}
	}
}

func (w windows) serve(t *testing.T, args ...string) *playgroundtest.Server {
	s, err := playgroundtest.Start(t, w.command("playground", args...))
	check(t, err)
	return s
}

// fetch posts request, or gets the page if that is nil.
func fetch(t *testing.T, url string, request map[string]any) string {
	t.Helper()
	r, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	if request != nil {
		body, _ := json.Marshal(request)
		r.Method, r.Body = http.MethodPost, io.NopCloser(bytes.NewReader(body))
	}
	response, err := (&http.Client{Timeout: 2 * time.Minute}).Do(r)
	check(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	check(t, err)
	return string(body)
}

func TestWindowsBuilds(t *testing.T) {
	w := install(t)
	for _, c := range []struct {
		name string
		test func(*testing.T)
	}{{"build", w.testBuild}, {"watch", w.testWatch}, {"terminal", w.testTerminal}, {"serve", w.testServe}, {"kill", w.testKill}} {
		t.Run(c.name, func(t *testing.T) {
			c.test(t)
			eventually(t, "every process to end", func() bool { return w.processes() == 0 })
		})
	}
}

// Wine is slow to start a process, and Mazebook takes one for each run, so this builds the starter book.
func (w windows) testBuild(t *testing.T) {
	w.expect(t, 0, "새 책", "", "site", "new", "새 책")
	for range 2 { // the second replaces the first
		w.expect(t, 0, `펴낸 책\index.html`, "", "site", "-content", "새 책", "-out", "펴낸 책", "-max-time", "1m")
	}
	out := filepath.Join(w.dir, "펴낸 책")
	if page, err := os.ReadFile(filepath.Join(out, "ko", "walk.html")); !bytes.Contains(page, []byte("data-cell")) {
		t.Errorf("the lesson has no cell (%v)", err)
	}
	hidden, _ := filepath.Glob(filepath.Join(out, ".mazebook-*"))
	if slices.ContainsFunc(hidden, func(name string) bool { return !strings.Contains(name, "manifest") }) {
		t.Errorf("the build left %q", hidden)
	}
}

func (w windows) testWatch(t *testing.T) {
	check(t, os.MkdirAll(filepath.Join(w.dir, "고치는 책", "ko"), 0o700))
	save := func(n int) { w.write(t, "고치는 책/ko/01-a.md", fmt.Sprintf("# 저장 %d번\r\n", n)) }
	save(0)
	s := w.serve(t, "-content", "고치는 책", "-watch")
	// Each save comes while the one before may still be loading, with its events unread.
	for n := 1; n <= 3; n++ {
		for range 20 {
			save(-n)
		}
		save(n)
		eventually(t, "the saved page", func() bool { return strings.Contains(fetch(t, s.URL+"ko/a.html", nil), fmt.Sprintf("저장 %d번", n)) })
	}
	if err := s.Stop(); err != nil {
		t.Errorf("after Ctrl-C: %v\n%s", err, &s.Log)
	}
}

func (w windows) testTerminal(t *testing.T) {
	w.write(t, "두 배.go", "var n int\r\nfmt.Scan(&n)\r\nfmt.Println(\"두 배\", 2*n)\r\n")
	w.expect(t, 0, "두 배 42\n", "21\r\n", "playground", "run", "-max-time", "1m", "두 배.go")
	w.expect(t, 1, "wrong_answer", "", "playground", "judge", "-max-time", "1m", "maze", "두 배.go")
	w.write(t, "끝없이.go", "for {}")
	w.expect(t, 125, "time limit of 1s exceeded", "", "playground", "run", "-max-time", "1s", "끝없이.go")
}

func (w windows) testServe(t *testing.T) {
	s := w.serve(t, "-max-time", "1m", "-max-memory", "128MiB")
	if page := fetch(t, s.URL+"ko/bfs.html", nil); !strings.Contains(page, "data-cell") {
		t.Errorf("the lesson is %.300s", page)
	}
	for _, c := range []struct {
		route   string
		request map[string]any
		want    string
	}{
		{"run", map[string]any{"source": `for { fmt.Println(strings.Repeat("x", 999)) }`}, `"status":"output_limit"`},
		{"run", map[string]any{"source": "var a [][]byte\nfor { a = append(a, make([]byte, 1<<20)) }"}, `"status":"memory_limit"`},
		{"run", map[string]any{"source": `fmt.Print("미로")`}, `"stdout":"미로"`},
		{"run", map[string]any{"source": playgroundtest.Maze, "stdin": "2 2\r\n11\r\n01\r\n", "trace": true}, `"frontier":"queue"`},
		{"judge", map[string]any{"source": playgroundtest.Maze, "problem": "maze"}, `"verdict":"accepted"`},
	} {
		if got := fetch(t, s.URL+"api/v1/"+c.route, c.request); !strings.Contains(got, c.want) {
			t.Errorf("got %.300s, without %s", got, c.want)
		}
	}
	if err := s.Stop(); err != nil {
		t.Errorf("after Ctrl-C: %v\n%s", err, &s.Log)
	}
}

func (w windows) testKill(t *testing.T) {
	s := w.serve(t)
	eventually(t, "the spare workers", func() bool { return w.processes() > 1 })
	check(t, s.Process.Signal(syscall.SIGKILL))
}
