package pages

import (
	"fmt"
	"html/template"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// highlight returns source as HTML, one span.line for each line. Code in an
// unknown language stays plain.
func highlight(lang, source string) (template.HTML, error) {
	lexer := lexers.Get(lang)
	if lexer == nil {
		lexer = lexers.Fallback
	}
	tokens, err := chroma.Coalesce(lexer).Tokenise(nil, strings.TrimSuffix(source, "\n")+"\n")
	if err != nil {
		return "", fmt.Errorf("highlighting %s: %w", lang, err)
	}
	var out strings.Builder
	for _, line := range chroma.SplitTokensIntoLines(tokens.Tokens()) {
		out.WriteString(`<span class="line">`)
		for _, token := range line {
			text := template.HTMLEscapeString(token.Value)
			if class := tokenClass(token.Type); class != "" && text != "" {
				fmt.Fprintf(&out, `<span class="%s">%s</span>`, class, text)
			} else {
				out.WriteString(text)
			}
		}
		out.WriteString("</span>")
	}
	return template.HTML(out.String()), nil
}

// tokenClass keeps to the few classes that src/editor/codemirror.ts gives too.
func tokenClass(t chroma.TokenType) string {
	switch {
	case t == chroma.KeywordType:
		return "tok-type"
	case t == chroma.KeywordConstant, t.InSubCategory(chroma.LiteralNumber):
		return "tok-number"
	case t.InCategory(chroma.Keyword):
		return "tok-keyword"
	case t.InSubCategory(chroma.LiteralString):
		return "tok-string"
	case t.InCategory(chroma.Comment):
		return "tok-comment"
	}
	return ""
}
