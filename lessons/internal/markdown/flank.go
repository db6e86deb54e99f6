package markdown

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// hangulFlankParser lets *, ** and ~~ stand between punctuation and Hangul.
// CommonMark wants a space there, but a Korean particle follows its word with
// none: **큐(queue)**를. It also leaves a lone ~ alone, which is a range: 1~100.
type hangulFlankParser struct{ parser.InlineParser }

func (p hangulFlankParser) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	line, _ := block.PeekLine()
	if line[0] == '~' && !bytes.HasPrefix(line, []byte("~~")) {
		return nil
	}
	node := p.InlineParser.Parse(parent, block, pc)
	if run, ok := node.(*parser.Delimiter); ok && run.Char != '_' {
		after, _ := utf8.DecodeRune(line[run.OriginalLength:])
		if util.IsPunctRune(before) && unicode.Is(unicode.Hangul, after) {
			run.CanClose = true
		}
		// A single star here is more often a product: 가로*(세로+1).
		if run.OriginalLength >= 2 && unicode.Is(unicode.Hangul, before) && util.IsPunctRune(after) {
			run.CanOpen = true
		}
	}
	return node
}
