package main

import (
	"bufio"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func writeFiles(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// start starts a playground on a one-page book and returns it with its host:port.
func start(t *testing.T, flags ...string) (*exec.Cmd, string) {
	t.Helper()
	book := writeFiles(t, map[string]string{"en/01-one.md": "# One\n"})
	cmd := exec.Command("playground", append(flags, "-content", book, "-addr", "127.0.0.1:0")...)
	cmd.Env = append(os.Environ(), "PATH=") // without npm, its only children are workers
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		cmd.Process.Kill()
		cmd.Wait()
	})
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	match := regexp.MustCompile(`http://(\S+)/`).FindStringSubmatch(line)
	if match == nil {
		t.Fatalf("no address in %q", line)
	}
	return cmd, match[1]
}

func TestServesOnlyItsOwnHost(t *testing.T) {
	_, addr := start(t)
	for host, want := range map[string]int{addr: http.StatusOK, "other.example": http.StatusForbidden} {
		req, _ := http.NewRequest(http.MethodGet, "http://"+addr+"/en/one.html", nil)
		req.Host = host
		resp, err := http.DefaultClient.Do(req)
		if err != nil {
			t.Fatal(err)
		}
		resp.Body.Close()
		if resp.StatusCode != want {
			t.Errorf("Host %s: %s, want %d", host, resp.Status, want)
		}
	}
}

func TestPortInUse(t *testing.T) {
	_, addr := start(t)
	out, err := exec.CommandContext(t.Context(), "playground", "-addr", addr).CombinedOutput()
	if err == nil || !strings.Contains(string(out), addr+" is already in use") || !strings.Contains(string(out), "-addr") {
		t.Errorf("got %v: %s", err, out)
	}
}
