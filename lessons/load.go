package lessons

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mazebook/mazebook/lessons/internal/folder"
)

var languages = []string{"ko", "en"}

const (
	docsDir  = "docs"
	homeName = "index"
)

// A loader holds a book while it is being read.
type loader struct {
	*Book
	folder  *folder.Folder
	samples folder.Samples
	shapes  folder.Shapes
	drafts  []*draft
	targets map[string]*draft // by File and by Path
	// statements renders the problems, once every page that they may link to is known.
	statements []func()
}

// Load reads a content folder, such as content.FS, and runs nothing. What is
// wrong in a file goes into the book's Faults; the error is for a folder that
// cannot be read or holds no lessons.
func Load(fsys fs.FS) (*Book, error) {
	l := &loader{
		Book:    &Book{Lessons: map[string][]*Page{}, Home: map[string]*Page{}, Problems: map[string][]*Problem{}, Files: map[string][]byte{}},
		targets: map[string]*draft{},
	}
	l.folder = folder.New(fsys, l.Faults.add, l.Warnings.add)
	if err := l.folder.Check(); err != nil {
		return nil, fmt.Errorf("cannot read the content folder: %w", err)
	}
	l.samples = l.folder.Samples()
	l.Pairs = l.folder.Pairs(l.samples)
	l.shapes = l.folder.Shapes(l.samples, l.Pairs)
	for _, lang := range languages {
		pages := l.loadPages(lang, lang)
		if len(pages) > 0 {
			l.Languages = append(l.Languages, lang)
		}
		for _, page := range pages {
			if page.Name == homeName {
				l.Home[lang] = page
			} else {
				l.Lessons[lang] = append(l.Lessons[lang], page)
			}
		}
	}
	if len(l.Languages) == 0 {
		return nil, errors.Join(errors.New("the content folder has no lessons: put them in ko/ or en/, as in en/01-intro.md"), l.Faults.Err())
	}
	l.Docs = l.loadPages(docsDir, "en")
	l.orderManual()
	l.folder.WarnOfStrayLessons()

	for _, d := range l.drafts {
		l.resolveLinks(d)
		d.finish()
	}
	l.finishProblems()
	l.compareTranslations()
	l.identify()
	l.loadCovers()
	l.digests = l.folder.Digests
	l.Faults.sort()
	l.Warnings.sort()
	// A statement that serves both languages was read twice.
	l.Faults, l.Warnings = slices.Compact(l.Faults), slices.Compact(l.Warnings)
	return l.Book, nil
}

var numberedName = regexp.MustCompile(`^(\d{1,9})[-_. ]+(.+)$`)

// splitName splits "ko/02-bfs.md" into 2 and "bfs".
func splitName(file string) (number int, name string) {
	name = strings.TrimSuffix(path.Base(file), path.Ext(file))
	if m := numberedName.FindStringSubmatch(name); m != nil {
		number, _ = strconv.Atoi(m[1])
		return number, m[2]
	}
	return -1, name
}

// loadPages returns the pages in dir: the numbered ones in order, then the rest.
func (l *loader) loadPages(dir, lang string) []*Page {
	var pages []*Page
	taken := map[string]string{} // in lower case, as Windows and macOS compare names
	for _, file := range l.folder.Pages(dir) {
		number, name := splitName(file)
		if strings.EqualFold(name, homeName) {
			name = homeName
			if number >= 0 {
				l.Faults.add(file, 1, "the name %q is kept for the home page, which has no number", homeName)
				continue
			}
		}
		page := &Page{Lang: lang, Name: name, Number: number, File: file, Path: dir + "/" + name + ".html"}
		if other := taken[strings.ToLower(name)]; other != "" {
			l.Faults.add(file, 1, "repeated page name %q: %s has it too", name, other)
			continue
		}
		taken[strings.ToLower(name)] = file
		d := l.parse(l.folder, page, dir != docsDir)
		l.drafts = append(l.drafts, d)
		l.targets[page.File], l.targets[page.Path] = d, d
		pages = append(pages, page)
	}
	// As a uint, the -1 of an unnumbered page comes last.
	slices.SortStableFunc(pages, func(a, b *Page) int { return cmp.Compare(uint(a.Number), uint(b.Number)) })
	return pages
}
