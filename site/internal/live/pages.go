package live

import (
	"context"
	"maps"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/site/internal/pages"
)

// Pages returns the book's pages. A page's cells run when it is first made.
func Pages(book *lessons.Book, verifier *lessons.Verifier, version string) Files {
	files := Files{}
	for _, page := range pages.List(book) {
		files[page.Path] = func(ctx context.Context) ([]byte, error) {
			results := lessons.Results{}
			for _, source := range page.Sources() {
				found, err := verify(ctx, verifier, book, source)
				if err != nil {
					return nil, err
				}
				maps.Copy(results, found)
			}
			return page.Render(pages.Options{Results: results, Served: true, Watch: version})
		}
	}
	return files
}

// verify returns the results of source's cells, or all of its faults.
func verify(ctx context.Context, verifier *lessons.Verifier, book *lessons.Book, source *lessons.Page) (lessons.Results, error) {
	results, found, err := verifier.Pages(ctx, source)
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
