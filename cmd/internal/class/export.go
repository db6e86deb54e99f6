// Package class turns readers' export files into a teacher's report. It believes
// no file that says "solved": it judges the stored programs again.
package class

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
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
	// Call is nil unless the reader chose another function to call than the lesson's, or none.
	Call *string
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

// readExport returns an error that names the cause, and not the file, in the report's language.
func (report *Report) readExport(file string) (*Reader, error) {
	unfit := func(key string, args ...any) error { return fmt.Errorf(report.Say(key), args...) }
	f, err := os.Open(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, unfit("missing")
	} else if err != nil {
		return nil, unfit("unreadable", cli.Cause(err))
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(f, unicode.BOMOverride(transform.Nop)), maxExportMiB<<20+1))
	if err != nil {
		return nil, unfit("unreadable", cli.Cause(err))
	} else if len(data) > maxExportMiB<<20 {
		return nil, unfit("large", maxExportMiB)
	}
	var e export
	err = json.Unmarshal(data, &e) // which reads the fields that it can
	switch mistyped, _ := errors.AsType[*json.UnmarshalTypeError](err); {
	case err != nil && mistyped == nil:
		return nil, unfit("notJSON")
	case e.Format != exportFormat:
		return nil, unfit("notExport")
	case e.Version > exportVersion:
		return nil, unfit("later", e.Version)
	case mistyped != nil:
		return nil, unfit("mistyped", strings.ToLower(mistyped.Field), mistyped.Value)
	case e.Version != exportVersion || e.Cells == nil:
		return nil, unfit("lacking")
	case norm.NFC.String(e.Book) != report.book.ID:
		return nil, unfit("otherBook", e.Book, report.book.ID)
	}
	// macOS gives Hangul in file names as separate letters.
	r := &Reader{File: norm.NFC.String(file), records: map[place]record{}}
	r.Name = cmp.Or(strings.Join(strings.Fields(norm.NFC.String(e.Name)), " "), strings.TrimSuffix(filepath.Base(r.File), filepath.Ext(file)))
	for _, c := range e.Cells {
		r.records[place{c.Page, c.Cell}] = c.Work
	}
	return r, nil
}
