package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// contentFolders are the parts of a content folder that a book is read from.
var contentFolders = []string{"ko", "en", "docs", "problems", "samples"}

// checkOutDir refuses an output folder that would mix pages with their sources.
// A folder of its own beside the lessons, as in `-content . -out dist`, is fine.
func checkOutDir(out, content string) error {
	if out == "" {
		return errors.New("-out needs the name of a folder")
	}
	if info, err := os.Stat(out); err == nil && !info.IsDir() {
		return fmt.Errorf("-out %s is a file, not a folder", out)
	}
	if content == "" {
		// The embedded book's sources have no known place, but can be recognised.
		for _, lessons := range []string{"[ke][on]/[0-9]*.md", "[ke][on]/*/[0-9]*.md"} {
			if found, _ := fs.Glob(os.DirFS(out), lessons); len(found) > 0 {
				return fmt.Errorf("-out %s is a content folder (it holds %s); choose a folder of its own", out, found[0])
			}
		}
		return nil
	}
	_, around := under(content, out)
	// By name, since the first build would make a folder such as docs that is not there yet.
	folder, _ := under(out, content)
	if around || slices.Contains(contentFolders, strings.ToLower(folder)) {
		return fmt.Errorf("-out %s overlaps the content folder %s; choose a folder of its own", out, content)
	}
	return nil
}

// under reports whether path, which need not exist yet, is dir or lies below it,
// however links and letter case spell the two, and in which of dir's entries.
func under(path, dir string) (entry string, ok bool) {
	target, err := os.Stat(dir)
	if err != nil {
		return "", false
	}
	path, err = filepath.Abs(path)
	if err != nil {
		return "", false
	}
	for {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			path = resolved
		}
		if info, err := os.Stat(path); err == nil && os.SameFile(info, target) {
			return entry, true
		}
		parent := filepath.Dir(path)
		if parent == path {
			return "", false
		}
		entry, path = filepath.Base(path), parent
	}
}
