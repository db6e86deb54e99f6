package load_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
)

// binary is the real command, since a test binary's size and start differ.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "mazebook-load-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "playground")
	if out, err := exec.Command("go", "build", "-o", binary, "../../playground").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v: %s", err, out))
	}
	m.Run()
}

// A server is a playground on loopback, with a temporary folder of its own.
type server struct {
	*exec.Cmd
	url, temporary string
	// log may be read once the server has been waited for.
	log bytes.Buffer
}

func start(t *testing.T, flags ...string) *server { return startIn(t, t.TempDir(), flags...) }

func startIn(t *testing.T, temporary string, flags ...string) *server {
	t.Helper()
	s := &server{Cmd: exec.Command(binary, append(flags, "-addr", "127.0.0.1:0")...), temporary: temporary}
	s.Env, s.Stderr = append(os.Environ(), "TMPDIR="+temporary), &s.log
	stdout, _ := s.StdoutPipe()
	if err := s.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		s.Process.Signal(os.Interrupt)
		s.Wait()
	})
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	if s.url = regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(line); s.url == "" {
		s.Wait()
		t.Fatalf("no address in %q: %s", line, &s.log)
	}
	return s
}

func (s *server) addr() string { return strings.Trim(strings.TrimPrefix(s.url, "http:"), "/") }

// settle waits for the work that a server does once: its editor and Go's library.
func (s *server) settle(t *testing.T) {
	t.Helper()
	c := newClient(s.url, "")
	defer c.CloseIdleConnections()
	response, err := c.Get(s.url + "assets/editor.js")
	if err != nil {
		t.Fatal(err)
	}
	response.Body.Close()
	if _, err := c.post(t.Context(), "run", fields{"source": "", "engine": "go"}); err != nil {
		t.Fatal(err)
	}
}

// mebibytes reads a field of the process's status, such as VmRSS.
func (s *server) mebibytes(t *testing.T, field string) int {
	t.Helper()
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.Process.Pid))
	match := regexp.MustCompile(field + `:\s+(\d+) kB`).FindSubmatch(status)
	if match == nil {
		t.Fatalf("no %s in %q", field, status)
	}
	size, _ := strconv.Atoi(string(match[1]))
	return size >> 10
}

func (s *server) descriptors() int {
	open, _ := os.ReadDir(fmt.Sprintf("/proc/%d/fd", s.Process.Pid))
	return len(open)
}

// children returns the processor time of each child, zombies too, by its id.
func (s *server) children() map[int]time.Duration {
	const parentField, userTicksField, tick = 1, 11, 10 * time.Millisecond // counted from after the name
	children := map[int]time.Duration{}
	files, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, file := range files {
		data, _ := os.ReadFile(file)
		stat := strings.Fields(string(data[bytes.LastIndexByte(data, ')')+1:]))
		if len(stat) > userTicksField && stat[parentField] == strconv.Itoa(s.Process.Pid) {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(file)))
			ticks, _ := strconv.Atoi(stat[userTicksField])
			children[pid] = time.Duration(ticks) * tick
		}
	}
	return children
}

// files lists what matches pattern in the server's temporary folder.
func (s *server) files(pattern string) []string {
	found, _ := filepath.Glob(filepath.Join(s.temporary, pattern))
	return found
}

// eventually waits until complaint returns nothing.
func eventually(t *testing.T, complaint func() string) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		if words := complaint(); words == "" {
			return
		} else if time.Now().After(deadline) {
			t.Fatal(words)
		}
	}
}

// A client is one reader's browser.
type client struct {
	*http.Client
	base   string
	header http.Header
}

func newClient(base, id string) client {
	header := http.Header{}
	if id != "" {
		header.Set("Mazebook-Client", id)
	}
	return client{&http.Client{Transport: &http.Transport{}, Timeout: 5 * time.Minute}, base, header}
}

type fields map[string]any

type answer struct{ Status, Stdout, Verdict string }

// post returns an error for anything but a 200.
func (c client) post(ctx context.Context, route string, request fields) (a answer, err error) {
	body, _ := json.Marshal(request)
	r, _ := http.NewRequestWithContext(ctx, http.MethodPost, c.base+"api/v1/"+route, bytes.NewReader(body))
	r.Header, r.Host = c.header, c.header.Get("Host")
	response, err := c.Do(r)
	if err != nil {
		return a, err
	}
	defer response.Body.Close()
	if body, err = io.ReadAll(response.Body); err != nil || response.StatusCode != http.StatusOK {
		return a, fmt.Errorf("%s %.300s (%v)", response.Status, body, err)
	}
	return a, json.Unmarshal(body, &a)
}
