// Package output puts a built book into a folder: all of it or none of it, and
// without harm to any file there that an earlier build did not write.
package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Write makes dir hold files, whose keys are slash-separated paths, and removes
// what an earlier Write left that is no longer among them. If it fails, dir
// holds what it held before.
func Write(dir string, files map[string][]byte) error {
	fresh := entriesOf(files)
	for _, e := range fresh {
		if !isBookPath(e.Path) {
			return fmt.Errorf("%q cannot be the name of a file in the book", e.Path)
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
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
	var faults []error
	for _, e := range fresh {
		info, err := root.Lstat(e.Path)
		// Files are compared, not names: macOS and Windows ignore case.
		if err != nil || slices.ContainsFunc(ours, func(f ownFile) bool { return os.SameFile(f.info, info) }) {
			continue
		}
		faults = append(faults, fmt.Errorf(
			"%s is in the way: no build wrote it, or it has been changed since; move it, or build into another folder",
			filepath.Join(root.Name(), e.Path)))
	}
	return errors.Join(faults...)
}
