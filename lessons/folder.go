package lessons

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
	maxPageBytes   = 1 << 20
	maxSampleBytes = 4 << 20
	maxFileBytes   = 16 << 20
)

// A folder reads a content folder the same way on every system: names are in
// NFC and match by case. It sees no hidden file and follows no symbolic link,
// so nothing from outside gets into the book.
type folder struct {
	fsys    fs.FS
	entries map[string]entry             // by path in NFC
	listed  map[string][]string          // the paths in each folder read so far
	digests map[string][sha256.Size]byte // of each file read so far
}

type entry struct {
	stored string // the path as the file system has it
	mode   fs.FileMode
}

func newFolder(fsys fs.FS) *folder {
	return &folder{fsys, map[string]entry{".": {".", fs.ModeDir}}, map[string][]string{}, map[string][sha256.Size]byte{}}
}

var errSymlink = errors.New("it is a symbolic link, and those are not followed")

func (f *folder) find(name string) (entry, error) {
	if name != "." {
		if _, err := f.list(path.Dir(name)); err != nil {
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

// list returns the sorted paths in dir. A file lists as fs.ErrNotExist.
func (f *folder) list(dir string) ([]string, error) {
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

func (f *folder) read(name string, limit int64) ([]byte, error) {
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
	f.digests[name] = sha256.Sum256(data)
	return data, err
}

// list returns the paths in dir, which need not exist.
func (l *loader) list(f *folder, dir string) []string {
	names, err := f.list(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		l.Faults.add(dir, 1, "cannot read the folder: %v", err)
	}
	return names
}

// readText returns a file's clean text, or records why it cannot.
func (l *loader) readText(f *folder, name string, limit int64) (text string, ok bool) {
	data, err := f.read(name, limit)
	if err != nil {
		l.Faults.add(name, 1, "cannot read the file: %v", err)
		return "", false
	}
	data, encoding := textfile.Decode(data)
	text, err = textfile.Clean(data)
	if bad, ok := errors.AsType[*textfile.Error](err); ok {
		l.Faults.add(name, bad.Line, "%v", bad)
		return "", false
	}
	if encoding != "" {
		l.Warnings.add(name, 1, "the file was read as %s; save it as UTF-8", encoding)
	}
	return text, true
}
