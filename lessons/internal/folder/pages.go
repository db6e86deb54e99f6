package folder

import (
	"path"
	"slices"
	"strings"
)

// Pages returns the sorted paths of the Markdown files in dir.
func (f *Folder) Pages(dir string) []string {
	return slices.DeleteFunc(slices.Clone(f.list(dir)), func(file string) bool { return !isMarkdown(file) })
}

// Page returns the text of a Markdown file, and whether it could be read.
func (f *Folder) Page(name string) (text string, ok bool) { return f.text(name, MaxPageBytes) }

func isMarkdown(file string) bool { return strings.EqualFold(path.Ext(file), ".md") }
