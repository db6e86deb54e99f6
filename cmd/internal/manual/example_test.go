package manual_test

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// An example is a block of code or a code span.
type example struct {
	page, heading string
	line          int
	span          bool
	lang, text    string
	// answer is the json or output fence right after an sh fence.
	answer string
	// file is the last .go, .txt or .json file named before the example.
	file string
}

func examplesOf(t *testing.T, file string) []example {
	source := []byte(strings.ReplaceAll(read(t, file), "\r\n", "\n"))
	isFence := func(n ast.Node, lang string) bool {
		fence, ok := n.(*ast.FencedCodeBlock)
		return ok && string(fence.Language(source)) == lang
	}
	var examples []example
	place := example{page: filepath.Base(file)}
	parser := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser()
	ast.Walk(parser.Parse(text.NewReader(source)), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		e := place
		e.line = 1 + bytes.Count(source[:max(0, n.Pos())], []byte("\n"))
		switch n := n.(type) {
		case *ast.Heading:
			place.heading = string(n.Lines().Value(source))
		case *ast.CodeSpan:
			for part := n.FirstChild(); part != nil; part = part.NextSibling() {
				e.text += string(part.(*ast.Text).Value(source))
			}
			if ext := filepath.Ext(e.text); ext == ".go" || ext == ".txt" || ext == ".json" {
				place.file = e.text
			}
			e.span = true
			examples = append(examples, e)
		case *ast.CodeBlock: // indented, so of no known language
			examples = append(examples, e)
		case *ast.FencedCodeBlock:
			e.lang, e.text = string(n.Language(source)), string(n.Lines().Value(source))
			if (e.lang == "json" || e.lang == "output") && isFence(n.PreviousSibling(), "sh") {
				examples[len(examples)-1].answer = e.text
			} else {
				examples = append(examples, e)
			}
		}
		return ast.WalkContinue, nil
	})
	return examples
}
