package folder

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// Pages returns the sorted paths of the pages in dir, and warns of
// what looks like a page there and is not read as one.
func (f *Folder) Pages(dir string) []string {
	for _, sub := range f.list(dir) {
		f.warnOfPagesIn(sub, dir+"/")
	}
	return f.pagesIn(dir)
}

func (f *Folder) pagesIn(dir string) (pages []string) {
	for _, file := range f.list(dir) {
		switch {
		case isMarkdown(file):
			pages = append(pages, file)
		// Beside a Markdown page of its name, a notebook is a file for that page to link to.
		case IsJupyter(file) && dir != "docs" && !f.Has(strings.TrimSuffix(file, path.Ext(file))+".md"):
			pages = append(pages, file)
		case misnamedPage.MatchString(file):
			f.warn(file, 1, "this file is ignored: a page's name ends in .md")
		}
	}
	return pages
}

// Lessons is like Pages for a language's folder, and goes on with the pages
// of its parts. Beside numbered lessons, a subfolder with no number anywhere
// and no index.md is taken for the author's own notes.
func (f *Folder) Lessons(lang string) []string {
	pages := f.pagesIn(lang)
	usesNumbers := slices.ContainsFunc(pages, numberedPath.MatchString)
	for _, dir := range f.subfolders(lang) {
		below := f.pagesBelow(dir)
		if !usesNumbers || slices.ContainsFunc(below, numberedPath.MatchString) || f.Has(dir+"/index.md") {
			pages = append(pages, below...)
		} else if slices.ContainsFunc(below, func(file string) bool { return !strings.EqualFold(path.Base(file), "README.md") }) {
			f.warn(dir, 1, "this folder is left out: to make it a part, start its name with a number; to silence this, with _")
		}
	}
	return pages
}

var numberedPath = regexp.MustCompile(`/\d`)

func (f *Folder) pagesBelow(dir string) []string {
	pages := f.pagesIn(dir)
	for _, sub := range f.subfolders(dir) {
		pages = append(pages, f.pagesBelow(sub)...)
	}
	return pages
}

func (f *Folder) subfolders(dir string) []string {
	names, _ := f.readDir(dir) // pagesIn reports the error
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		base := path.Base(name)
		return !f.entries[name].mode.IsDir() || strings.HasPrefix(base, "_") || base == "node_modules" || isMarkdown(name)
	})
}

// Notepad adds .txt to a name, and Windows then hides it.
var misnamedPage = regexp.MustCompile(`(?i)\.(md\.txt|markdown)$`)

// WarnOfStrayLessons finds lessons at the top, or under a slip for a language's name.
func (f *Folder) WarnOfStrayLessons() {
	const place = "ko/ or en/"
	f.warnOfPagesIn(".", place)
	for _, dir := range f.list(".") {
		if dir != "ko" && dir != "en" && languageSlip.MatchString(dir) {
			f.warnOfPagesIn(dir, place)
		}
	}
}

var languageSlip = regexp.MustCompile(`(?i)^(kr|ko|kor|korean|한국어|en|eng|english|영어|(ko|en)[-_]..)$`)

// Only a number tells a lesson from a README or an author's notes.
var numberedPage = regexp.MustCompile(`(?i)^\d.*\.(md|ipynb)$`)

func (f *Folder) warnOfPagesIn(dir, place string) {
	files, _ := f.readDir(dir) // it may be a file, or no part of the book
	for _, file := range files {
		if numberedPage.MatchString(path.Base(file)) {
			f.warn(file, 1, "this file is ignored: move it into %s", place)
		}
	}
}

// Page returns the text of a page's file, and whether it could be read.
func (f *Folder) Page(name string) (text string, ok bool) {
	if IsJupyter(name) { // which holds its pictures too
		return f.text(name, maxFileBytes)
	}
	return f.text(name, MaxPageBytes)
}

// IsJupyter reports whether file is named as a Jupyter notebook.
func IsJupyter(file string) bool { return strings.EqualFold(path.Ext(file), ".ipynb") }

func isMarkdown(file string) bool { return strings.EqualFold(path.Ext(file), ".md") }
