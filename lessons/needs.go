package lessons

import "slices"

// resolveNeeds finds the lessons that each page's front matter says it builds on.
// Only an earlier one will do, so they can form no cycle.
func (l *loader) resolveNeeds() {
	for _, lang := range l.Languages {
		course := l.Course(lang)
		for i, page := range course {
			if page.Lang != lang {
				continue
			}
			front := l.targets[page.File].doc.Front
			for _, written := range front.Needs {
				_, name := splitName(written)
				at := slices.IndexFunc(course, func(p *Page) bool { return p.Name == written || p.Name == name })
				switch {
				case at < 0:
					l.Warnings.add(page.File, front.NeedsLine, "needs %q is ignored: no lesson has that name", written)
				case at >= i:
					l.Warnings.add(page.File, front.NeedsLine, "needs %q is ignored: that lesson does not come before this one", written)
				case !slices.Contains(page.Needs, course[at].Name):
					page.Needs = append(page.Needs, course[at].Name)
				}
			}
		}
	}
}
