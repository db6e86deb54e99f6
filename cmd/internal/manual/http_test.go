package manual_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/mazebook/mazebook/lessons/run"
)

// shownURL is where the manual says that the playground is.
const shownURL = "http://127.0.0.1:3999/"

type server struct {
	*exec.Cmd
	url string
	// log may be read after stop.
	log bytes.Buffer
}

// serve starts a playground on a free loopback port, whatever -addr says, and
// opens its first page.
func (r *reader) serve(flags ...string) (*server, error) {
	args := slices.Concat([]string{"playground"}, flags, []string{"-addr", "127.0.0.1:0"})
	if len(run.Unenforced()) > 0 {
		args = append(args, "-allow-unconfined") // for -public-host
	}
	s := &server{Cmd: r.command(args...)}
	s.Stderr = &s.log
	stdout, _ := s.StdoutPipe()
	if err := s.Start(); err != nil {
		return nil, err
	}
	r.Cleanup(s.stop)
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	if s.url = regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(line); s.url == "" {
		s.stop()
		return nil, fmt.Errorf("it printed no address: %s%s", line, &s.log)
	}
	if page, err := s.ask("", ""); !bytes.Contains(page, []byte("<h1")) {
		return nil, fmt.Errorf("its first page is %.200q (%v)", page, err)
	}
	return s, nil
}

func (s *server) stop() {
	if s.Process.Signal(os.Interrupt) != nil {
		s.Process.Kill()
	}
	s.Wait()
}

// ask sends what curl does: a GET or, with a body, a POST labelled as a form.
func (s *server) ask(path, body string) ([]byte, error) {
	request, _ := http.NewRequest(http.MethodGet, s.url+path, strings.NewReader(body))
	if body != "" {
		request.Method = http.MethodPost
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return io.ReadAll(response.Body)
}

func (r *reader) curl(args []string, shown string) (err error) {
	if len(args) == 1 {
		args = append(args, "-d", "")
	}
	if len(args) != 3 || !strings.HasPrefix(args[0], shownURL) || args[1] != "-d" {
		return fmt.Errorf("the only form known is curl %sPATH [-d BODY]", shownURL)
	}
	if shown == "" {
		return errors.New("the page shows no reply")
	}
	if r.playground == nil {
		if r.playground, err = r.serve(); err != nil {
			return err
		}
	}
	reply, err := r.playground.ask(strings.TrimPrefix(args[0], shownURL), args[2])
	if err != nil {
		return err
	}
	want, err := untimed([]byte(shown))
	if got, _ := untimed(reply); err == nil && !reflect.DeepEqual(got, want) {
		return fmt.Errorf("the reply is %s", reply)
	}
	return err
}

var millis = regexp.MustCompile(`"millis": ?[\d.]+`)

func untimed(reply []byte) (value any, err error) {
	err = json.Unmarshal(millis.ReplaceAll(reply, []byte(`"millis":0`)), &value)
	return value, err
}

var loggedTime = regexp.MustCompile(`\b(time|millis|took)=\S+`)

// checkLog looks for the shown line in the log of one run.
func (r *reader) checkLog(shown string) error {
	s, err := r.serve("-log", "info")
	if err != nil {
		return err
	}
	if _, err := s.ask("api/v1/run", `{"source": "fmt.Println(1)"}`); err != nil {
		return err
	}
	s.stop()
	if !strings.Contains(loggedTime.ReplaceAllString(s.log.String(), "$1"), loggedTime.ReplaceAllString(shown, "$1")) {
		return fmt.Errorf("the playground logs instead:\n%s", &s.log)
	}
	return nil
}
