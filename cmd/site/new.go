package main

import (
	"bytes"
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/mazebook/mazebook/cmd/internal/cli"
)

const newUsage = `Usage: site new DIR

Writes a small book to start from, in Korean and English, with a figure, an
exercise and a problem of its own. DIR must be new or empty.
`

//go:embed starter
var starter embed.FS

// starterID stands in the starter's files where each book gets an id of its own.
const starterID = "BOOK-ID"

func newBook(args []string) int {
	cmd := cli.NewCommand("site new", newUsage)
	operands := cmd.Operands(args)
	if len(operands) != 1 || operands[0] == "" {
		return cmd.Misuse("give one DIR for the new book")
	}
	dir := operands[0]
	if err := writeStarter(dir); err != nil {
		return cmd.Fail(err)
	}
	fmt.Printf("Wrote a new book in %s. To see it as you write, and then to build it:\n\n", dir)
	if strings.ContainsAny(dir, " '&()") {
		dir = `"` + dir + `"`
	}
	prefix := ""
	if _, err := os.Stat("cmd/playground/main.go"); err == nil {
		prefix = "go run ./cmd/" // in a clone the commands need not be installed
	}
	fmt.Printf("  %[1]splayground -content %[2]s -watch\n  %[1]ssite -content %[2]s\n", prefix, dir)
	return 0
}

func writeStarter(dir string) error {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file, not a folder", dir)
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, entry := range entries {
		// Hidden files, such as those of a fresh git repository, are no part of a book.
		if !strings.HasPrefix(entry.Name(), ".") {
			return fmt.Errorf("%s is not empty (it holds %s); nothing was written", dir, entry.Name())
		}
	}
	files, err := fs.Sub(starter, "starter")
	if err != nil {
		return err
	}
	id := []byte("book-" + strings.ToLower(rand.Text()[:12]))
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() {
			return os.MkdirAll(filepath.Join(dir, name), 0o777)
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, name), bytes.ReplaceAll(data, []byte(starterID), id), 0o666)
	})
}
