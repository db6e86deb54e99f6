package load_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/mazebook/mazebook/cmd/internal/playgroundtest"
)

func fromManual(t *testing.T, pattern string) string {
	t.Helper()
	manual, err := os.ReadFile("../../../content/docs/classroom.md")
	match := regexp.MustCompile(pattern).FindSubmatch(manual)
	if match == nil {
		t.Fatalf("the manual has no %s (%v)", pattern, err)
	}
	return string(match[1])
}

// startNginx runs the manual's configuration with only its ports changed.
func startNginx(t *testing.T, nginx string, first, second *server) (addr string) {
	t.Helper()
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	addr = free.Addr().String()
	free.Close()
	site := fromManual(t, "(?s)```nginx\n(.*?)```")
	for shown, real := range map[string]string{"listen 80;": "listen " + addr + ";", "127.0.0.1:4001;": first.addr() + ";", "127.0.0.1:4002;": second.addr() + ";"} {
		if !strings.Contains(site, shown) {
			t.Fatalf("the manual's configuration has no %q", shown)
		}
		site = strings.Replace(site, shown, real, 1)
	}
	dir := t.TempDir()
	config := "daemon off; master_process off; pid pid; events {}\nhttp {\naccess_log off;\n"
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		config += fmt.Sprintf("%s_temp_path %s;\n", kind, dir)
	}
	if err := os.WriteFile(filepath.Join(dir, "nginx.conf"), []byte(config+site+"}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(nginx, "-p", dir, "-c", "nginx.conf", "-e", "error.log")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		cmd.Process.Kill()
		cmd.Wait()
	})
	eventually(t, func() string {
		conn, err := net.Dial("tcp", addr)
		if err != nil {
			log, _ := os.ReadFile(filepath.Join(dir, "error.log"))
			return fmt.Sprintf("nginx did not start: %s", log)
		}
		conn.Close()
		return ""
	})
	return addr
}

func TestTwoServersBehindNginx(t *testing.T) {
	nginx, err := exec.LookPath("nginx")
	if err != nil {
		t.Skip("nginx is not on PATH")
	}
	flags := append(strings.Fields(fromManual(t, `playground -addr 127.0.0.1:4001 (.*) &`)), "-log", "info")
	host := fromManual(t, `server_name (\S+);`)
	first, second := start(t, flags...), start(t, flags...)
	first.settle(t)
	second.settle(t)
	base := "http://" + startNginx(t, nginx, first, second) + fromManual(t, `location (/\S*) \{`)
	browser := func(c client) client {
		c.header.Set("Host", host)
		c.header.Set("Origin", "http://"+host)
		return c
	}

	for path, want := range map[string]string{"": "<html", "ko/bfs.html": "data-cell", "healthz": "ok"} {
		r, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, base+path, nil)
		r.Host = host
		response, err := newClient(base, "").Do(r)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		if response.Body.Close(); response.StatusCode != http.StatusOK || !strings.Contains(string(body), want) {
			t.Errorf("/%s: %s %.200s", path, response.Status, body)
		}
	}
	reader := browser(newClient(base, "reader"))
	if got, err := reader.post(t.Context(), "judge", fields{"problem": "maze", "source": playgroundtest.Maze}); got.Verdict != "accepted" {
		t.Errorf("a submission got %+v, %v", got, err)
	}
	if got, err := reader.post(t.Context(), "run", fields{"source": "", "stdin": strings.Repeat("\x01", 4<<20)}); got.Status != "ok" {
		t.Errorf("the largest input got %+v, %v", got, err)
	}
	for header, value := range map[string]string{"Origin": "http://other.example", "Host": "other.example"} {
		stranger := browser(newClient(base, ""))
		stranger.header.Set(header, value)
		if err := stranger.sample(t.Context(), 0); err == nil || !strings.HasPrefix(err.Error(), "403") {
			t.Errorf("another site's %s got %v", header, err)
		}
	}

	// One server stops in the middle of the lesson. As on the page, a 503 is tried again.
	const runs = 4 * classSize
	stop := sync.OnceFunc(func() { first.Process.Signal(syscall.SIGTERM) })
	teach(t, base, runs, func(c client, ctx context.Context, n int) error {
		if n == runs*3/4 {
			stop()
		}
		err := browser(c).sample(ctx, n)
		if err != nil && strings.Contains(err.Error(), "stopping") {
			return c.sample(ctx, n)
		}
		return err
	})
	stop()
	second.Process.Signal(os.Interrupt)
	for _, s := range []*server{first, second} {
		if err := s.Wait(); err != nil || strings.Count(s.Log.String(), "status=ok") < runs/10 {
			t.Errorf("a server ended with %v after %d runs", err, strings.Count(s.Log.String(), "status=ok"))
		}
	}
}
