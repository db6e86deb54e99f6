package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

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
	for _, note := range d.footnotes {
		if note.Index < 0 {
			d.warn(d.lineOf(note), "nothing refers to the footnote [^%s], or it is given twice, so it is not shown", note.Ref)
		}
	}
	for n := range descendants(d.root) {
		switch n := n.(type) {
		case *ast.Text:
			if n.Parent().Kind() != ast.KindCodeSpan {
				d.warnOfEmoji(n)
			}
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
			if lang := strings.ToLower(strings.Trim(string(n.Language(d.source)), "{}")); slices.Contains(diagramFences, lang) {
				d.warn(d.lineOf(n), "a %s diagram is not drawn, and is shown as a listing; save it as an image, or write text for a listing", lang)
			}
		case *extast.TableRow:
			if d.cellsWritten(n) > n.ChildCount() {
				d.warn(d.lineOf(n), `this row has more cells than the table's header, and the rest are not shown; write \| for a bar, also in a code span`)
			}
		}
	}
}

var diagramFences = []string{"mermaid", "plantuml", "puml", "graphviz", "geojson", "topojson", "stl"}

var emojiName = regexp.MustCompile(`^:[a-z][a-z_0-9]+:(?:$|[^\w:])`)

// warnOfEmoji finds names such as :smile:. One may go on into the next node, as a _ ends a text.
func (d *Document) warnOfEmoji(n *ast.Text) {
	for i := n.Segment.Start; i < n.Segment.Stop; i++ {
		if d.source[i] == ':' && (i == 0 || util.IsSpace(d.source[i-1])) && emojiName.Match(d.source[i:min(i+64, len(d.source))]) {
			d.warn(d.lineAt(i), "an emoji's name between colons is shown as text; type the emoji itself")
			return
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
