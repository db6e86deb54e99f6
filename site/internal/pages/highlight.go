package pages

import (
	"html/template"
	"strings"
)

// highlight returns source as HTML, one span.line for each line. Code in an
// unknown language stays plain.
func highlight(lang, source string) template.HTML {
	const lineStart = `<span class="line">`
	var out strings.Builder
	atLineStart := true
	for class, token := range tokens(lang, strings.TrimSuffix(source, "\n")+"\n") {
		for part := range strings.Lines(token) {
			if atLineStart {
				out.WriteString(lineStart)
			}
			if text := template.HTMLEscapeString(part); class != "" {
				out.WriteString(`<span class="` + class + `">` + text + "</span>")
			} else {
				out.WriteString(text)
			}
			if atLineStart = strings.HasSuffix(part, "\n"); atLineStart {
				out.WriteString("</span>")
			}
		}
	}
	return template.HTML(out.String())
}
