package markdown

import (
	"fmt"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// footnoteParser remembers each footnote, since goldmark drops the unused ones in silence.
type footnoteParser struct{ parser.BlockParser }

func (p footnoteParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if isWithin(parent, extast.KindFootnote) {
		return nil, parser.NoChildren
	}
	_, at := reader.Position()
	node, state := p.BlockParser.Open(parent, reader, pc)
	if note, ok := node.(*extast.Footnote); ok {
		d := documentOf(pc)
		if d.footnotes = append(d.footnotes, note); len(d.footnotes) > maxFootnotes {
			panic(refusal{d.lineAt(at.Start), "the page has too many footnotes: split it"})
		}
	}
	return node, state
}

func (d *Document) footnoteTags(n ast.Node) (open, close string) {
	note := func(index int) string { return fmt.Sprintf("fn:%s%d", d.idPrefix, index) }
	mark := func(index, repeat int) string { return fmt.Sprintf("%s:%d", note(index), repeat+1) }
	switch n := n.(type) {
	case *extast.FootnoteLink:
		return fmt.Sprintf(`<sup class="footnote-mark"><a id="%s" href="#%s" role="doc-noteref">%d</a></sup>`, mark(n.Index, n.RefIndex), note(n.Index), n.Index), ""
	case *extast.FootnoteBacklink:
		return fmt.Sprintf(` <a href="#%s" role="doc-backlink" aria-label="%s">↑</a>`, mark(n.Index, n.RefIndex), d.say(words{"Back to the text", "본문으로 돌아가기"})), ""
	case *extast.Footnote:
		return `<li id="` + note(n.Index) + `">`, "</li>\n"
	}
	return `<ol class="footnotes" aria-label="` + d.say(words{"Footnotes", "각주"}) + "\">\n", "</ol>\n"
}
