package output

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"
)

const lockName = ".mazebook-lock"

// lock waits until no other build is writing into dir. The system holds the
// lock, so a build that is killed keeps no one waiting.
func lock(dir string) (unlock func(), err error) {
	name := filepath.Join(dir, lockName)
	for {
		if info, err := os.Lstat(name); err == nil && !info.Mode().IsRegular() {
			return nil, inTheWay(name)
		}
		file, err := lockedfile.OpenFile(name, os.O_RDWR|os.O_CREATE, 0o666)
		if errors.Is(err, errors.ErrUnsupported) { // as on some network drives
			return func() { os.Remove(name) }, nil
		}
		if err != nil {
			return nil, fmt.Errorf("cannot write into %s: %w", dir, cause(err))
		}
		held, err := file.Stat()
		if err != nil {
			file.Close()
			return nil, err
		}
		// The build before this one removes its file, and a lock on that one stops no one.
		if named, err := os.Lstat(name); err == nil && os.SameFile(held, named) {
			return func() {
				err := os.Remove(name)
				if file.Close(); err != nil {
					os.Remove(name) // Windows removes no file that is open
				}
			}, nil
		}
		file.Close()
	}
}
