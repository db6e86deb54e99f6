package manual_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"regexp"
	"strings"

	"github.com/mazebook/mazebook/cmd/internal/playgroundtest"
	"github.com/mazebook/mazebook/lessons/run"
)

// shownURL is where the manual says that the playground is.
const shownURL = "http://127.0.0.1:3999/"

// serve starts a playground and opens its first page.
func (r *reader) serve(flags ...string) (*playgroundtest.Server, error) {
	args := append([]string{"playground"}, flags...)
	if len(run.Unenforced()) > 0 {
		args = append(args, "-allow-unconfined") // for -public-host
	}
	s, err := playgroundtest.Start(r, r.command(args...))
	if err != nil {
		return nil, err
	}
	if page, err := ask(s.URL, ""); !bytes.Contains(page, []byte("<h1")) {
		return nil, fmt.Errorf("its first page is %.200q (%v)", page, err)
	}
	return s, nil
}

// ask sends what curl does: a GET or, with a body, a POST labelled as a form.
func ask(url, body string) ([]byte, error) {
	request, _ := http.NewRequest(http.MethodGet, url, strings.NewReader(body))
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
	reply, err := ask(r.playground.URL+strings.TrimPrefix(args[0], shownURL), args[2])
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
	if _, err := ask(s.URL+"api/v1/run", `{"source": "fmt.Println(1)"}`); err != nil {
		return err
	}
	s.Stop()
	if !strings.Contains(loggedTime.ReplaceAllString(s.Log.String(), "$1"), loggedTime.ReplaceAllString(shown, "$1")) {
		return fmt.Errorf("the playground logs instead:\n%s", &s.Log)
	}
	return nil
}
