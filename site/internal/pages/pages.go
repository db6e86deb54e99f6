// Package pages turns a loaded book into HTML.
//
// [List] names every page of the site and [Page.Render] draws one. The markup
// and the words are in package web; this package works out what they show.
package pages

import (
	"bytes"
	"fmt"
	"html/template"
	"sync"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/site/web"
)

// Policy is each page's Content-Security-Policy. It allows no other host and no
// inline script; CodeMirror needs the inline styles.
const Policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:; style-src 'self' 'unsafe-inline'"

const coverPath = "index.html"

// A Page is one HTML file of the site.
type Page struct {
	// Path is "ko/bfs.html", not URL-escaped.
	Path string
	// Lesson is the Markdown that the page shows: a lesson, a language's home or
	// a page of the manual. The problems page has a made-up one with no File, and
	// the rest have nil.
	Lesson *lessons.Page

	book     *lessons.Book
	lang     language
	problems map[string]*lessons.Page // by language
}

// Options says how to draw a page.
type Options struct {
	// Results holds the stored outputs. A cell that has none shows as not run yet.
	Results lessons.Results
	// Served is true when the playground's API is beside the page.
	Served bool
	// Watch is the version of a watched book. The page reloads when another is served.
	Watch string
	// NoEngine names the message of src/engine that says why cells cannot run, if they cannot.
	NoEngine string
}

// List returns every page: the cover, each language's contents, lessons and
// problems, the notebooks, the manual, then each language's print page.
func List(book *lessons.Book) []Page {
	cover := Page{Path: coverPath, book: book, lang: language(book.Languages[0]), problems: problemsPages(book)}
	list := []Page{cover}
	for _, lang := range book.Languages {
		list = append(list, Page{contentsPath(lang), book.Home[lang], book, language(lang), cover.problems})
		for _, lesson := range cover.lessonsOf(lang) {
			list = append(list, Page{lesson.Path, lesson, book, language(lang), cover.problems})
		}
	}
	for _, lang := range book.Languages {
		list = append(list, Page{Path: notebookPath(book, lang), book: book, lang: language(lang), problems: cover.problems})
	}
	for _, doc := range book.Docs {
		list = append(list, Page{doc.Path, doc, book, "en", cover.problems})
	}
	for _, lang := range book.Languages {
		list = append(list, Page{Path: printPath(lang), book: book, lang: language(lang)})
	}
	return list
}

// Texts returns the text of every page that has one, in the order of [List].
func Texts(book *lessons.Book) []*lessons.Page {
	var texts []*lessons.Page
	for _, page := range List(book) {
		if page.Lesson != nil {
			texts = append(texts, page.Lesson)
		}
	}
	return texts
}

func contentsPath(lang string) string { return lang + "/index.html" }

func notebookName(book *lessons.Book) string { return freeName(book, "notebook") }

func notebookPath(book *lessons.Book, lang string) string {
	return lang + "/" + notebookName(book) + ".html"
}

func (p Page) isNotebook() bool {
	return p.Lesson == nil && p.Path == notebookPath(p.book, p.lang.Lang())
}

var templates = sync.OnceValues(func() (*template.Template, error) {
	return template.ParseFS(web.Files, "templates/*.html")
})

// Render returns the page's HTML, the same bytes for the same book and options.
func (p Page) Render(o Options) ([]byte, error) {
	set, err := templates()
	if err != nil {
		return nil, err
	}
	v, err := p.view(o)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.Path, err)
	}
	if v.Catalog, err = p.catalog(); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	if err := set.ExecuteTemplate(&out, "page", v); err != nil {
		return nil, fmt.Errorf("%s: %w", p.Path, err)
	}
	return out.Bytes(), nil
}
