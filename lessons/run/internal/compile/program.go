package compile

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/mazebook/mazebook/lessons/run/internal/check"
	"github.com/mazebook/mazebook/lessons/run/internal/sandbox"
)

// What the compiler and the linker may each take for one program.
const (
	maxMemory = 1 << 30
	maxBinary = 32 << 20
)

// The errors of a program that is too much for the toolchain.
var (
	ErrTooSlow  = errors.New("compiling took too long")
	ErrTooLarge = errors.New("compiling took too much memory")
)

// A Rejection is the compiler's or linker's error in a program that passed the check.
type Rejection struct {
	check.Place
	Message string
}

func (r *Rejection) Error() string { return r.Message }

// IsProgramsFault tells the errors of Build that the program caused from the machine's.
func IsProgramsFault(err error) bool {
	return errors.Is(err, ErrTooSlow) || errors.Is(err, ErrTooLarge) || errors.As(err, new(*Rejection))
}

// A ToolError is a failure of the compiler or the linker itself.
type ToolError struct {
	Err error
	// Output may quote the program, so it does not belong in a log.
	Output string
}

func (e *ToolError) Error() string { return fmt.Sprintf("%v: %.300s", e.Err, e.Output) }
func (e *ToolError) Unwrap() error { return e.Err }

// A Program is a binary on disk, and the source that its reports refer to.
type Program struct {
	*Source
	sandbox.Binary
	dir  string
	size int64
}

func (p *Program) remove() { _ = os.RemoveAll(p.dir) } // at worst it goes with the workspace

func (p *Program) path() string { return filepath.Join(p.dir, "main.exe") }

func (p *Program) build(ctx context.Context, toolchain Toolchain) error {
	const archive = "main.a"
	compile := []string{
		"-p=main", "-complete", "-lang=" + language, "-dwarf=false", "-nolocalimports", "-pack", "-c=2", "-trimpath=" + p.dir,
		"-importcfg=" + filepath.Join("..", compileConfig), "-o=" + archive,
	}
	// These follow go build, whose archives are linked in. macOS also refuses a binary with no build ID.
	link := []string{"-s", "-w", "-buildid=mazebook", "-importcfg=" + filepath.Join("..", linkConfig), "-o=" + p.path()}
	switch runtime.GOOS {
	case "darwin":
		compile, link = append(compile, "-shared"), append(link, "-buildmode=pie")
	case "windows":
		link = append(link, "-buildmode=pie")
	}
	for _, file := range p.Files {
		path := filepath.Join(p.dir, file.Name)
		if err := os.WriteFile(path, []byte(file.Text), 0o600); err != nil {
			return err
		}
		compile = append(compile, path)
	}
	if err := p.runTool(ctx, toolchain.tool("compile"), compile...); err != nil {
		return err
	}
	if err := p.runTool(ctx, toolchain.tool("link"), append(link, archive)...); err != nil {
		return err
	}
	info, err := os.Stat(p.path())
	if err != nil {
		return err
	}
	if p.size = info.Size(); p.size > maxBinary {
		return ErrTooLarge
	}
	p.Binary, err = sandbox.NewBinary(p.path())
	p.Muted = p.Replays
	return errors.Join(err, os.Remove(filepath.Join(p.dir, archive)))
}

func (p *Program) runTool(ctx context.Context, path string, args ...string) error {
	stdout, stderr, err := sandbox.Tool{
		Dir: p.dir,
		// A small program is done before the first collection would start.
		Env:    environment("GOGC=off", fmt.Sprint("GOMEMLIMIT=", maxMemory/2), "TMPDIR="+p.dir),
		Limits: sandbox.ToolLimits{Memory: maxMemory, FileSize: maxBinary},
	}.Run(ctx, path, args...)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	}
	output := strings.ReplaceAll(stdout+stderr, p.dir+string(filepath.Separator), "")
	first, _, _ := strings.Cut(output, "\n")
	if file, rest, _ := strings.Cut(first, ":"); !strings.Contains(rest, "file too large") {
		position, message, _ := strings.Cut(rest, ": ")
		position, _, _ = strings.Cut(position, ":")
		line, _ := strconv.Atoi(position)
		if place, readers := p.place(file, line); readers && !strings.Contains(message, "could not import") {
			return &Rejection{place, message}
		}
	}
	for _, words := range []string{"out of memory", "cannot allocate memory", "too large", "too much data"} {
		if strings.Contains(output, words) {
			return ErrTooLarge
		}
	}
	for _, words := range []string{"no space left", "quota exceeded", "not enough space"} {
		if strings.Contains(output, words) {
			return fmt.Errorf("the temporary folder %s is full", os.TempDir())
		}
	}
	return &ToolError{fmt.Errorf("%s failed (%w)", filepath.Base(path), err), first}
}
