package markdown

import (
	"regexp"
	"strings"

	"github.com/mazebook/mazebook/lessons/internal/meta"
)

var (
	// Without a key after it, an opening --- is a rule across the page.
	frontMatterStart = regexp.MustCompile(`\A\s*---[ \t]*\n(\s*(#.*\n\s*)*["']?[\pL_-]+["']?[ \t]*:|---)`)
	frontMatter      = regexp.MustCompile(`(?ms)\A(\s*)---[ \t]*(\n.*?)^(?:---|\.\.\.)[ \t]*\n`)
)

// cutFrontMatter reads the front matter and returns the page with empty lines
// in its place, so that line numbers hold.
func (d *Document) cutFrontMatter(page string) string {
	if !frontMatterStart.MatchString(page) {
		return page
	}
	m := frontMatter.FindStringSubmatch(page)
	if m == nil {
		d.fault(1, "the front matter is never closed with ---")
		return page
	}
	blank := func(s string) string { return strings.Repeat("\n", strings.Count(s, "\n")) }
	labelled := func(report meta.Report) meta.Report {
		return func(line int, format string, args ...any) { report(line, "front matter: "+format, args...) }
	}
	d.Front = meta.Reader{Fault: labelled(d.fault), Warn: labelled(d.warn)}.Front(blank(m[1]) + m[2])
	return blank(m[0]) + page[len(m[0]):]
}
