package pages

import (
	"slices"

	"github.com/mazebook/mazebook/lessons"
)

// A cover is index.html: a picture, and a way in for each language.
type cover struct {
	Editions []*edition
	Maze     *mazePicture // nil unless the book asks for it
}

// An edition is the book in one language.
type edition struct {
	language
	Book    lessons.Cover
	Repeats bool // an edition before it has the same title
	Lessons []entry
}

func (p Page) edition(lang string) *edition {
	return &edition{language: language(lang), Book: p.book.Covers[lang], Lessons: p.entries(p.courseOf(lang), lang)}
}

func (p Page) cover() *cover {
	c := &cover{}
	if p.book.Covers[p.lang.Lang()].Maze {
		c.Maze = new(drawMaze(p.lang, coverMaze))
	}
	for _, lang := range p.book.Languages {
		e := p.edition(lang)
		e.Repeats = slices.Contains(c.titles(), e.Book.Title)
		c.Editions = append(c.Editions, e)
	}
	return c
}

func (c *cover) titles() (titles []string) {
	for _, e := range c.Editions {
		if !e.Repeats {
			titles = append(titles, e.Book.Title)
		}
	}
	return titles
}
