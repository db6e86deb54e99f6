package lessons

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/mazebook/mazebook/lessons/internal/markdown"
)

const bookFile = "book.yaml"

// A Cover is what a book says of itself in one language, as plain text.
type Cover struct {
	Title          string // never empty
	Tagline, About string
	// Maze asks for the picture of a searched maze beside the title.
	Maze bool
}

// loadCovers fills in what book.yaml leaves out from the home pages, or else the first lesson.
func (l *loader) loadCovers() {
	stated := l.readBookFile()
	l.Covers = map[string]Cover{}
	for _, lang := range languages {
		var cover Cover
		for _, from := range append([]string{lang}, languages...) {
			cover.Title = cmp.Or(cover.Title, stated["title"][from])
		}
		for _, from := range append([]string{lang}, languages...) {
			if home := l.Home[from]; home != nil && home.Title != homeName {
				cover.Title = cmp.Or(cover.Title, home.Title)
			}
		}
		for _, from := range append([]string{lang}, languages...) {
			if pages := l.Lessons[from]; len(pages) > 0 {
				cover.Title = cmp.Or(cover.Title, pages[0].Title)
			}
		}
		cover.Title = cmp.Or(cover.Title, homeName)
		cover.Tagline, cover.About, cover.Maze = stated["tagline"][lang], stated["about"][lang], stated["picture"][lang] == "maze"
		if home := l.Home[lang]; home != nil {
			cover.Tagline = cmp.Or(cover.Tagline, home.Summary)
		}
		l.Covers[lang] = cover
	}
}

// readBookFile returns the text of each key of book.yaml, by language.
func (l *loader) readBookFile() map[string]map[string]string {
	if _, err := l.folder.find(bookFile); errors.Is(err, fs.ErrNotExist) {
		if _, err := l.folder.find("book.yml"); err == nil {
			l.Warnings.add("book.yml", 1, "this file is ignored; name it %s", bookFile)
		}
		return nil
	}
	text, _ := l.readText(l.folder, bookFile, maxPageBytes)
	pairs, fault := markdown.ParseKeys(text)
	if fault != nil {
		l.Faults.add(bookFile, fault.Line, "%s", fault.Message)
	}
	stated := map[string]map[string]string{}
	for pair := range slices.Chunk(pairs, 2) {
		switch key, value := pair[0], pair[1]; {
		case !slices.Contains([]string{"title", "tagline", "about", "picture"}, key.Value):
			l.Warnings.add(bookFile, key.Line, "%q is ignored; the keys are title, tagline, about and picture", key.Value)
		case stated[key.Value] != nil:
			l.Faults.add(bookFile, key.Line, "%s is given twice", key.Value)
		case key.Value == "picture" && value.Value != "maze":
			l.Faults.add(bookFile, key.Line, "the only picture is maze; put an image of your own in index.md")
		default:
			stated[key.Value] = l.readTranslations(key, value)
		}
	}
	return stated
}

// readTranslations reads one text for all languages, or a text under each.
func (l *loader) readTranslations(key, value *yaml.Node) map[string]string {
	texts := map[string]string{}
	read := func(key, value *yaml.Node) string {
		text, fault, warning := markdown.TextOf(key, value)
		if fault != "" {
			l.Faults.add(bookFile, key.Line, "%s", fault)
		}
		if warning != "" {
			l.Warnings.add(bookFile, key.Line, "%s", warning)
		}
		return text
	}
	if value.Kind != yaml.MappingNode {
		text := read(key, value)
		for _, lang := range languages {
			texts[lang] = text
		}
		return texts
	}
	for pair := range slices.Chunk(value.Content, 2) {
		switch lang := pair[0]; {
		case !slices.Contains(languages, lang.Value):
			l.Faults.add(bookFile, lang.Line, "%s has the unknown language %q; the languages are %s", key.Value, lang.Value, strings.Join(languages, " and "))
		case texts[lang.Value] != "":
			l.Faults.add(bookFile, lang.Line, "%s is given twice in %s", key.Value, lang.Value)
		default:
			texts[lang.Value] = read(lang, pair[1])
		}
	}
	return texts
}
