// Package compile is the go engine: it makes a binary of a checked program
// with the installed Go toolchain, and reads that binary's tracebacks.
//
// The go command runs once, to compile the library and package support. A
// program then takes two calls, of the compiler and the linker, which are told
// of no other package. Nothing of the user's Go settings reaches either.
package compile

import (
	"context"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/mazebook/mazebook/lessons/run/internal/sandbox"
)

// language is the version that programs are checked against.
const language = "go1.26"

// A Toolchain is an installed Go that can compile programs for this machine.
type Toolchain struct{ command, tools string }

// NotInstalled is Find's error where Go is missing or too old, rather than broken.
type NotInstalled string

func (e NotInstalled) Error() string { return string(e) }

// Find returns the toolchain of the go command on PATH, or says why there is none.
func Find() (Toolchain, error) {
	command, err := exec.LookPath("go")
	if err != nil {
		return Toolchain{}, NotInstalled("there is no go command on PATH")
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	// A version manager's go is a script, which picks the real one by the user's
	// environment and current folder. Only this call goes through it.
	env := append(slices.DeleteFunc(os.Environ(), goSetting.MatchString), environment("GO111MODULE=off")...)
	stdout, stderr, err := sandbox.Tool{Env: env}.Run(ctx, command, "env", "GOVERSION", "GOTOOLDIR", "GOROOT")
	if err != nil {
		return Toolchain{}, fmt.Errorf("%s does not work (%w): %.300s", command, err, strings.TrimSpace(stderr))
	}
	installed, folders, _ := strings.Cut(strings.TrimSpace(stdout), "\n")
	installed, _, _ = strings.Cut(strings.TrimPrefix(installed, "devel "), " ")
	if version.Compare(installed, language) < 0 {
		return Toolchain{}, NotInstalled(fmt.Sprintf("the go command on PATH is %.20q, and %s or later is needed", installed, language))
	}
	tools, root, _ := strings.Cut(folders, "\n")
	if direct, err := exec.LookPath(filepath.Join(root, "bin", "go")); err == nil {
		command = direct
	}
	return Toolchain{command, tools}, nil
}

// goSetting matches GOFLAGS and its like, but not a version manager's GOENV_ROOT.
var goSetting = regexp.MustCompile(`^GO[A-Z0-9]+=`)

func (t Toolchain) tool(name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(t.tools, name)
}

// environment has no home folder, so the tools find no settings and keep no telemetry.
func environment(more ...string) []string {
	return append([]string{
		"GOENV=off", "GOWORK=off", "GOTOOLCHAIN=local", "GOPROXY=off", "CGO_ENABLED=0",
		"PATH=" + os.Getenv("PATH"),
	}, more...)
}
