package pages

import (
	"html/template"
	"regexp"
	"strings"
)

var (
	tables = strings.NewReplacer(
		"<table>", `<div class="table-scroll" tabindex="0"><table>`,
		"</table>", "</table></div>",
		"<th></th>", "<td></td>", // a screen reader would announce a header with no name
	)
	// About what one line of a phone holds. An entity is one character.
	longCode = regexp.MustCompile(`<code>((?:&#?\w+;|[^<&]){26})`)
)

// fitProse keeps prose within a narrow page: a table scrolls in a box of its
// own, and long code may wrap, which short code never does. The renderer
// writes every tag itself, so each has the one spelling that is matched here.
func fitProse(html string) template.HTML {
	return template.HTML(longCode.ReplaceAllString(tables.Replace(html), `<code class="long">$1`))
}
