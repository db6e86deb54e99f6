package output

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

const (
	manifestName    = ".mazebook-manifest.json"
	manifestVersion = 1
)

// A manifest records what a build wrote. It holds hashes as well as paths, so
// that a file which someone has since changed or replaced counts as theirs.
type manifest struct {
	Version int     `json:"version"`
	Files   []entry `json:"files"`
}

type entry struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}

func digest(data []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(data))
}

func entriesOf(files map[string][]byte) []entry {
	entries := make([]entry, 0, len(files))
	for _, name := range slices.Sorted(maps.Keys(files)) {
		entries = append(entries, entry{name, digest(files[name])})
	}
	return entries
}

func encodeManifest(entries []entry) []byte {
	// Strings and numbers always encode.
	data, _ := json.MarshalIndent(manifest{manifestVersion, entries}, "", "  ")
	return append(data, '\n')
}

// readManifest returns the last build's entries, or none in a new folder.
func readManifest(root *os.Root) ([]entry, error) {
	data, err := root.ReadFile(manifestName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	refuse := func(reason string) error {
		return fmt.Errorf("%s %s; delete that file, or build into another folder",
			filepath.Join(root.Name(), manifestName), reason)
	}
	var m manifest
	err = json.Unmarshal(data, &m)
	switch {
	case m.Version > manifestVersion:
		return nil, refuse(fmt.Sprintf("is version %d, from a newer builder", m.Version))
	case err != nil || m.Version < 1:
		return nil, refuse("is damaged")
	}
	for _, e := range m.Files {
		if !isBookPath(e.Path) {
			return nil, refuse(fmt.Sprintf("lists %q, which is not a file inside the folder", e.Path))
		}
	}
	return m.Files, nil
}

// isBookPath reports whether a book may hold a file of this name.
func isBookPath(name string) bool {
	_, err := filepath.Localize(name)
	return err == nil && name != "." && name != manifestName && name != lockName
}
