package load_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/mazebook/mazebook/cmd/internal/playgroundtest"
)

var binary string

func TestMain(m *testing.M) {
	if flag.Parse(); testing.Short() {
		return // every test here needs the built playground
	}
	dir, err := os.MkdirTemp("", "mazebook-load-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "playground")
	if err := playgroundtest.Build(dir, "playground"); err != nil {
		panic(err)
	}
	m.Run()
}

// A server is a playground on loopback, with a temporary folder of its own.
type server struct {
	*playgroundtest.Server
	temporary string
}

func start(t *testing.T, flags ...string) *server { return startIn(t, t.TempDir(), flags...) }

func startIn(t *testing.T, temporary string, flags ...string) *server {
	t.Helper()
	cmd := exec.Command(binary, flags...)
	cmd.Env = append(os.Environ(), "TMPDIR="+temporary)
	s, err := playgroundtest.Start(t, cmd)
	if err != nil {
		t.Fatal(err)
	}
	return &server{s, temporary}
}

func (s *server) addr() string { return strings.Trim(strings.TrimPrefix(s.URL, "http:"), "/") }

// settle waits for the work that a server does once: its editor and Go's library.
func (s *server) settle(t *testing.T) {
	t.Helper()
	c := newClient(s.URL, "")
	defer c.CloseIdleConnections()
	response, err := c.Get(s.URL + "assets/editor.js")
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

// descriptors counts the open files whose names start with prefix.
func (s *server) descriptors(prefix string) (count int) {
	open, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", s.Process.Pid))
	for _, link := range open {
		if name, err := os.Readlink(link); err == nil && strings.HasPrefix(name, prefix) {
			count++
		}
	}
	return count
}

// workers counts the children that are living workers.
func (s *server) workers() (count int) {
	for pid := range s.children() {
		if command, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)); bytes.Contains(command, []byte("-worker")) {
			count++
		}
	}
	return count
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
