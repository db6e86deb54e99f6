package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// htmlAsTextParser warns of what CommonMark takes for HTML, and leaves it as text.
type htmlAsTextParser struct{ parser.InlineParser }

func (p htmlAsTextParser) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, segment := block.PeekLine()
	if line[0] == '<' && p.InlineParser.Parse(parent, block, pc) != nil {
		d := pc.Get(documentKey).(*Document)
		at := d.lineAt(segment.Start)
		if n := len(d.Warnings); n == 0 || d.Warnings[n-1].Line != at {
			d.warn(at, "raw HTML is shown as text here and vanishes on a git host; put it in a `code span`")
		}
	}
	return nil
}

// closedFenceParser marks the fences that are closed.
type closedFenceParser struct{ parser.BlockParser }

const closedAttribute = "closed"

func (p closedFenceParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	state := p.BlockParser.Continue(node, reader, pc)
	if state&parser.Close != 0 {
		node.SetAttributeString(closedAttribute, true)
	}
	return state
}

var markAndOddSpace = regexp.MustCompile(`^\s*(#{1,6}|[-*+]|\d+\.)[\x{a0}\x{3000}]`)

// warnOfLostText finds valid Markdown that swallows what its author wrote.
func (d *Document) warnOfLostText() {
	used := map[string]bool{}
	for _, link := range d.Links {
		used[link.Dest] = true
	}
	for n := range descendants(d.root) {
		switch n := n.(type) {
		case *ast.LinkReferenceDefinition:
			if !used[string(util.URLEscape(n.Destination, true))] {
				d.warn(d.lineOf(n), `this line defines a link that nothing uses, so it is not shown; to show it write \[%s]:`, n.Label)
			}
		case *ast.Paragraph:
			for _, line := range n.Lines().Sliced(0, n.Lines().Len()) {
				if markAndOddSpace.Match(line.Value(d.source)) {
					d.warn(d.lineAt(line.Start), "this line is plain text, because the space after its mark is a no-break or wide one; type it again")
				}
			}
		case *ast.FencedCodeBlock:
			if _, closed := n.AttributeString(closedAttribute); !closed {
				d.warn(d.lineOf(n), "this fence is never closed")
			}
		case *extast.TableRow:
			if d.cellsWritten(n) > n.ChildCount() {
				d.warn(d.lineOf(n), `this row has more cells than the table's header, and the rest are not shown; write \| for a bar, also in a code span`)
			}
		}
	}
}

var innerBar = regexp.MustCompile(`[^\\]\|+`)

// cellsWritten counts a row's cells in the source, up to the last that has text.
func (d *Document) cellsWritten(row ast.Node) int {
	if row.Pos() < 0 {
		return 0
	}
	line := strings.TrimSpace(string(d.source[row.Pos():d.lineStarts[d.lineOf(row)]]))
	line = strings.TrimRight(strings.TrimPrefix(line, "|"), "| \t")
	cells := 1
	for _, bars := range innerBar.FindAllString(line, -1) {
		cells += strings.Count(bars, "|")
	}
	return cells
}
