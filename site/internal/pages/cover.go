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
	Map     *courseMap   // nil unless some lesson needs another
	Maze    *mazePicture // nil unless the book asks for it
}

func (p Page) edition(lang string) *edition {
	course := p.courseOf(lang)
	e := &edition{language: language(lang), Book: p.book.Covers[lang], Lessons: p.entries(course, lang)}
	e.Map = drawMap(e.language, course, e.Lessons)
	if e.Book.Maze {
		e.Maze = new(drawMaze(e.language, coverMaze))
	}
	return e
}

func (p Page) cover() *cover {
	c := &cover{Maze: p.edition(p.lang.Lang()).Maze}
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
