package lessons

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

// A Part is a subfolder of lessons. Both languages' pages share one Part.
type Part struct {
	// Number is the folder name's number, or -1 if it has none.
	Number int
	// Title and Summary are plain text, by language. Title is never empty.
	Title, Summary map[string]string
}

// Course returns the lessons of lang in reading order, with the other
// language's page in the place of each one that lang lacks.
func (b *Book) Course(lang string) []*Page {
	course := slices.Clone(b.Lessons[lang])
	has := map[string]bool{}
	for _, page := range course {
		has[page.Name] = true
	}
	for _, other := range b.Languages {
		for _, page := range b.Lessons[other] {
			if !has[page.Name] {
				course = append(course, page)
			}
		}
	}
	sortPages(course)
	return course
}

// A rank places a file or a folder among those beside it.
type rank struct {
	number int
	folder string // empty for a file, and the same for a folder and its translation
}

// sortPages puts the numbered files and folders in order, and the rest after them.
func sortPages(pages []*Page) {
	slices.SortStableFunc(pages, func(a, b *Page) int {
		return slices.CompareFunc(a.ranks, b.ranks, func(a, b rank) int {
			// As a uint, the -1 of no number comes last.
			return cmp.Or(cmp.Compare(uint(a.number), uint(b.number)), cmp.Compare(a.folder, b.folder))
		})
	})
}

// rankFolder pairs folders by number, so that each language may name its own.
func (l *loader) rankFolder(dir string) rank {
	number, name := splitNumber(path.Base(dir))
	if number < 0 {
		return rank{number, name}
	}
	key := fmt.Sprint(path.Dir(dir), "/", number)
	if !slices.Contains(l.numbered[key], name) {
		l.numbered[key] = append(l.numbered[key], name)
	}
	return rank{number, fmt.Sprint(slices.Index(l.numbered[key], name))}
}

// opensFolder reports whether a page is the index.md or README.md of a subfolder.
func opensFolder(file string) bool {
	number, name := splitName(file)
	return strings.Count(file, "/") > 1 && number < 0 && (strings.EqualFold(name, homeName) || strings.EqualFold(name, "readme"))
}

// place sets a page's order and part. The page that opens a folder takes the folder's name.
func (l *loader) place(page *Page, files []string) {
	folders := strings.Split(path.Dir(page.File), "/")
	for i := 1; i < len(folders); i++ {
		page.ranks = append(page.ranks, l.rankFolder(path.Join(folders[:i+1]...)))
	}
	if opensFolder(page.File) {
		var number int
		number, page.Name = splitNumber(folders[len(folders)-1])
		dir := path.Dir(page.File) + "/"
		// A folder with just this page is a lesson that keeps its pictures beside it.
		if !slices.ContainsFunc(files, func(f string) bool { return f != page.File && strings.HasPrefix(f, dir) }) {
			if page.Number = number; len(folders) == 2 {
				return
			}
		}
	} else {
		page.ranks = append(page.ranks, rank{number: page.Number})
	}
	if len(folders) == 1 {
		return
	}
	top := page.ranks[0]
	if l.parts[top] == nil {
		l.parts[top] = &Part{top.number, map[string]string{}, map[string]string{}}
	}
	page.Part = l.parts[top]
	if page.Part.Title[page.Lang] == "" {
		_, name := splitNumber(folders[1])
		page.Part.Title[page.Lang] = strings.NewReplacer("-", " ", "_", " ").Replace(name)
	}
}

// titlePart lets the page that opens a part give its title and summary. It
// reports whether that is all that the page has.
func (l *loader) titlePart(page *Page) (titleOnly bool) {
	d := l.parse(l.folder, new(*page), false)
	if page.Part != nil && len(page.ranks) == 1 {
		if d.Title != d.Name {
			page.Part.Title[page.Lang] = d.Title
		}
		page.Part.Summary[page.Lang] = d.Summary
	}
	return d.doc.IsEmpty()
}

func (p *Page) inSubfolder() bool { return strings.Count(p.File, "/") > 1 }

// folderRanks tells the page's folder from others, in either language.
func (p *Page) folderRanks() []rank { return p.ranks[:strings.Count(p.File, "/")-1] }

// firstLessonIn returns the lesson that a link to a folder leads to, or nil.
func (l *loader) firstLessonIn(dir string) *draft {
	lang, _, _ := strings.Cut(dir, "/")
	for _, page := range l.Lessons[lang] {
		if page.inSubfolder() && strings.HasPrefix(page.File, dir+"/") {
			return l.targets[page.File]
		}
	}
	return nil
}

// finishParts gives each part a title in the languages that lack its folder.
func (l *loader) finishParts() {
	for part := range maps.Values(l.parts) {
		for _, lang := range languages {
			part.Title[lang] = cmp.Or(part.Title[lang], part.Title[languages[0]], part.Title[languages[1]])
		}
	}
}
