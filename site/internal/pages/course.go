package pages

import (
	"cmp"
	"math"
	"slices"

	"github.com/mazebook/mazebook/lessons"
)

// courseOf is like lessonsOf, with the other language's page in the place of
// each lesson that lang lacks.
func (p Page) courseOf(lang string) []*lessons.Page {
	course := slices.Clone(p.lessonsOf(lang))
	has := map[string]bool{}
	for _, page := range course {
		has[page.Name] = true
	}
	for _, other := range p.book.Languages {
		for _, page := range p.book.Lessons[other] {
			if !has[page.Name] {
				course = append(course, page)
			}
		}
	}
	// As a uint, the -1 of an unnumbered page comes last, and the problems after those.
	place := func(page *lessons.Page) uint {
		if page == p.problems[lang] {
			return math.MaxUint
		}
		return min(uint(page.Number), math.MaxUint-1)
	}
	slices.SortStableFunc(course, func(a, b *lessons.Page) int { return cmp.Compare(place(a), place(b)) })
	return course
}
