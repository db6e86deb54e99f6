package load_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/mazebook/mazebook/cmd/internal/playgroundtest"
)

const compact = "application/vnd.mazebook.compact"

// trace asks for one in a form, and returns its size on the wire and whether it is truncated.
func (c client) trace(t *testing.T, accept, source, stdin string) (size int, truncated bool) {
	body, _ := json.Marshal(fields{"source": source, "stdin": stdin, "trace": true})
	r, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, c.base+"api/v1/run", bytes.NewReader(body))
	r.Header = http.Header{"Accept": {accept}, "Accept-Encoding": {"gzip"}, "Mazebook-Client": c.header["Mazebook-Client"]}
	response, err := c.Do(r)
	if err != nil {
		t.Error(err)
		return 0, false
	}
	defer response.Body.Close()
	body, err = io.ReadAll(response.Body)
	if size = len(body); err == nil && response.Header.Get("Content-Encoding") == "gzip" {
		var unzipped io.Reader
		if unzipped, err = gzip.NewReader(bytes.NewReader(body)); err == nil {
			body, err = io.ReadAll(unzipped)
		}
	}
	if err != nil || response.StatusCode != http.StatusOK || !strings.HasPrefix(response.Header.Get("Content-Type"), accept) {
		t.Errorf("%s %s %.200q (%v)", response.Status, response.Header.Get("Content-Type"), body, err)
	}
	return size, bytes.Contains(body, []byte(`"truncated":true`))
}

func openMaze(side int) string {
	return fmt.Sprintln(side, side) + strings.Repeat(strings.Repeat("1", side)+"\n", side)
}

func TestTracesAreSmallOnTheWire(t *testing.T) {
	c := newClient(start(t, "-max-time", "1m", "-engine", "yaegi").URL, "")
	for _, run := range []struct {
		name, accept, source, stdin string
		most                        int
	}{
		{"100x100", compact, playgroundtest.Maze, openMaze(100), 2e6},
		{"at the limit", compact, playgroundtest.Maze, openMaze(200), 2.5e6},
		{"a loop", compact, "x := 0\nfor x < 2e6 { x++ }", "", 30e3},
		{"a loop as JSON", "application/json", "x := 0\nfor x < 2e6 { x++ }", "", 200e3},
	} {
		size, _ := c.trace(t, run.accept, run.source, run.stdin)
		if t.Logf("%s: %d bytes", run.name, size); size > run.most {
			t.Errorf("%s: more than %d", run.name, run.most)
		}
	}
}

func TestEightFullTracesAtOnce(t *testing.T) {
	const mostMemory = 250
	const longValues = "a, text := make([]string, 2), strings.Repeat(`x`, 999)\nfor i := range 30000 { a[i%2] = fmt.Sprint(i, text) }"
	for _, run := range []struct{ name, accept, source string }{
		{"a search", compact, playgroundtest.Maze},
		{"a search as JSON", "application/json", playgroundtest.Maze},
		{"24 MiB of values", compact, longValues},
	}[:count(1, 3)] {
		s := start(t, "-max-runs", "8", "-max-time", "1m", "-engine", "yaegi")
		var readers sync.WaitGroup
		for seat := range 8 {
			readers.Go(func() {
				if _, truncated := newClient(s.URL, fmt.Sprint(seat)).trace(t, run.accept, run.source, openMaze(200)); !truncated {
					t.Error("the trace is not at its limit")
				}
			})
		}
		readers.Wait()
		peak := s.mebibytes(t, "VmHWM")
		if t.Logf("%s: the server's peak is %d MiB", run.name, peak); peak >= mostMemory {
			t.Errorf("the goal is under %d", mostMemory)
		}
	}
}
