package output

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// replace swaps the old files for the new. Everything is first written to a
// staging folder, so a full disk fails before the book is touched; the rest is
// renames, which can be undone. Swapping the whole folder would be simpler, but
// it may hold other people's files, or be a mount point.
func replace(root *os.Root, old []ownFile, files map[string][]byte, known []entry) error {
	s := &swap{root: root, staging: ".mazebook-staging-" + rand.Text()}
	err := s.stage(files, known)
	if err == nil {
		err = s.commit(old, files)
	}
	if err != nil {
		if undoErr := s.undo(); undoErr != nil {
			return fmt.Errorf("%w; restoring the old files failed too (%v), so they are kept in %s", err, undoErr, s.staging)
		}
	}
	// The book is whole even if this fails, as when a virus scanner holds an old file open.
	if root.RemoveAll(s.staging) != nil {
		removeOneByOne(filepath.Join(root.Name(), s.staging))
	}
	for _, m := range s.moves {
		removeEmptyParents(root, m.from)
	}
	return err
}

// removeOneByOne is for Wine, which lacks the Windows call that every RemoveAll uses.
func removeOneByOne(dir string) {
	var paths []string
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
		paths = append(paths, path)
		return nil
	})
	for _, path := range slices.Backward(paths) {
		_ = os.Remove(path)
	}
}

// A swap is a list of renames that can be played backwards.
type swap struct {
	root    *os.Root
	staging string
	moves   []move
}

type move struct{ from, to string }

func (s *swap) staged(area, name string) string { return path.Join(s.staging, area, name) }

func (s *swap) stage(files map[string][]byte, known []entry) error {
	contents := map[string][]byte{
		s.staged("interim", manifestName): encodeManifest(known),
		s.staged("new", manifestName):     encodeManifest(entriesOf(files)),
	}
	for name, data := range files {
		contents[s.staged("new", name)] = data
	}
	for name, data := range contents {
		err := s.root.MkdirAll(path.Dir(name), 0o777)
		if err == nil {
			err = s.root.WriteFile(name, data, 0o666)
		}
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", path.Base(name), cause(err))
		}
	}
	return nil
}

func (s *swap) commit(old []ownFile, files map[string][]byte) error {
	// The interim manifest lists both builds. If this process is killed half
	// way, the next build still knows every file as its own.
	if err := s.retire(manifestName); err != nil {
		return err
	}
	if err := s.move(s.staged("interim", manifestName), manifestName); err != nil {
		return err
	}
	for _, f := range old {
		if err := s.retire(f.path); err != nil {
			return err
		}
	}
	for _, name := range append(slices.Sorted(maps.Keys(files)), manifestName) {
		if err := s.move(s.staged("new", name), name); err != nil {
			return err
		}
	}
	return nil
}

// retire moves a file out of the book, if it is still there.
func (s *swap) retire(name string) error {
	if _, err := s.root.Lstat(name); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return s.move(name, s.staged("old", name))
}

func (s *swap) move(from, to string) error {
	if err := s.root.MkdirAll(path.Dir(to), 0o777); err != nil {
		return fmt.Errorf("cannot make the folder %s (%w); a link or a file of that name may be in the way", path.Dir(to), cause(err))
	}
	if err := s.root.Rename(from, to); err != nil {
		name := to
		if strings.HasPrefix(to, s.staging) {
			name = from
		}
		return fmt.Errorf("cannot replace %s: %w", name, cause(err))
	}
	s.moves = append(s.moves, move{from, to})
	return nil
}

func (s *swap) undo() error {
	var errs []error
	for _, m := range slices.Backward(s.moves) {
		errs = append(errs, s.root.Rename(m.to, m.from))
	}
	for _, m := range s.moves {
		removeEmptyParents(s.root, m.to)
	}
	s.moves = nil
	return errors.Join(errs...)
}

func removeEmptyParents(root *os.Root, name string) {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		// Remove refuses a folder that holds anything, but would take a link.
		if info, err := root.Lstat(dir); err != nil || !info.IsDir() || root.Remove(dir) != nil {
			return
		}
	}
}
