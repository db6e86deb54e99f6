package folder

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path"
)

// An Edit changes the bytes of one page.
type Edit struct {
	File   string
	Change func(data []byte) []byte
}

// Rewrite makes the edits in the folder dir, unless a page is no longer as it
// was read. No file is replaced until all are written in full, and each is replaced whole.
func Rewrite(dir string, read Digests, edits []Edit) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	f := New(root.FS(), ignore, ignore)
	type move struct{ temporary, name string }
	var staged []move
	for _, edit := range edits {
		old, err := f.read(edit.File, MaxPageBytes)
		if err != nil || f.Digests[edit.File] != read[edit.File] {
			return fmt.Errorf("%s changed while its cells ran; nothing was rewritten", edit.File)
		}
		data := edit.Change(old)
		if bytes.Equal(data, old) {
			continue
		}
		name := f.entries[edit.File].stored
		temporary := path.Join(path.Dir(name), ".update-"+rand.Text())
		defer root.Remove(temporary)
		if err := writeLike(root, temporary, name, data); err != nil {
			return fmt.Errorf("cannot write %s: %w; nothing was rewritten", edit.File, err)
		}
		staged = append(staged, move{temporary, name})
	}
	for _, m := range staged {
		if err := root.Rename(m.temporary, m.name); err != nil {
			return fmt.Errorf("cannot replace %s, though the pages before it were rewritten: %w", m.name, err)
		}
	}
	return nil
}

// writeLike writes a new file with the permissions of model.
func writeLike(root *os.Root, name, model string, data []byte) error {
	info, err := root.Stat(model)
	if err != nil {
		return err
	}
	if info.Mode()&0o200 == 0 {
		return errors.New("it is read-only")
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Chmod(info.Mode().Perm()), file.Sync(), file.Close())
}
