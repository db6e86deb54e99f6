package lessons

import (
	"cmp"
	"net/url"
	"path"
	"slices"
)

// orderManual puts docs/index.md first, and then the pages in the order in
// which it links to them. The rest keep their order, at the end.
func (l *loader) orderManual() {
	index := l.targets[docsDir+"/"+homeName+".html"]
	if index == nil {
		return
	}
	listed := []*Page{index.Page}
	for _, link := range index.doc.Links {
		if u, err := url.Parse(link.Dest); err == nil && u.Host == "" {
			if target := l.targets[path.Join(docsDir, u.Path)]; target != nil {
				listed = append(listed, target.Page)
			}
		}
	}
	// As a uint, the -1 of an unlisted page comes last.
	slices.SortStableFunc(l.Docs, func(a, b *Page) int {
		return cmp.Compare(uint(slices.Index(listed, a)), uint(slices.Index(listed, b)))
	})
}
