// Package folder reads a content folder the same way on every system: names
// are in NFC and match by case, and text comes out clean however it was saved.
// It sees no hidden file and follows no symbolic link, so nothing from outside
// gets into the book.
//
// It knows where each kind of file is kept, and nothing of Markdown.
package folder

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/mazebook/mazebook/lessons/internal/textfile"
)

// Size limits, which content/docs/writing.md states.
const (
	MaxPageBytes   = 1 << 20
	maxSampleBytes = 4 << 20
	maxFileBytes   = 16 << 20
)

// A Report is told what is wrong at a line of a file.
type Report func(file string, line int, format string, args ...any)

// Digests holds the hash of each file that was read, by path.
type Digests map[string][sha256.Size]byte

// A Folder is for one goroutine, and does not see later changes to what it has listed.
type Folder struct {
	Digests Digests

	fsys        fs.FS
	fault, warn Report
	entries     map[string]entry    // by path in NFC
	listed      map[string][]string // the paths in each folder read so far
}

type entry struct {
	stored string // the path as the file system has it
	mode   fs.FileMode
}

// New returns the folder fsys. Its methods that return no error report to fault and warn.
func New(fsys fs.FS, fault, warn Report) *Folder {
	return &Folder{Digests{}, fsys, fault, warn, map[string]entry{".": {".", fs.ModeDir}}, map[string][]string{}}
}

func ignore(string, int, string, ...any) {}

// Check returns the error that keeps the folder from being read at all.
func (f *Folder) Check() error {
	_, err := f.readDir(".")
	return err
}

// Has reports whether there is something of this name, even if it cannot be read.
func (f *Folder) Has(name string) bool {
	_, err := f.find(name)
	return !errors.Is(err, fs.ErrNotExist)
}

// File returns the bytes of a file that a page links to.
func (f *Folder) File(name string) ([]byte, error) {
	data, err := f.read(name, maxFileBytes)
	if !errors.Is(err, fs.ErrNotExist) {
		return data, err
	}
	if near := f.asWindowsFinds(name); near != "" {
		err = fmt.Errorf("%w, but %s does; a web host minds letter case, and takes only / between folders", err, near)
	}
	return nil, err
}

// asWindowsFinds returns the path that name would open on Windows, or "".
func (f *Folder) asWindowsFinds(name string) string {
	found := "."
	for part := range strings.SplitSeq(path.Clean(strings.ReplaceAll(name, `\`, "/")), "/") {
		names, _ := f.readDir(found)
		i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(path.Base(name), part) })
		if i < 0 {
			return ""
		}
		found = names[i]
	}
	return found
}

var errSymlink = errors.New("it is a symbolic link, and those are not followed")

func (f *Folder) find(name string) (entry, error) {
	if name != "." {
		if _, err := f.readDir(path.Dir(name)); err != nil {
			return entry{}, err
		}
	}
	e, ok := f.entries[name]
	switch {
	case !ok:
		return e, fs.ErrNotExist
	case e.mode&fs.ModeSymlink != 0:
		return e, errSymlink
	}
	return e, nil
}

// readDir returns the sorted paths in dir. A file lists as fs.ErrNotExist.
func (f *Folder) readDir(dir string) ([]string, error) {
	if names, ok := f.listed[dir]; ok {
		return names, nil
	}
	e, err := f.find(dir)
	if err != nil {
		return nil, err
	}
	if !e.mode.IsDir() {
		return nil, fs.ErrNotExist
	}
	children, err := fs.ReadDir(f.fsys, e.stored)
	if err != nil {
		return nil, err
	}
	found := map[string]entry{}
	for _, child := range children {
		if !strings.HasPrefix(child.Name(), ".") {
			found[path.Join(dir, norm.NFC.String(child.Name()))] = entry{path.Join(e.stored, child.Name()), child.Type()}
		}
	}
	maps.Copy(f.entries, found)
	f.listed[dir] = slices.Sorted(maps.Keys(found))
	return f.listed[dir], nil
}

func (f *Folder) read(name string, limit int64) ([]byte, error) {
	e, err := f.find(name)
	if err != nil {
		return nil, err
	}
	if !e.mode.IsRegular() {
		return nil, errors.New("it is not a file")
	}
	file, err := f.fsys.Open(e.stored)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", limit>>20)
	}
	f.Digests[name] = sha256.Sum256(data)
	return data, err
}

// list returns the paths in dir, which need not exist.
func (f *Folder) list(dir string) []string {
	names, err := f.readDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		f.fault(dir, 1, "cannot read the folder: %v", err)
	}
	return names
}

// text returns a file's clean text, or reports why it cannot.
func (f *Folder) text(name string, limit int64) (text string, ok bool) {
	data, err := f.read(name, limit)
	if err != nil {
		f.fault(name, 1, "cannot read the file: %v", err)
		return "", false
	}
	data, encoding := textfile.Decode(data)
	text, err = textfile.Clean(data)
	if bad, ok := errors.AsType[*textfile.Error](err); ok {
		f.fault(name, bad.Line, "%v", bad)
		return "", false
	}
	if encoding != "" {
		f.warn(name, 1, "the file was read as %s; save it as UTF-8", encoding)
	}
	return text, true
}
