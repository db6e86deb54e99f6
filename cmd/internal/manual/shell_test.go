package manual_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mazebook/mazebook/cmd/internal/playgroundtest"
)

// A reader follows one page.
type reader struct {
	*testing.T
	dir, cache string
	// fences is the text of all the page's fences.
	fences string
	// playground answers the page's curl commands, and is started by the first.
	playground *playgroundtest.Server
}

// runScript runs an sh fence. It needs no shell, so it works on Windows too.
func (r *reader) runScript(script, answer string) error {
	var errs []error
	for line := range strings.Lines(script) {
		args, err := split(line)
		if err == nil && len(args) > 0 {
			err = r.run(installed(args), answer)
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", strings.TrimSpace(line), err))
		}
	}
	return errors.Join(errs...)
}

func (r *reader) run(args []string, answer string) error {
	switch command := commandOf(args); {
	case slices.Equal(args, []string{"go", "install", "./cmd/..."}):
		// That test runs this command.
		return checkGoTest("./site/internal/engine", "-run", "TestInstalledCommandsNeedNoCloneOrNetwork")
	case isLong(args): // TestLongCommands runs it
		if args[0] == "go" {
			return checkGoTest(args[2:]...)
		}
		return nil
	case command == "playground":
		s, err := r.serve(args[1:]...)
		if err == nil {
			s.Stop()
		}
		return err
	case command != "":
		return r.runToItsEnd(args, answer)
	case args[0] == "curl":
		return r.curl(args[1:], answer)
	case hasPrefix(args, "go", "doc"):
		cmd := exec.Command("go", args[1:]...)
		cmd.Dir = root
		return cmd.Run()
	}
	return fmt.Errorf("no check is known for %q", args[0])
}

// runToItsEnd wants the answer that is shown or, without one, success.
func (r *reader) runToItsEnd(args []string, answer string) error {
	var stdin []byte
	if last := len(args) - 1; args[last-1] == "<" {
		args, stdin = args[:last-1], []byte(read(r.T, filepath.Join(r.dir, args[last])))
	}
	cmd := r.command(args...)
	cmd.Stdin = bytes.NewReader(stdin)
	out, err := cmd.CombinedOutput()
	if answer != "" && string(out) != answer {
		return fmt.Errorf("it printed (%v):\n%s", err, out)
	}
	if answer == "" && err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	return nil
}

func (r *reader) command(args ...string) *exec.Cmd {
	if commandOf(args) != "site new" {
		args = append(slices.Clone(args), "-max-time", "1m")
	}
	cmd := exec.Command(filepath.Join(bin, args[0]), args[1:]...)
	cmd.Dir = r.dir
	cmd.Env = append(os.Environ(), alone(r.cache)...)
	return cmd
}

// alone has neither go nor npm on its PATH, so that nothing is fetched or
// compiled, and every run is on yaegi however busy the machine is.
func alone(cache string) []string {
	return []string{"PATH=" + bin, "HOME=" + cache, "XDG_CACHE_HOME=" + cache, "LocalAppData=" + cache}
}

func (r *reader) save(name, text string) error {
	if name == "" {
		return errors.New("the text before this fence names no file for it")
	}
	return os.WriteFile(filepath.Join(r.dir, name), []byte(text), 0o644)
}

var shellWord = regexp.MustCompile(`#.*|'[^']*'|\S+`)

// split knows words, single quotes, comments, < and a last &.
func split(line string) (args []string, err error) {
	for _, word := range shellWord.FindAllString(strings.TrimSuffix(strings.TrimSpace(line), " &"), -1) {
		switch {
		case word[0] == '#':
		case word[0] == '\'', word == "<":
			args = append(args, strings.Trim(word, "'"))
		case strings.ContainsAny(word, "|&;<>()$`\\\"'*?~"):
			return nil, fmt.Errorf("%s is shell syntax that this test does not know", word)
		default:
			args = append(args, word)
		}
	}
	return args, nil
}

func hasPrefix(args []string, words ...string) bool {
	return len(args) >= len(words) && slices.Equal(args[:len(words)], words)
}

// installed turns "go run ./cmd/site" into "site".
func installed(args []string) []string {
	if len(args) > 2 && hasPrefix(args, "go", "run") {
		return append([]string{strings.TrimPrefix(args[2], "./cmd/")}, args[3:]...)
	}
	return args
}

var commands = []string{"site new", "site", "playground run", "playground judge", "playground report", "playground"}

// commandOf returns which of commands args is, or "".
func commandOf(args []string) string {
	for _, command := range commands {
		if hasPrefix(args, strings.Fields(command)...) {
			return command
		}
	}
	return ""
}

func isOurs(line string) bool { return commandOf(strings.Fields(line)) != "" }
