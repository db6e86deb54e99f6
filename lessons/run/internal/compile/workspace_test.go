package compile

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyAbandonedFoldersAreRemoved(t *testing.T) {
	parent := t.TempDir()
	open := func(parent string) folder {
		f, err := newFolder(parent)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(f.remove)
		return f
	}
	live, killed, linked := open(parent), open(parent), open(t.TempDir())
	killed.lock.Close()
	linked.lock.Close()
	os.Symlink(linked.dir, filepath.Join(parent, folderPrefix+"link"))
	namesake := filepath.Join(parent, folderPrefix+"notes")
	if err := os.Mkdir(namesake, 0o700); err != nil {
		t.Fatal(err)
	}

	removeAbandoned(parent)
	for path, want := range map[string]bool{live.dir: true, killed.dir: false, filepath.Join(linked.dir, lockName): true, namesake: true} {
		if exists(path) != want {
			t.Errorf("%s exists: %v, want %v", path, !want, want)
		}
	}
}
