// Package class turns readers' export files into a teacher's report. It believes
// no file that says "solved": it judges the stored programs again.
package class

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/mazebook/mazebook/cmd/internal/cli"
	"github.com/mazebook/mazebook/lessons/run"
)

const (
	exportFormat  = "mazebook-work"
	exportVersion = 1
	maxExportMiB  = 64
)

// An export has what a report needs of the file in content/docs/formats.md.
type export struct {
	Format  string
	Version int
	Book    string
	Name    string
	Cells   []struct {
		Page, Cell string
		Work       record
	}
}

// A record is a reader's work on one cell.
type record struct {
	Draft   draft
	Earlier []struct{ Draft draft }
	// Solved is in milliseconds since 1970.
	Solved   *float64
	Attempts *uint32
	Accepted *struct {
		Source string
		Uses   []run.Cell
	}
	Mistakes []Mistake
}

type draft struct{ Source *string }

// A Mistake is what the judge showed a reader: a counterexample, a hint or both.
type Mistake struct{ Stdin, Hint string }

// A Reader is one export file, and after [Report.Judge] its results.
type Reader struct {
	// Name is the file's if the reader gave none.
	Name, File string
	// Results has one for each of the report's exercises.
	Results []Result

	records map[place]record
}

// A place is a cell, by the names that work is stored under.
type place struct{ page, cell string }

// readExport returns an error that names the cause, and not the file.
func readExport(file, book string) (*Reader, error) {
	f, err := os.Open(file)
	if err != nil {
		return nil, cli.Cause(err)
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(f, unicode.BOMOverride(transform.Nop)), maxExportMiB<<20+1))
	if err != nil {
		return nil, cli.Cause(err)
	} else if len(data) > maxExportMiB<<20 {
		return nil, fmt.Errorf("it is larger than %d MiB", maxExportMiB)
	}
	var e export
	err = json.Unmarshal(data, &e) // which reads the fields that it can
	switch mistyped, _ := errors.AsType[*json.UnmarshalTypeError](err); {
	case err != nil && mistyped == nil:
		return nil, fmt.Errorf("it is damaged, cut short or not JSON: %w", err)
	case e.Format != exportFormat:
		return nil, errors.New("it is not an export of Mazebook's")
	case e.Version > exportVersion:
		return nil, fmt.Errorf("its format has version %d, which needs a later Mazebook", e.Version)
	case mistyped != nil:
		return nil, fmt.Errorf("it is damaged: %s holds a value of the wrong kind (%s)", strings.ToLower(mistyped.Field), mistyped.Value)
	case e.Version != exportVersion || e.Cells == nil:
		return nil, errors.New("it is damaged: it lacks its version or its cells")
	case norm.NFC.String(e.Book) != book:
		return nil, fmt.Errorf("it is of the book %.60q, not %.60q: give that book's folder with -content", e.Book, book)
	}
	// macOS gives Hangul in file names as separate letters.
	r := &Reader{File: norm.NFC.String(file), records: map[place]record{}}
	r.Name = cmp.Or(strings.Join(strings.Fields(norm.NFC.String(e.Name)), " "), strings.TrimSuffix(filepath.Base(r.File), filepath.Ext(file)))
	for _, c := range e.Cells {
		r.records[place{c.Page, c.Cell}] = c.Work
	}
	return r, nil
}
