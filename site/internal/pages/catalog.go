package pages

import (
	"encoding/json"
	"path"
	"slices"
	"strings"
)

// A catalog tells the scripts what a reader's work can belong to: Catalog in
// src/work/catalog.ts. It covers both languages, which share their work.
type catalog struct {
	Book     string                  `json:"book"`
	Page     string                  `json:"page"` // empty where no work is done
	Notebook string                  `json:"notebook"`
	Pages    map[string]*catalogPage `json:"pages"`
}

type catalogPage struct {
	Languages []string `json:"languages"`
	Cells     []string `json:"cells"`
	Exercises []string `json:"exercises"`
}

// workName is what work on the page is stored under, or "" outside the languages' folders.
func (p Page) workName() string {
	if path.Dir(p.Path) != p.lang.Lang() {
		return ""
	}
	return strings.TrimSuffix(path.Base(p.Path), ".html")
}

func (p Page) catalog() (string, error) {
	c := catalog{p.book.ID, p.workName(), notebookName(p.book), map[string]*catalogPage{}}
	for _, page := range List(p.book) {
		name := page.workName()
		if name == "" {
			continue
		}
		if c.Pages[name] == nil {
			c.Pages[name] = &catalogPage{Cells: []string{}, Exercises: []string{}}
		}
		c.Pages[name].add(page)
	}
	data, err := json.Marshal(c)
	return string(data), err
}

func (c *catalogPage) add(page Page) {
	c.Languages = append(c.Languages, page.lang.Lang())
	if page.Lesson == nil {
		return
	}
	for _, cell := range page.Lesson.Cells {
		if slices.Contains(c.Cells, cell.ID) {
			continue
		}
		c.Cells = append(c.Cells, cell.ID)
		if cell.Exercise != nil {
			c.Exercises = append(c.Exercises, cell.ID)
		}
	}
}
