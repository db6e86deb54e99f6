package live

import (
	"context"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/site/internal/pages"
)

// Pages returns the book's pages. A page's cells run when it is first made.
func Pages(book *lessons.Book, run lessons.RunFunc) Files {
	verifier := lessons.NewVerifier(run)
	files := Files{}
	for _, page := range pages.List(book) {
		files[page.Path] = func(ctx context.Context) ([]byte, error) {
			results, err := verify(ctx, verifier, book, page.Lesson)
			if err != nil {
				return nil, err
			}
			return page.Render(pages.Options{Results: results, Served: true})
		}
	}
	return files
}

// verify returns the results of source's cells, or all of its faults. A page
// that no Markdown file stands behind has a nil source.
func verify(ctx context.Context, verifier *lessons.Verifier, book *lessons.Book, source *lessons.Page) (lessons.Results, error) {
	if source == nil {
		return nil, nil
	}
	results, found, err := verifier.Page(ctx, source)
	if err != nil {
		return nil, err
	}
	var faults lessons.Faults
	for _, fault := range book.Faults {
		if fault.File == source.File {
			faults = append(faults, fault)
		}
	}
	return results, append(faults, found...).Err()
}
