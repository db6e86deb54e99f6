package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/mazebook/mazebook/content"
	"github.com/mazebook/mazebook/lessons"
)

// LoadBook loads the book in dir, or the embedded one if dir is empty, and
// prints its warnings.
func LoadBook(dir string) (*lessons.Book, error) {
	book, err := ReadBook(dir)
	if err != nil {
		return nil, fmt.Errorf("-content %s: %w", dir, err)
	}
	for _, warning := range book.Warnings {
		PrintWarning(dir, warning)
	}
	return book, nil
}

// FolderToEdit returns the content folder for a flag that needs files on disk:
// dir, or else in a clone the embedded book's source, or else "".
func FolderToEdit(dir string) string {
	if _, err := os.Stat("content/book.yaml"); dir == "" && err == nil {
		return "content"
	}
	return dir
}

// ReadBook is like LoadBook, and prints nothing.
func ReadBook(dir string) (*lessons.Book, error) {
	if dir == "" {
		return lessons.Load(content.FS)
	}
	// A root, unlike os.DirFS, follows no link out of the folder.
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, Cause(err)
	}
	defer root.Close()
	return lessons.Load(root.FS())
}

// PrintFaults prints the faults of the book in dir, with paths that an editor
// can open from the current folder.
func PrintFaults(dir string, faults lessons.Faults) {
	if dir == "" {
		dir = "content"
	}
	for _, fault := range faults {
		fault.File = filepath.Join(dir, fault.File)
		fmt.Fprintln(os.Stderr, fault)
	}
}

// PrintWarning is like PrintFaults for one warning.
func PrintWarning(dir string, warning lessons.Fault) {
	warning.Message = "warning: " + warning.Message
	PrintFaults(dir, lessons.Faults{warning})
}
