package pages

import (
	"encoding/json"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/run"
)

// problemsPages returns, for each language of a book that has problems, a page
// with a cell for each. No file stands behind it, so its File is empty.
func problemsPages(book *lessons.Book) map[string]*lessons.Page {
	name := freeName(book, "problems")
	pages := map[string]*lessons.Page{}
	for lang, problems := range book.Problems {
		if len(problems) > 0 {
			pages[lang] = language(lang).problemsPage(name, problems)
		}
	}
	return pages
}

// freeName names a page of the site's own. A lesson keeps its name.
func freeName(book *lessons.Book, name string) string {
	for isLessonName(book, name) {
		name += "-page"
	}
	return name
}

func isLessonName(book *lessons.Book, name string) bool {
	for _, page := range book.Pages() {
		if strings.EqualFold(page.Path, page.Lang+"/"+name+".html") {
			return true
		}
	}
	return false
}

func (l language) problemsPage(name string, problems []*lessons.Problem) *lessons.Page {
	title := l.T("exercise.problems")
	page := &lessons.Page{
		Lang: l.Lang(), Name: name, Path: l.Lang() + "/" + name + ".html", Number: -1,
		Title: title, Summary: l.T("exercise.problemsSummary"),
		Heading: lessons.Heading{Level: 1, ID: "page:problems", Text: title, HTML: html.EscapeString(title)},
	}
	for i, p := range problems {
		h := lessons.Heading{Level: 2, ID: p.ID, Text: p.Title, HTML: html.EscapeString(p.Title)}
		cell := &lessons.Cell{
			ID: "problem-" + p.ID, Source: "/* " + l.T("exercise.paste") + " */\n",
			Inputs: p.Samples, Shape: p.Shape, Call: p.Rules.Call(), Expect: run.OK, Exercise: &lessons.Exercise{Problem: p},
		}
		heading := fmt.Sprintf("<h2 id=\"%s\" data-heading=\"%d\">%s</h2>\n", html.EscapeString(h.ID), i+1, h.HTML)
		page.Headings, page.Cells = append(page.Headings, h), append(page.Cells, cell)
		page.Blocks = append(page.Blocks, lessons.Block{HTML: heading}, lessons.Block{Cell: cell})
	}
	return page
}

// A problemEntry is one problem of the "problems" template.
type problemEntry struct {
	*lessons.Problem
	Exercise *exerciseView
	Facts    []string
	// Picture is a counterexample's JSON, for the scripts to draw in place of Glimpse, the start of a sample.
	Picture, Glimpse string
}

// listProblems takes the exercises out of a view that has the problems page's text.
func (v *view) listProblems() error {
	v.Rail = nil
	for _, b := range v.Blocks {
		if b.Exercise == nil {
			continue
		}
		// The starter is only a comment, so a change to it is no news to a reader who has work here.
		b.Exercise.Cell.Fingerprint = ""
		p := b.Exercise.Problem
		picture, err := json.Marshal(judge.Picture(p.Shape, p.Samples[0].Text))
		if err != nil {
			return err
		}
		e := problemEntry{Problem: p, Exercise: b.Exercise, Picture: string(picture)}
		for i, line := range strings.SplitN(p.Samples[0].Text, "\n", 6) {
			if i < 5 && line != "" {
				e.Glimpse += fmt.Sprintf("%.12s\n", line)
			}
		}
		if p.Topic != "" {
			e.Facts = append(e.Facts, p.Topic)
		}
		if p.Level > 0 {
			e.Facts = append(e.Facts, v.T(fmt.Sprint("exercise.level", p.Level)))
		}
		v.Problems = append(v.Problems, e)
	}
	slices.SortStableFunc(v.Problems, func(a, b problemEntry) int { return a.Level - b.Level })
	return nil
}

func (p Page) isProblems() bool { return p.Lesson != nil && p.Lesson == p.problems[p.lang.Lang()] }

// lessonsOf returns a language's pages in reading order: its lessons, then its problems.
func (p Page) lessonsOf(lang string) []*lessons.Page {
	list := p.book.Lessons[lang]
	if problems := p.problems[lang]; problems != nil {
		list = append(list[:len(list):len(list)], problems)
	}
	return list
}

// pageAt is like Book.Page, and knows the problems pages too.
func (p Page) pageAt(path string) *lessons.Page {
	for _, page := range p.problems {
		if page.Path == path {
			return page
		}
	}
	return p.book.Page(path)
}
