package lessons

import (
	"cmp"
)

// A Cover is what a book says of itself in one language, as plain text.
type Cover struct {
	Title          string // never empty
	Tagline, About string
	// Maze asks for the picture of a searched maze beside the title.
	Maze bool
}

// loadCovers fills in what book.yaml leaves out from the home pages, or else the first lesson.
func (l *loader) loadCovers() {
	stated := l.folder.BookFile(languages)
	l.Covers = map[string]Cover{}
	for _, lang := range languages {
		var cover Cover
		for _, from := range append([]string{lang}, languages...) {
			cover.Title = cmp.Or(cover.Title, stated.Title[from])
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
		cover.Tagline, cover.About, cover.Maze = stated.Tagline[lang], stated.About[lang], stated.Maze
		if home := l.Home[lang]; home != nil {
			cover.Tagline = cmp.Or(cover.Tagline, home.Summary)
		}
		l.Covers[lang] = cover
	}
}
