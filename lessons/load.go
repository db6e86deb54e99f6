package lessons

import (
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
	folder   *folder.Folder
	samples  folder.Samples
	shapes   folder.Shapes
	drafts   []*draft
	targets  map[string]*draft // by File and by Path
	parts    map[rank]*Part
	numbered map[string][]string // the names of the subfolders that share a place and a number
	// statements renders the problems, once every page that they may link to is known.
	statements []func()
}

// Load reads a content folder, such as content.FS, and runs nothing. What is
// wrong in a file goes into the book's Faults; the error is for a folder that
// cannot be read or holds no lessons.
func Load(fsys fs.FS) (*Book, error) {
	l := &loader{
		Book:     &Book{Lessons: map[string][]*Page{}, Home: map[string]*Page{}, Problems: map[string][]*Problem{}, Files: map[string][]byte{}},
		targets:  map[string]*draft{},
		parts:    map[rank]*Part{},
		numbered: map[string][]string{},
	}
	l.folder = folder.New(fsys, l.Faults.add, l.Warnings.add)
	if err := l.folder.Check(); err != nil {
		return nil, fmt.Errorf("cannot read the content folder: %w", err)
	}
	l.samples = l.folder.Samples()
	l.Pairs = l.folder.Pairs(l.samples)
	l.shapes = l.folder.Shapes(l.samples, l.Pairs)
	l.Rules = l.folder.Rules(l.Pairs, l.shapes)
	found := map[string][]*Page{}
	for _, lang := range languages {
		found[lang] = l.findPages(lang, l.folder.Lessons(lang))
	}
	l.claimNames(slices.Concat(found["ko"], found["en"]))
	for _, lang := range languages {
		pages := l.loadPages(lang, found[lang])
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
	l.Docs = l.loadPages(docsDir, l.findPages("en", l.folder.Pages(docsDir)))
	l.finishParts()
	l.orderManual()
	l.folder.WarnOfStrayLessons()

	for _, d := range l.drafts {
		l.resolveLinks(d)
		d.finish()
	}
	l.finishProblems()
	l.resolveNeeds()
	l.compareTranslations()
	l.identify()
	l.loadCovers()
	l.digests = l.folder.Digests
	l.Faults.locate(l.Pages())
	l.Warnings.locate(l.Pages())
	l.Faults.sort()
	l.Warnings.sort()
	// A statement that serves both languages was read twice, as was the page that opens a part.
	l.Faults, l.Warnings = l.Faults.unique(), l.Warnings.unique()
	return l.Book, nil
}

var numberedName = regexp.MustCompile(`^(\d{1,9})[-_. ]+(.+)$`)

// splitName splits "ko/02-bfs.md" into 2 and "bfs".
func splitName(file string) (number int, name string) {
	return splitNumber(strings.TrimSuffix(path.Base(file), path.Ext(file)))
}

func splitNumber(name string) (number int, rest string) {
	if m := numberedName.FindStringSubmatch(name); m != nil {
		number, _ = strconv.Atoi(m[1])
		return number, m[2]
	}
	return -1, name
}

// findPages returns a page for each file, named and placed but not yet read.
func (l *loader) findPages(lang string, files []string) (pages []*Page) {
	for _, file := range files {
		page := &Page{Lang: lang, File: file}
		page.Number, page.Name = splitName(file)
		l.place(page, files)
		if opensFolder(file) && l.titlePart(page) {
			continue
		}
		if strings.EqualFold(page.Name, homeName) {
			if page.Name = homeName; page.Number >= 0 && page.Part == nil {
				l.Faults.add(file, 1, "the name %q is kept for the home page, which has no number", homeName)
				continue
			}
		}
		pages = append(pages, page)
	}
	return pages
}

// claimNames settles who keeps a name that several folders use: a page in no
// subfolder, or else the first in the book. The others get their folder's name
// before theirs. It sees both languages, so that a translation is named alike.
func (l *loader) claimNames(pages []*Page) {
	sortPages(pages)
	owners := map[string]*Page{}
	for _, page := range pages {
		if name := strings.ToLower(page.Name); owners[name] == nil || !page.inSubfolder() {
			owners[name] = page
		}
	}
	for _, page := range pages {
		owner := owners[strings.ToLower(page.Name)]
		if !page.inSubfolder() || page.Name != homeName && slices.Equal(page.folderRanks(), owner.folderRanks()) {
			continue
		}
		holder := owner.File
		if page.Name == homeName {
			holder = "the home page"
		}
		_, folder := splitNumber(path.Base(path.Dir(page.File)))
		l.Warnings.add(page.File, 1, "%s has the name %q, so this page is %s/%s-%s.html; give it a name of its own to keep its address fixed",
			holder, page.Name, page.Lang, folder, page.Name)
		page.Name = folder + "-" + page.Name
	}
}

// loadPages reads the pages that will be in the site's folder dir, and returns them in order.
func (l *loader) loadPages(dir string, found []*Page) (pages []*Page) {
	taken := map[string]string{} // in lower case, as Windows and macOS compare names
	for _, page := range found {
		page.Path = dir + "/" + page.Name + ".html"
		if other := taken[strings.ToLower(page.Name)]; other != "" {
			l.Faults.add(page.File, 1, "repeated page name %q: %s has it too", page.Name, other)
			continue
		}
		d := l.parse(l.folder, page, dir != docsDir)
		taken[strings.ToLower(page.Name)] = page.File
		l.drafts = append(l.drafts, d)
		l.targets[page.File], l.targets[page.Path] = d, d
		pages = append(pages, page)
	}
	sortPages(pages)
	return pages
}
