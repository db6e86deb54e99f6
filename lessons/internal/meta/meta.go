// Package meta reads the YAML that authors write: a page's front matter, and
// book.yaml. Its messages are for someone who does not know YAML.
package meta

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A Report is told what is wrong at a line.
type Report func(line int, format string, args ...any)

// A Reader returns what it can read, and reports the rest.
type Reader struct{ Fault, Warn Report }

// Front is a page's front matter.
type Front struct {
	Title, Summary, Book, Samples, Topic, Level string
	Needs                                       []string
	NeedsLine                                   int
}

// Front reads front matter, without the lines of dashes around it.
func (r Reader) Front(source string) (f Front) {
	fields := map[string]*string{"title": &f.Title, "summary": &f.Summary, "book": &f.Book, "samples": &f.Samples, "topic": &f.Topic, "level": &f.Level}
	for key, value := range r.entries(source, "title", "summary", "book", "samples", "topic", "level", "needs") {
		if key.Value == "needs" {
			f.Needs, f.NeedsLine = names(value), key.Line
		} else {
			*fields[key.Value] = r.text(key, value)
		}
	}
	return f
}

// names reads "a, b", or a YAML list.
func names(value *yaml.Node) (list []string) {
	for name := range strings.SplitSeq(value.Value, ",") {
		if name = strings.TrimSpace(name); name != "" {
			list = append(list, name)
		}
	}
	for _, item := range value.Content {
		list = append(list, names(item)...)
	}
	return list
}

// Book is book.yaml. Its texts are by language.
type Book struct {
	Title, Tagline, About map[string]string
	Maze                  bool
}

// Book reads book.yaml for a book that may have these languages.
func (r Reader) Book(source string, languages []string) (b Book) {
	fields := map[string]*map[string]string{"title": &b.Title, "tagline": &b.Tagline, "about": &b.About}
	for key, value := range r.entries(source, "title", "tagline", "about", "picture") {
		if key.Value != "picture" {
			*fields[key.Value] = r.translations(key, value, languages)
		} else if b.Maze = value.Value == "maze"; !b.Maze {
			r.Fault(key.Line, "the only picture is maze; put an image of your own in index.md")
		}
	}
	return b
}

// translations reads one text for all languages, or a text under each.
func (r Reader) translations(key, value *yaml.Node, languages []string) map[string]string {
	texts := map[string]string{}
	if value.Kind != yaml.MappingNode {
		text := r.text(key, value)
		for _, lang := range languages {
			texts[lang] = text
		}
		return texts
	}
	for pair := range slices.Chunk(value.Content, 2) {
		switch lang := pair[0]; {
		case !slices.Contains(languages, lang.Value):
			r.Fault(lang.Line, "%s has the unknown language %q; the languages are %s", key.Value, lang.Value, strings.Join(languages, " and "))
		case texts[lang.Value] != "":
			r.Fault(lang.Line, "%s is given twice in %s", key.Value, lang.Value)
		default:
			texts[lang.Value] = r.text(lang, pair[1])
		}
	}
	return texts
}
