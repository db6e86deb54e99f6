package lessons

import (
	"cmp"
	"slices"
)

// identify sets the book's ID. Readers' work is stored under it, so the rule for
// a book that states none must not change.
func (l *loader) identify() {
	var statedIn string
	for _, d := range l.drafts {
		switch stated := d.doc.Book; {
		case stated == "":
		case d.Page != l.Home[d.Lang]:
			l.Warnings.add(d.File, 1, "front matter: book is ignored here; it belongs in %s/index.md", d.Lang)
		case l.ID == "":
			l.ID, statedIn = stated, d.File
		case l.ID != stated:
			l.Faults.add(d.File, 1, "front matter: book is %q here and %q in %s; both languages are one book", stated, l.ID, statedIn)
		}
	}
	first := l.Languages[0]
	if home := l.Home[first]; home != nil {
		doc := l.drafts[slices.IndexFunc(l.drafts, func(d *draft) bool { return d.Page == home })].doc
		l.ID = cmp.Or(l.ID, doc.Title, doc.LiteralTitle(), home.Name)
	} else {
		// Adding a part must not change it.
		outside := slices.IndexFunc(l.Lessons[first], func(p *Page) bool { return !p.inSubfolder() })
		l.ID = cmp.Or(l.ID, l.Lessons[first][max(outside, 0)].Name)
	}
}
