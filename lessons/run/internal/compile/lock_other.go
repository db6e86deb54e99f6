//go:build !unix

package compile

import (
	"os"
	"path/filepath"
)

// On Windows an open file is a lock, since no one can remove it.

func holdLock(path string) (*os.File, error) { return os.Create(path) }

func abandoned(dir string) bool { return os.Remove(filepath.Join(dir, lockName)) == nil }
