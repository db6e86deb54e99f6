// Package output puts a built book into a folder: all of it or none of it, and
// without harm to any file there that an earlier build did not write.
package output

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// Write makes dir hold files, whose keys are slash-separated paths, and removes
// what an earlier Write left that is no longer among them. If it fails, dir
// holds what it held before. Two calls on one folder take turns.
func Write(dir string, files map[string][]byte) error {
	fresh := entriesOf(files)
	for _, e := range fresh {
		if !isBookPath(e.Path) {
			return fmt.Errorf("%q cannot be the name of a file in the book", e.Path)
		}
		for folder := path.Dir(e.Path); folder != "."; folder = path.Dir(folder) {
			if _, taken := files[folder]; taken {
				return fmt.Errorf("the book has a file %s, and needs a folder of that name for %s; rename the file", folder, e.Path)
			}
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		if file := fileAbove(os.Stat, dir); file != "" {
			return fmt.Errorf("cannot make the folder %s: %s is not a folder", dir, file)
		}
		return fmt.Errorf("cannot make the folder %s: %w", dir, cause(err))
	}
	unlock, err := lock(dir)
	if err != nil {
		return err
	}
	defer unlock()
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()

	recorded, err := readManifest(root)
	if err != nil {
		return err
	}
	// A file that is already what this build would write is safe to take over,
	// which lets a copy of the book that lost its manifest be built again.
	known := slices.Concat(recorded, fresh)
	ours := intact(root, known)
	if err := refuseForeign(root, fresh, ours); err != nil {
		return err
	}
	if err := replace(root, ours, files, known); err != nil {
		return fmt.Errorf("writing into %s: %w", dir, err)
	}
	return nil
}

// An ownFile is on disk exactly as a build wrote it.
type ownFile struct {
	path string
	info fs.FileInfo
}

func intact(root *os.Root, entries []entry) []ownFile {
	var found []ownFile
	for _, e := range entries {
		info, err := root.Lstat(e.Path)
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		if data, err := root.ReadFile(e.Path); err == nil && digest(data) == e.SHA256 {
			found = append(found, ownFile{e.Path, info})
		}
	}
	return found
}

// refuseForeign names every file of someone else's that the book would replace.
func refuseForeign(root *os.Root, fresh []entry, ours []ownFile) error {
	var blocked []string
	for _, e := range fresh {
		// The file itself, or one that stands where a folder above it must.
		name := cmp.Or(fileAbove(root.Stat, filepath.Dir(e.Path)), e.Path)
		info, err := root.Lstat(name)
		// Files are compared, not names: macOS and Windows ignore case.
		if err == nil && !slices.Contains(blocked, name) && !slices.ContainsFunc(ours, func(f ownFile) bool { return os.SameFile(f.info, info) }) {
			blocked = append(blocked, name)
		}
	}
	var faults []error
	for _, name := range blocked {
		faults = append(faults, inTheWay(filepath.Join(root.Name(), name)))
	}
	return errors.Join(faults...)
}

func inTheWay(name string) error {
	return fmt.Errorf("%s is in the way: no build wrote it, or it has been changed since; move it, or build into another folder", name)
}

// fileAbove returns dir or the nearest path above it that exists, if that is no folder.
func fileAbove(stat func(string) (fs.FileInfo, error), dir string) string {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, err := stat(dir); err == nil && info.IsDir() {
			break
		} else if err == nil {
			return dir
		}
	}
	return ""
}

// cause drops the name of the system call, and a path that may be the staging folder's.
func cause(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return cause(failed.Err)
	}
	if failed, ok := errors.AsType[*os.LinkError](err); ok {
		return cause(failed.Err)
	}
	return err
}
