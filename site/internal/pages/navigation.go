package pages

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/mazebook/mazebook/lessons"
)

// navigation is every way out of a page. All its URLs are relative.
type navigation struct {
	Root                   string // leads to the top of the site
	ContentsURL, ManualURL string
	PrintURL, NotebookURL  string
	Translations           []translation
	Rail                   []entry
	Outline                []section
	Previous, Next         *entry
}

// An entry is a page in a list of contents.
type entry struct {
	Name, URL, Title, Summary string
	Number                    string // empty if the page has none
	Depth                     int    // how far down the list, in percent
	Current                   bool
	// Foreign is the language of a lesson that the list's own lacks, and Note says so.
	Foreign, Note string
	// Opens is the part that starts with this page. AfterPart marks the first page past a part's end.
	Opens     *partEntry
	AfterPart bool
}

// A partEntry is a part's heading in a list of contents.
type partEntry struct{ Label, Title, Summary string }

func (l language) part(part *lessons.Part) *partEntry {
	e := &partEntry{Title: part.Title[l.Lang()], Summary: part.Summary[l.Lang()]}
	if part.Number >= 0 {
		e.Label = l.T("frame.part", "number", part.Number)
	}
	return e
}

// courseOf is the book's course in lang, and then the problems.
func (p Page) courseOf(lang string) []*lessons.Page {
	course := p.book.Course(lang)
	if problems := p.problems[lang]; problems != nil {
		course = append(course, problems)
	}
	return course
}

// A translation is where the language switch leads.
type translation struct {
	language
	URL  string
	Twin bool // the same page, rather than that language's contents
}

// A section is a heading in the outline.
type section struct {
	lessons.Heading
	TwinID string // the same heading's id in the other language
}

func (p Page) root() string { return strings.Repeat("../", strings.Count(p.Path, "/")) }

func (p Page) link(path string) string { return p.root() + (&url.URL{Path: path}).EscapedPath() }

func (p Page) navigation() navigation {
	n := navigation{Root: p.root()}
	if docs := p.book.Docs; len(docs) > 0 {
		n.ManualURL = p.link(docs[0].Path)
	}
	lang := p.lang.Lang()
	if p.Path != coverPath && slices.Contains(p.book.Languages, lang) {
		n.ContentsURL = p.link(contentsPath(lang)) + "#page:contents"
		n.PrintURL = p.link(printPath(lang))
		n.NotebookURL = p.link(notebookPath(p.book, lang))
	}

	var twin *lessons.Page
	for _, other := range p.book.Languages {
		if other == lang && p.Path != coverPath {
			continue
		}
		t := translation{language: language(other), URL: p.link(contentsPath(other))}
		if rest, ok := strings.CutPrefix(p.Path, lang+"/"); ok {
			if twin = p.pageAt(other + "/" + rest); twin != nil {
				t.URL, t.Twin = p.link(twin.Path), true
			}
		}
		if p.isNotebook() {
			t.URL, t.Twin = p.link(notebookPath(p.book, other)), true
		}
		if p.Path == printPath(lang) {
			t.URL = p.link(printPath(other))
		}
		n.Translations = append(n.Translations, t)
	}

	siblings := p.courseOf(lang)
	if p.isDoc() {
		siblings = p.book.Docs
	}
	if at := slices.Index(siblings, p.Lesson); at >= 0 {
		n.Rail = p.entries(siblings, lang)
		n.Outline = outline(p.Lesson, twin)
		if at > 0 {
			n.Previous = &n.Rail[at-1]
		}
		if at+1 < len(siblings) {
			n.Next = &n.Rail[at+1]
		}
	}
	return n
}

func (p Page) entries(list []*lessons.Page, lang string) []entry {
	entries := make([]entry, len(list))
	var part *lessons.Part
	for i, page := range list {
		entries[i] = entry{
			Name:    page.Name,
			URL:     p.link(page.Path),
			Title:   page.Title,
			Summary: page.Summary,
			Depth:   100 * i / max(1, len(list)-1),
			Current: page == p.Lesson,
		}
		if page.Part != part && page.Part != nil {
			entries[i].Opens = language(lang).part(page.Part)
		}
		entries[i].AfterPart, part = part != nil && page.Part == nil, page.Part
		if page.Lang != lang {
			entries[i].Foreign, entries[i].Note = page.Lang, language(lang).T("frame.untranslated")
		}
		if page.Number >= 0 {
			entries[i].Number = strconv.Itoa(page.Number)
		}
	}
	return entries
}

// outline pairs headings with the twin's by position, which means something
// only when both have as many.
func outline(page, twin *lessons.Page) []section {
	var sections []section
	for i, heading := range page.Headings {
		if heading.Level > 3 {
			continue
		}
		s := section{Heading: heading}
		if twin != nil && len(twin.Headings) == len(page.Headings) {
			s.TwinID = twin.Headings[i].ID
		}
		sections = append(sections, s)
	}
	return sections
}
