package lessons

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Fault is something wrong at one place in the content folder.
type Fault struct {
	File    string // within the content folder, with forward slashes
	Line    int    // from 1
	Message string
}

// String returns "file:line: message".
func (f Fault) String() string { return fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message) }

// Faults is a list sorted by file and line.
type Faults []Fault

// Error lists the faults, each on a line of its own.
func (fs Faults) Error() string {
	lines := make([]string, len(fs))
	for i, f := range fs {
		lines[i] = f.String()
	}
	return strings.Join(lines, "\n")
}

// Err returns fs as an error, or nil if it is empty.
func (fs Faults) Err() error {
	if len(fs) == 0 {
		return nil
	}
	return fs
}

func (fs *Faults) add(file string, line int, format string, args ...any) {
	*fs = append(*fs, Fault{file, line, fmt.Sprintf(format, args...)})
}

func (fs Faults) sort() {
	slices.SortStableFunc(fs, func(a, b Fault) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
}

func (fs Faults) unique() Faults {
	seen := map[Fault]bool{}
	return slices.DeleteFunc(fs, func(f Fault) bool {
		repeated := seen[f]
		seen[f] = true
		return repeated
	})
}
