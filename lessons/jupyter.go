package lessons

import (
	"fmt"
	"path"
	"strings"

	"github.com/mazebook/mazebook/lessons/internal/folder"
	"github.com/mazebook/mazebook/lessons/internal/ipynb"
)

// readJupyter returns a notebook's text as Markdown, and puts its pictures in the book.
func (l *loader) readJupyter(page *Page, source string) (markdown string, ok bool) {
	lesson, err := ipynb.Convert(source, strings.TrimSuffix(path.Base(page.File), path.Ext(page.File))+"_files")
	if err != nil {
		l.Faults.add(page.File, err.Line, "%v", err)
		return "", false
	}
	if len(lesson.Markdown) > folder.MaxPageBytes {
		l.Faults.add(page.File, 1, "the notebook's text is larger than the limit of %d MiB; clear its outputs or split it", folder.MaxPageBytes>>20)
		return "", false
	}
	page.origins = lesson.Origins
	for name, data := range lesson.Images {
		l.Files[path.Join(path.Dir(page.File), name)] = data
	}
	for line, message := range lesson.Warnings {
		l.Warnings.add(page.File, line, "%s", message)
	}
	return lesson.Markdown, true
}

// origin returns where a line of a notebook's Markdown came from, and false for a page that is no notebook.
func (p *Page) origin(line int) (ipynb.Origin, bool) {
	if p == nil || len(p.origins) == 0 {
		return ipynb.Origin{}, false
	}
	return p.origins[min(max(line, 1), len(p.origins))-1], true
}

// locate moves the faults of notebooks from lines of their Markdown to lines of
// their files, and names the cell, which is what Jupyter shows.
func (fs Faults) locate(pages []*Page) {
	byFile := map[string]*Page{}
	for _, page := range pages {
		byFile[page.File] = page
	}
	for i, f := range fs {
		if origin, ok := byFile[f.File].origin(f.Line); ok {
			fs[i] = Fault{f.File, origin.Line, fmt.Sprintf("in the notebook's cell %d: %s", origin.Cell, f.Message)}
		}
	}
}
