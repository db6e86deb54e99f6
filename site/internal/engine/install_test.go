package engine_test

import (
	"bufio"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func output(t testing.TB, dir string, env []string, command ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	text, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%q: %v\n%s", command, err, text)
	}
	return string(text)
}

// install runs go install in a copy of the project, deletes the copy, and
// returns the folder with the binaries. Debugging data would only take time.
func install(t *testing.T) string {
	project, clone, bin := os.DirFS("../../.."), t.TempDir(), t.TempDir()
	check(t, fs.WalkDir(project, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "node_modules" || name == ".git" || name == "dist"):
			return fs.SkipDir
		case entry.IsDir():
			return os.MkdirAll(filepath.Join(clone, name), 0o755)
		}
		data, err := fs.ReadFile(project, name)
		if err != nil || name == ".git" { // a file, in a worktree
			return err
		}
		return os.WriteFile(filepath.Join(clone, name), data, 0o644)
	}))
	output(t, clone, []string{"GOBIN=" + bin}, "go", "install", "-ldflags=-w", "./cmd/...")
	check(t, os.RemoveAll(clone))
	return bin
}

func TestInstalledCommandsNeedNoCloneOrNetwork(t *testing.T) {
	bin, work, home := install(t), t.TempDir(), t.TempDir()
	site, playground := filepath.Join(bin, "site"), filepath.Join(bin, "playground")
	// Go keeps its caches, and Mazebook's own is empty.
	env := []string{"GOPROXY=off", "npm_config_offline=true", "HOME=" + home, "XDG_CACHE_HOME=" + home, "LocalAppData=" + home}
	for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOENV"} {
		env = append(env, name+"="+strings.TrimSpace(output(t, work, nil, "go", "env", name)))
	}
	expect := func(want string, command ...string) {
		t.Helper()
		if got := output(t, work, env, command...); !strings.Contains(got, want) {
			t.Errorf("%q printed %q, without %q", command, got, want)
		}
	}
	for _, command := range []string{site, playground} {
		expect("Usage: "+filepath.Base(command), command, "-help")
		expect(filepath.Base(command), command, "-version")
	}

	// A small book has all that a build does. The playground, below, shows the embedded one.
	expect("mybook", site, "new", "mybook")
	expect("index.html", site, "-content", "mybook", "-max-time", patient.Time.String())
	// Built elsewhere and by another binary, it is still the engine that the other tests run.
	tested := os.DirFS(buildBook(t, smallBook, patient).dir)
	names, _ := fs.Glob(tested, "assets/engine/*")
	for _, name := range append(names, "assets/engine.js", "assets/engine/licenses.txt") {
		want, err := fs.ReadFile(tested, name)
		check(t, err)
		if got, err := os.ReadFile(filepath.Join(work, "dist", name)); string(got) != string(want) {
			t.Errorf("%s is not the same (%v)", name, err)
		}
	}

	check(t, os.WriteFile(filepath.Join(work, "main.go"), []byte("fmt.Println(6 * 7)"), 0o644))
	expect("42", playground, "run", "-max-time", patient.Time.String(), "main.go")

	server := exec.CommandContext(t.Context(), playground, "-addr", "127.0.0.1:0", "-max-time", patient.Time.String())
	server.Dir, server.Env = work, append(os.Environ(), env...)
	stdout, err := server.StdoutPipe()
	check(t, err)
	check(t, server.Start())
	defer func() {
		if server.Process.Signal(os.Interrupt) != nil {
			server.Process.Kill()
		}
		server.Wait()
	}()
	line, err := bufio.NewReader(stdout).ReadString('\n')
	check(t, err)
	response, err := http.Get(regexp.MustCompile(`http://\S+/`).FindString(line) + "ko/bfs.html")
	check(t, err)
	defer response.Body.Close()
	if page, _ := io.ReadAll(response.Body); !strings.Contains(string(page), "data-cell") {
		t.Errorf("the lesson came as %s, with no cell", response.Status)
	}
}
