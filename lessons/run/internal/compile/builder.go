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
	"sync"
	"time"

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

// A Program is a binary on disk, and the source that its reports refer to.
type Program struct {
	*Source
	sandbox.Binary
	dir  string
	size int64
}

// A Builder compiles programs, a few at a time. It is safe for concurrent use.
type Builder struct {
	toolchain func() (Toolchain, error)
	packages  []string
	timeout   time.Duration
	turns     chan struct{}

	closing context.Context
	close   context.CancelFunc
	mu      sync.Mutex
	current *workspace
}

// A workspace is a temporary folder, which has the archives once ready closes.
type workspace struct {
	ready chan struct{}
	folder
	err error
}

// NewBuilder returns a builder of programs that import the given packages, each
// within timeout. It touches nothing until its first Build.
func NewBuilder(toolchain func() (Toolchain, error), packages []string, timeout time.Duration) *Builder {
	b := &Builder{toolchain: toolchain, packages: packages, timeout: timeout, turns: make(chan struct{}, max(2, runtime.NumCPU()))}
	b.closing, b.close = context.WithCancel(context.Background())
	return b
}

// Close removes all files. No Build may be running or follow.
func (b *Builder) Close() {
	b.close()
	b.mu.Lock()
	defer b.mu.Unlock()
	if w := b.current; w != nil {
		<-w.ready
		w.remove()
	}
}

// workspace waits for the archives. They are made whether or not anyone still
// waits, and again after a failure or a cleaning of the temporary folder.
func (b *Builder) workspace(ctx context.Context, toolchain Toolchain) (string, error) {
	b.mu.Lock()
	w := b.current
	if w == nil || w.spoiled() {
		w = &workspace{ready: make(chan struct{})}
		b.current = w
		go func() {
			defer close(w.ready)
			ctx, cancel := context.WithTimeout(b.closing, 10*time.Minute)
			defer cancel()
			temporary, _ := filepath.Abs(os.TempDir()) // the tools run in other folders
			removeAbandoned(temporary)
			if w.folder, w.err = newFolder(temporary); w.err == nil {
				w.err = toolchain.makeArchives(ctx, w.dir, b.packages)
			}
		}()
	}
	b.mu.Unlock()
	select {
	case <-w.ready:
		return w.dir, w.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// spoiled also removes what is left of a spoiled workspace.
func (w *workspace) spoiled() bool {
	select {
	case <-w.ready:
	default:
		return false
	}
	if w.err == nil && exists(filepath.Join(w.dir, linkConfig)) {
		return false
	}
	w.remove()
	return true
}

// Build compiles and links source. The timeout starts with its turn. The error
// is the program's fault if it is ErrTooSlow, ErrTooLarge or a *Rejection.
func (b *Builder) Build(ctx context.Context, source *Source) (*Program, error) {
	toolchain, err := b.toolchain()
	if err != nil {
		return nil, err
	}
	archives, err := b.workspace(ctx, toolchain)
	if err != nil {
		return nil, fmt.Errorf("compiling the library: %w", err)
	}
	select {
	case b.turns <- struct{}{}:
		defer func() { <-b.turns }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	ctx, cancel := context.WithTimeoutCause(ctx, b.timeout, ErrTooSlow)
	defer cancel()
	p := &Program{Source: source}
	if p.dir, err = os.MkdirTemp(archives, "program"); err != nil {
		return nil, err
	}
	if err := p.build(ctx, toolchain); err != nil {
		p.remove()
		return nil, err
	}
	return p, nil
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
	complaint := strings.ReplaceAll(stdout+stderr, p.dir+string(filepath.Separator), "")
	first, _, _ := strings.Cut(complaint, "\n")
	if file, rest, _ := strings.Cut(first, ":"); !strings.Contains(rest, "file too large") {
		position, message, _ := strings.Cut(rest, ": ")
		position, _, _ = strings.Cut(position, ":")
		line, _ := strconv.Atoi(position)
		if place, readers := p.place(file, line); readers && !strings.Contains(message, "could not import") {
			return &Rejection{place, message}
		}
	}
	for _, words := range []string{"out of memory", "cannot allocate memory", "too large", "too much data"} {
		if strings.Contains(complaint, words) {
			return ErrTooLarge
		}
	}
	return fmt.Errorf("%s failed (%w): %.300s", filepath.Base(path), err, first)
}
