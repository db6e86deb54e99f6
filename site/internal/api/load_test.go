package api

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site/internal/queue"
)

// echo prints its input.
func echo(_ context.Context, req run.Request) (run.Result, error) {
	return run.Result{Status: run.OK, Stdout: req.Stdin}, nil
}

func dial(t *testing.T, server *httptest.Server, request string) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", server.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	conn.SetDeadline(time.Now().Add(time.Minute))
	io.WriteString(conn, request)
	return conn
}

// stall begins a request, waits until its body is asked for, and never sends it.
func stall(t *testing.T, server *httptest.Server, id string) (response func() *http.Response) {
	lines := bufio.NewReader(dial(t, server,
		"POST /api/v1/run HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: 99\r\n"+clientHeader+": "+id+"\r\n\r\n"))
	response = func() *http.Response {
		r, err := http.ReadResponse(lines, nil)
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
	response()
	return response
}

func ask(t *testing.T, server *httptest.Server, id, stdin string) *http.Response {
	t.Helper()
	r, _ := http.NewRequest(http.MethodPost, server.URL+"/api/v1/run", strings.NewReader(`{"source": "", "stdin": "`+stdin+`"}`))
	r.Header.Set(clientHeader, id)
	response, err := server.Client().Do(r)
	if err != nil {
		t.Fatal(err)
	}
	response.Body.Close()
	return response
}

func wantCode(t *testing.T, what string, r *http.Response, code int) {
	t.Helper()
	busy := code == http.StatusTooManyRequests || code == http.StatusServiceUnavailable
	if r.StatusCode != code || busy != (r.Header.Get("Retry-After") != "") {
		t.Errorf("%s: got %s %v, want %d", what, r.Status, r.Header, code)
	}
}

func smallHandler() http.Handler {
	return Handler(queue.New(echo, 1, 2), judge.Judge{}, run.DefaultLimits(), http.NotFoundHandler())
}

func TestStalledSendersCannotFillTheQueue(t *testing.T) {
	server := httptest.NewServer(smallHandler())
	t.Cleanup(server.Close)
	ask(t, server, "slow", "")
	stall(t, server, "slow")
	stall(t, server, "slow")
	last := stall(t, server, "slow")
	large := strings.Repeat("1", 4<<20)
	wantCode(t, "one too many", ask(t, server, "slow", large), http.StatusTooManyRequests)
	wantCode(t, "another client", ask(t, server, "mina", ""), http.StatusOK)
	wantCode(t, "the displaced request", last(), http.StatusTooManyRequests)
	wantCode(t, "a body with no room", ask(t, server, "mina", large), http.StatusServiceUnavailable)
}

// A pipeListener accepts connections in memory, where synctest's clock can pass.
type pipeListener chan net.Conn

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, open := <-l; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}
func (l pipeListener) Close() error   { close(l); return nil }
func (l pipeListener) Addr() net.Addr { return &net.TCPAddr{} }

// sendInMemory serves one request, and returns what the server writes.
func sendInMemory(t *testing.T, server *http.Server, request string) *bufio.Reader {
	listener := make(pipeListener)
	go server.Serve(listener)
	ours, theirs := net.Pipe()
	t.Cleanup(func() {
		ours.Close()
		server.Close()
		time.Sleep(time.Minute) // the server lingers over a closed connection
	})
	listener <- theirs
	io.WriteString(ours, request)
	return bufio.NewReader(ours)
}

const getRoot = "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"

func TestAStalledBodyIsTimedOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := &http.Server{Handler: smallHandler(), ReadTimeout: time.Minute}
		response, err := http.ReadResponse(sendInMemory(t, server, "POST /api/v1/run HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n"), nil)
		if err != nil {
			t.Fatal(err)
		}
		wantCode(t, "a stalled body", response, http.StatusRequestTimeout)
	})
}

func TestAClientThatDoesNotReadIsCutOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began, failed := time.Now(), make(chan error)
		sendInMemory(t, &http.Server{Handler: LimitWriteTime(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			_, err := w.Write(make([]byte, 1<<20))
			failed <- err
		}), time.Minute)}, getRoot)
		if err := <-failed; err == nil || time.Since(began) != time.Minute {
			t.Errorf("after %v the write gave %v", time.Since(began), err)
		}
	})
}

func TestAQuietStreamOutlivesTheTimeouts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := &http.Server{ReadTimeout: time.Minute, Handler: LimitWriteTime(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			lines := lineStream{w: w}
			lines.send(1)
			time.Sleep(time.Hour)
			lines.send(r.Context().Err() == nil)
		}), time.Minute)}
		response, err := http.ReadResponse(sendInMemory(t, server, getRoot), nil)
		if err != nil {
			t.Fatal(err)
		}
		if body, err := io.ReadAll(response.Body); err != nil || string(body) != "1\ntrue\n" {
			t.Errorf("got %q, %v", body, err)
		}
	})
}

func TestOutboxBoundsOnlyLargeResults(t *testing.T) {
	var o outbox
	release, alone := o.hold(2*outboxBytes, false)
	_, small := o.hold(smallMessage, false)
	_, beside := o.hold(smallMessage+1, false)
	release()
	if _, after := o.hold(outboxBytes, false); !alone || !small || beside || !after {
		t.Errorf("alone %v, small %v, beside %v, after %v", alone, small, beside, after)
	}
}

func TestAddressesOfOneIPv6NetworkAreOne(t *testing.T) {
	for peer, want := range map[string]string{
		"192.0.2.7:1": "192.0.2.7", "[::ffff:192.0.2.7]:2": "192.0.2.7", "[2001:db8::1:2]:3": "2001:db8::",
	} {
		if got := clientOf(&http.Request{RemoteAddr: peer}).Address; got != want {
			t.Errorf("%s counts as %s, want %s", peer, got, want)
		}
	}
}
