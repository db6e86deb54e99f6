// Package playgroundtest builds the real commands and starts the playground,
// for the tests and benchmarks that use it from outside. A test binary would
// not do, since its size and its start differ.
package playgroundtest

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"testing"
)

// Build builds commands, such as "playground", into dir.
func Build(dir string, commands ...string) error {
	args := []string{"build", "-o", dir}
	for _, command := range commands {
		args = append(args, "github.com/mazebook/mazebook/cmd/"+command)
	}
	if out, err := exec.Command("go", args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	return nil
}

// A Server is a running playground.
type Server struct {
	*exec.Cmd
	// URL ends in a slash.
	URL string
	// Log may be read once the server has been waited for.
	Log bytes.Buffer
}

// Start starts cmd on a free loopback port, whatever its -addr says, and stops it with the test.
func Start(t testing.TB, cmd *exec.Cmd) (*Server, error) {
	s := &Server{Cmd: cmd}
	s.Args, s.Stderr = append(s.Args, "-addr", "127.0.0.1:0"), &s.Log
	stdout, err := s.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	t.Cleanup(func() { _ = s.Stop() })
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	if s.URL = regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(line); s.URL == "" {
		err := s.Stop()
		return nil, fmt.Errorf("it printed no address (%v): %s%s", err, line, &s.Log)
	}
	return s, nil
}

// Stop presses Ctrl-C and waits for the end. On Windows it can only kill.
func (s *Server) Stop() error {
	if s.Process.Signal(os.Interrupt) != nil {
		_ = s.Process.Kill() // fails only when it has ended already
	}
	return s.Wait()
}
