package compile

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/mazebook/mazebook/lessons/run/internal/harness"
	"github.com/mazebook/mazebook/lessons/run/internal/library"
	"github.com/mazebook/mazebook/lessons/run/internal/sandbox"
)

//go:embed support/*.go
var supportSource embed.FS

const (
	// The embedded packages are compiled as a module of their own.
	supportModule = "github.com/mazebook/mazebook/lessons/run/internal"
	supportPath   = supportModule + "/compile/support"
	harnessPath   = supportModule + "/harness"
)

// The import configurations: what a program may import, and all that it links.
const (
	compileConfig = "compile.cfg"
	linkConfig    = "link.cfg"
)

// A workspace is a temporary folder for the compiled library and the programs.
// Its other fields may be read once ready closes.
type workspace struct {
	ready chan struct{}
	folder
	toolchain Toolchain
	// sizes has each file that a build needs, as it was when the workspace was made.
	sizes map[string]int64
	err   error
}

func newWorkspace(ctx context.Context, find func() (Toolchain, error), packages []string) *workspace {
	w := &workspace{ready: make(chan struct{}), sizes: map[string]int64{}}
	go func() {
		defer close(w.ready)
		ctx, cancel := context.WithTimeout(ctx, 10*time.Minute)
		defer cancel()
		if w.err = w.fill(ctx, find, packages); w.err != nil {
			w.remove() // the disk may be full
		}
	}()
	return w
}

func (w *workspace) fill(ctx context.Context, find func() (Toolchain, error), packages []string) (err error) {
	if w.toolchain, err = find(); err != nil {
		return err
	}
	temporary, _ := filepath.Abs(os.TempDir()) // the tools run in other folders
	removeAbandoned(temporary)
	if w.folder, err = newFolder(temporary); err != nil {
		return err
	}
	if err := w.toolchain.makeArchives(ctx, w.dir, packages); err != nil {
		return err
	}
	needed := []string{w.toolchain.tool("compile"), w.toolchain.tool("link")}
	entries, err := os.ReadDir(w.dir)
	for _, entry := range entries {
		if !entry.IsDir() {
			needed = append(needed, filepath.Join(w.dir, entry.Name()))
		}
	}
	for _, path := range needed {
		w.sizes[path] = fileSize(path)
	}
	return err
}

// damaged reports whether the workspace failed, or has lost a file since. macOS,
// for one, removes temporary files that are three days old.
func (w *workspace) damaged() bool {
	select {
	case <-w.ready:
	default:
		return false
	}
	for path, size := range w.sizes {
		if fileSize(path) != size {
			return true
		}
	}
	return w.err != nil
}

// fileSize is -1 for a missing file.
func fileSize(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return -1
	}
	return info.Size()
}

// makeArchives fills dir with the compiled packages and their configurations.
// That takes a moment, or many seconds if Go's build cache lacks them.
func (t Toolchain) makeArchives(ctx context.Context, dir string, packages []string) error {
	module := filepath.Join(dir, "support")
	defer os.RemoveAll(module)
	if err := errors.Join(
		os.CopyFS(filepath.Join(module, "sandbox"), sandbox.GuestSource),
		os.CopyFS(filepath.Join(module, "compile"), supportSource),
		os.CopyFS(filepath.Join(module, "harness"), harness.Source),
		os.WriteFile(filepath.Join(module, "go.mod"), fmt.Appendf(nil, "module %s\ngo %s\n", supportModule, language[len("go"):]), 0o600),
	); err != nil {
		return err
	}
	packages = append(slices.Clone(packages), supportPath, harnessPath)
	listing, stderr, err := sandbox.Tool{Dir: module, Env: environment("GOCACHE="+buildCache(dir), "GOTMPDIR="+module)}.Run(ctx, t.command,
		append([]string{"list", "-deps", "-export", "-trimpath", "-buildvcs=false", "-f", "{{if .Export}}{{.ImportPath}}={{.Export}}{{end}}"}, packages...)...)
	if err != nil {
		return fmt.Errorf("%w: %.500s", err, stderr)
	}
	var linkable []byte
	importable := []byte("importmap " + library.Harness + "=" + harnessPath + "\n")
	for i, line := range strings.Split(strings.TrimSpace(listing), "\n") {
		path, cached, found := strings.Cut(line, "=")
		if !found {
			continue
		}
		archive := filepath.Join(dir, fmt.Sprint(i, ".a"))
		if err := keepFile(cached, archive); err != nil {
			return err
		}
		entry := "packagefile " + path + "=" + archive + "\n"
		if linkable = append(linkable, entry...); slices.Contains(packages, path) {
			importable = append(importable, entry...)
		}
	}
	return errors.Join(
		os.WriteFile(filepath.Join(dir, compileConfig), importable, 0o600),
		os.WriteFile(filepath.Join(dir, linkConfig), linkable, 0o600),
	)
}

// buildCache is Go's usual one if it can be written, and otherwise one in dir.
func buildCache(dir string) string {
	cache := os.Getenv("GOCACHE")
	// A service's home may be /nonexistent, which must not be created.
	if user, err := os.UserCacheDir(); !filepath.IsAbs(cache) && err == nil && exists(filepath.Dir(user)) {
		cache = filepath.Join(user, "go-build")
	}
	if filepath.IsAbs(cache) && os.MkdirAll(cache, 0o777) == nil {
		if probe, err := os.MkdirTemp(cache, "probe"); err == nil && os.Remove(probe) == nil {
			return cache
		}
	}
	return filepath.Join(dir, "cache")
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// keepFile links or copies a file out of the build cache, which may be trimmed at any time.
func keepFile(from, to string) error {
	if os.Link(from, to) == nil {
		return nil
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	copied, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(copied, source)
	return errors.Join(err, copied.Close())
}

const (
	folderPrefix = "mazebook-go-"
	// lockName is the file that a folder's process holds for as long as it lives.
	lockName = "in-use"
)

// A folder is a temporary folder that others can tell to be in use. A process id
// would not do, since ids are reused and containers may share the folder.
type folder struct {
	dir  string
	lock *os.File
}

func newFolder(parent string) (folder, error) {
	dir, err := os.MkdirTemp(parent, folderPrefix)
	if err != nil {
		return folder{}, err
	}
	// Where there are no locks the folder has no lock file, and no one removes it.
	lock, _ := holdLock(filepath.Join(dir, lockName))
	return folder{dir, lock}, nil
}

// remove ignores errors, as nothing more can be done.
func (f folder) remove() {
	_ = f.lock.Close()
	_ = os.RemoveAll(f.dir)
}

// removeAbandoned removes the folders of this user's processes that were killed.
// It follows no link, and leaves any folder that has no lock file.
func removeAbandoned(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		dir := filepath.Join(parent, entry.Name())
		if entry.IsDir() && strings.HasPrefix(entry.Name(), folderPrefix) && abandoned(dir) {
			_ = os.RemoveAll(dir)
		}
	}
}
