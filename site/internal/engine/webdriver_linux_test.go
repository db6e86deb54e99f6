package engine_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/mazebook/mazebook/site/internal/browser"
)

// patience bounds each wait. Only a failing test uses it up.
const patience = time.Minute

type fields = map[string]any

// A driver works Firefox or WebKit. Both take WebDriver's commands, each by its own road.
type driver struct {
	t testing.TB
	// group is the process group of the browser.
	group int
	// send takes a command's path over HTTP and its name in Marionette.
	send func(path, name string, params fields) (json.RawMessage, error)
}

func waitUntil(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Since(start) > patience {
			t.Fatal("waited in vain for " + what)
		}
	}
}

// launch starts a program with a home of its own, and ends it and its children with the test.
func launch(t testing.TB, home, program string, args ...string) *driver {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TMPDIR=" + home, "LANG=C.UTF-8", "WEBKIT_DISABLE_COMPOSITING_MODE=1"}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	check(t, cmd.Start())
	d := &driver{t: t, group: cmd.Process.Pid}
	t.Cleanup(func() {
		syscall.Kill(-d.group, syscall.SIGTERM)
		cmd.Wait()
		waitUntil(t, program+" to end", func() bool { return len(d.processes()) == 0 })
	})
	return d
}

func need(t testing.TB, program, debianPackage string) {
	t.Helper()
	_, err := exec.LookPath(program)
	browser.Need(t, err == nil, "no "+program+" found: on Debian, apt-get install "+debianPackage)
}

func startWebKit(t testing.TB) *driver {
	need(t, "WebKitWebDriver", "webkit2gtk-driver")
	need(t, "xvfb-run", "xvfb xauth")
	free, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	free.Close()
	d := launch(t, t.TempDir(), "xvfb-run", "-a", "WebKitWebDriver", fmt.Sprint("--port=", free.Addr().(*net.TCPAddr).Port))
	base := "http://" + free.Addr().String() + "/session"
	d.send = func(path, _ string, params fields) (json.RawMessage, error) {
		response, err := (&http.Client{Timeout: 2 * patience}).Post(base+path, "application/json", strings.NewReader(asJSON(params)))
		if err != nil {
			return nil, err
		}
		defer response.Body.Close()
		reply, err := io.ReadAll(response.Body)
		if response.StatusCode != http.StatusOK {
			err = fmt.Errorf("%s", reply)
		}
		return reply, err
	}
	waitUntil(t, "WebKitWebDriver to listen", func() bool {
		conn, err := net.Dial("tcp", free.Addr().String())
		return err == nil && conn.Close() == nil
	})
	base += "/" + command[struct{ SessionID string }](d, "", "", fields{"capabilities": fields{}}).SessionID
	return d
}

// startFirefox speaks Marionette, since Debian has no geckodriver.
func startFirefox(t testing.TB) *driver {
	need(t, "firefox-esr", "firefox-esr")
	profile := t.TempDir()
	check(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings+`user_pref("marionette.port", 0);`), 0o644))
	d := launch(t, profile, "firefox-esr", "--headless", "--no-remote", "--marionette", "--profile", profile)
	var port []byte
	waitUntil(t, "Firefox to listen", func() bool {
		port, _ = os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		return len(port) > 0
	})
	conn, err := net.Dial("tcp", "127.0.0.1:"+string(bytes.TrimSpace(port)))
	check(t, err)
	t.Cleanup(func() { conn.Close() })
	replies := bufio.NewReader(conn)
	// A message is its length, a colon and JSON.
	receive := func(into any) error {
		conn.SetDeadline(time.Now().Add(2 * patience))
		var size int64
		if _, err := fmt.Fscanf(replies, "%d:", &size); err != nil {
			return err
		}
		return json.NewDecoder(io.LimitReader(replies, size)).Decode(into)
	}
	d.send = func(_, name string, params fields) (json.RawMessage, error) {
		message := asJSON([]any{0, 1, "WebDriver:" + name, params})
		fmt.Fprintf(conn, "%d:%s", len(message), message)
		var reply [4]json.RawMessage
		err := receive(&reply)
		if err == nil && string(reply[2]) != "null" {
			err = fmt.Errorf("%s", reply[2])
		}
		return reply[3], err
	}
	check(t, receive(new(any))) // its greeting
	command[any](d, "", "NewSession", fields{})
	return d
}

func command[T any](d *driver, path, name string, params fields) T {
	d.t.Helper()
	text, err := d.send(path, name, params)
	check(d.t, err)
	var reply struct{ Value T }
	check(d.t, json.Unmarshal(text, &reply))
	return reply.Value
}

func (d *driver) open(url string) {
	d.t.Helper()
	command[any](d, "/url", "Navigate", fields{"url": url})
}

// eval returns the value of a JavaScript expression as text.
func (d *driver) eval(expression string) string {
	d.t.Helper()
	return command[string](d, "/execute/sync", "ExecuteScript", fields{"script": "return String(" + expression + ")", "args": []any{}})
}

// waitText waits until the text of the element contains part.
func (d *driver) waitText(selector, part string) {
	d.t.Helper()
	waitUntil(d.t, fmt.Sprintf("%q in %s", part, selector), func() bool {
		return d.eval(browser.Element(selector)+"?.textContent.includes("+asJSON(part)+")") == "true"
	})
}

func (d *driver) click(selector string) {
	d.t.Helper()
	d.waitText(selector, "")
	d.eval(browser.Element(selector) + ".click()")
}

// processes returns the fields after the name in /proc/PID/stat, for each live process of the browser.
func (d *driver) processes() (all [][]string) {
	paths, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range paths {
		stat, _ := os.ReadFile(path) // it may have ended since
		columns := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		if len(columns) > 12 && columns[0] != "Z" && columns[2] == fmt.Sprint(d.group) {
			all = append(all, columns)
		}
	}
	return all
}

// isBusy reports whether the browser uses over a twentieth of a core in the next half second.
func (d *driver) isBusy() bool {
	hundredths := func() (sum int) {
		for _, columns := range d.processes() {
			var user, system int
			fmt.Sscan(columns[11]+" "+columns[12], &user, &system)
			sum += user + system
		}
		return sum
	}
	before := hundredths()
	time.Sleep(time.Second / 2)
	return hundredths()-before > 2
}
