package compile

import (
	"os"
	"path/filepath"
	"strings"
)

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
