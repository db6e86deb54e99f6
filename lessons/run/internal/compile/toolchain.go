// Package compile is the go engine: it makes a binary of a checked program
// with the installed Go toolchain, and reads that binary's last words.
//
// The go command runs once, to compile the library and package support. A
// program then takes two calls, of the compiler and the linker, which are told
// of no other package. Nothing of the user's Go settings reaches either.
package compile

import (
	"context"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/mazebook/mazebook/lessons/run/internal/sandbox"
)

// language is the version that programs are checked against.
const language = "go1.26"

// A Toolchain is an installed Go that can compile programs for this machine.
type Toolchain struct{ command, tools string }

// Find returns the toolchain of the go command on PATH, or says why there is none.
func Find() (Toolchain, error) {
	command, err := exec.LookPath("go")
	if err != nil {
		return Toolchain{}, errors.New("there is no go command on PATH")
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	answer, _, err := sandbox.Tool{Dir: os.TempDir(), Env: environment("GO111MODULE=off")}.Run(ctx, command, "env", "GOVERSION", "GOTOOLDIR")
	if err != nil {
		return Toolchain{}, fmt.Errorf("the go command on PATH does not work: %w", err)
	}
	installed, tools, _ := strings.Cut(strings.TrimSpace(answer), "\n")
	installed, _, _ = strings.Cut(strings.TrimPrefix(installed, "devel "), " ")
	if version.Compare(installed, language) < 0 {
		return Toolchain{}, fmt.Errorf("the go command on PATH is %.20q, and %s or later is needed", installed, language)
	}
	return Toolchain{command, tools}, nil
}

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
		"PATH=" + os.Getenv("PATH"), // a version manager's go is a script
	}, more...)
}
