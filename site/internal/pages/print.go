package pages

import (
	"html"
	"html/template"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/mazebook/mazebook/lessons"
)

// printPath has a folder of its own, so that no lesson's name can take it.
func printPath(lang string) string { return "print/" + lang + ".html" }

// A wholeBook is every page of one language, for the "whole-book" template.
type wholeBook struct {
	Front    template.HTML // the home page's text
	Contents []entry
	Chapters []template.HTML
}

// chapters returns the pages that the print page is made of, and nil for any other.
func (p Page) chapters() []Page {
	if p.Path != printPath(p.lang.Lang()) {
		return nil
	}
	return slices.DeleteFunc(List(p.book), func(page Page) bool {
		return page.lang != p.lang || page.workName() == "" || page.isProblems() || page.isNotebook()
	})
}

// Sources returns the Markdown whose results the page shows.
func (p Page) Sources() []*lessons.Page {
	var sources []*lessons.Page
	for _, page := range append(p.chapters(), p) {
		if page.Lesson != nil && !page.isProblems() {
			sources = append(sources, page.Lesson)
		}
	}
	return sources
}

// wholeBook draws each chapter as its own page does, then makes it fit beside the others.
func (p Page) wholeBook(o Options) (*wholeBook, error) {
	set, err := templates()
	if err != nil {
		return nil, err
	}
	pages := p.chapters()
	prefixes := map[string]string{}
	for _, page := range pages {
		prefixes[page.Path] = strings.ReplaceAll(url.QueryEscape(page.workName()), "%", "~") + "/"
	}
	whole := &wholeBook{}
	var part *lessons.Part
	for _, page := range pages {
		v, err := page.view(o)
		if err != nil {
			return nil, err
		}
		if v.Contents == nil {
			v.OpensPart, part = page.Lesson.Part != part, page.Lesson.Part
		}
		var out strings.Builder
		if err := set.ExecuteTemplate(&out, "chapter", v); err != nil {
			return nil, err
		}
		markup := template.HTML(binder{page.Path, prefixes}.bind(out.String()))
		if v.Contents != nil {
			whole.Front = markup
		} else {
			whole.Chapters = append(whole.Chapters, markup)
		}
	}
	chapters := p.courseOf(p.lang.Lang()) // with no problems, which a print page does not know
	whole.Contents = p.entries(chapters, p.lang.Lang())
	for i, chapter := range chapters {
		if prefix, inside := prefixes[chapter.Path]; inside {
			whole.Contents[i].URL = "#" + prefix + chapterID
		}
	}
	return whole, nil
}

// chapterID is the id that the "chapter" template gives its element.
const chapterID = "page:text"

// A binder rewrites one page's markup for the print page: its ids get the page's
// prefix, links between chapters stay inside, and scripts find nothing to attach to.
type binder struct {
	from     string            // the page's path
	prefixes map[string]string // by the path of each chapter
}

// The markup is our own: text has no bare < or ", and every value is in quotes.
var (
	startTag  = regexp.MustCompile(`<[a-z][^<>]*>`)
	details   = regexp.MustCompile(`(<details[^>]*?)(?: open)?>`)
	attribute = regexp.MustCompile(` ([\w-]+)="([^"]*)"`)
)

func (b binder) bind(markup string) string {
	markup = details.ReplaceAllString(markup, "$1 open>")
	return startTag.ReplaceAllStringFunc(markup, func(tag string) string {
		return attribute.ReplaceAllStringFunc(tag, b.rewrite)
	})
}

func (b binder) rewrite(attr string) string {
	match := attribute.FindStringSubmatch(attr)
	name, value := match[1], match[2]
	switch prefix := b.prefixes[b.from]; name {
	case "data-cell", "data-spec", "data-race", "data-exercise", "data-checks", "data-predict", "data-heading":
		return ""
	case "id", "for", "name", "aria-labelledby", "aria-describedby", "aria-controls":
		value = prefix + strings.Join(strings.Fields(value), " "+prefix)
	case "href", "src":
		value = html.EscapeString(b.link(html.UnescapeString(value)))
	}
	return " " + name + `="` + value + `"`
}

func (b binder) link(target string) string {
	u, err := url.Parse(target)
	if err != nil || u.Scheme != "" || u.Host != "" {
		return target
	}
	to := b.from
	if u.Path != "" {
		to = path.Join(path.Dir(b.from), u.Path)
	}
	prefix, inside := b.prefixes[to]
	switch {
	case !inside:
		u.Path, u.RawPath = "../"+to, ""
	case u.Fragment == "":
		u = &url.URL{Fragment: prefix + chapterID}
	default:
		u = &url.URL{Fragment: prefix + u.Fragment}
	}
	return u.String()
}
