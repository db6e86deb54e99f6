// Package unconfined runs a user's own Python, Java or C++ file, or any command,
// with the user's own tools and rights.
//
// It is for the terminal alone. Nothing that serves a route or builds a book may
// import it, which a test in cmd/internal/layout checks.
package unconfined

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/lessons/run/internal/sandbox"
)

// A Program is ready to be run many times, also at once.
type Program struct {
	// Name is the language or the command.
	Name string
	// Lang is the language of hints, "ko" or by default English.
	Lang string

	command sandbox.Command
	limits  run.Limits
	// capsOwnMemory is true of the JVM, which takes more than the program uses.
	capsOwnMemory bool
	// file is the user's name for the source, and compiled the name that the tools got.
	file, compiled string
	// dir has the copy and what was made from it.
	dir string
}

// Command returns the program that these words start. No shell reads them.
func Command(words []string, limits run.Limits) (*Program, error) {
	path, err := exec.LookPath(words[0])
	if err != nil {
		if _, local := exec.LookPath("./" + words[0]); local == nil {
			return nil, fmt.Errorf("%s is not on PATH: for the one in this folder, write .%c%[1]s", words[0], filepath.Separator)
		}
		return nil, fmt.Errorf("cannot start the command: %s", strings.TrimPrefix(err.Error(), "exec: "))
	}
	return &Program{Name: filepath.Base(words[0]), command: sandbox.Command{Path: path, Args: words[1:]}, limits: limits}, nil
}

// Run starts the program afresh. A failed program is a Result.
func (p *Program) Run(ctx context.Context, stdin string) (run.Result, error) {
	limits := sandbox.Limits{Time: p.limits.Time, Memory: p.limits.Memory, Output: p.limits.Output}
	if p.capsOwnMemory {
		limits.Memory = 0
	}
	outcome, state, err := p.command.Run(ctx, stdin, limits)
	if err != nil {
		return run.Result{}, fmt.Errorf("cannot run %s: %w", p.Name, err)
	}
	return p.result(outcome, state, p.Lang), nil
}

// Close removes what was compiled.
func (p *Program) Close() error { return os.RemoveAll(p.dir) }

// asUsers turns a tool's output into text that names the user's file, not the copy.
func (p *Program) asUsers(output []byte) string {
	text := strings.ToValidUTF8(strings.ReplaceAll(string(output), "\r\n", "\n"), "\uFFFD")
	if p.compiled == "" {
		return text
	}
	inStackTrace := func(file string) string { return "(" + filepath.Base(file) + ":" }
	return strings.NewReplacer(p.compiled, p.file, inStackTrace(p.compiled), inStackTrace(p.file)).Replace(text)
}
