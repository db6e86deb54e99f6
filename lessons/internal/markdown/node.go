package markdown

import (
	"iter"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// An element is markup of our own making around its children.
type element struct {
	ast.BaseInline
	open, close string
}

var kindElement = ast.NewNodeKind("Element")

func (*element) Kind() ast.NodeKind { return kindElement }
func (*element) Dump([]byte, int)   {}

// rawString is text in which a backslash or an & means nothing.
func rawString(s string) ast.Node {
	n := ast.NewString([]byte(s))
	n.SetRaw(true)
	return n
}

// interrupts is the rest of a block parser whose block may follow a paragraph with no empty line.
type interrupts struct{}

func (interrupts) Close(ast.Node, text.Reader, parser.Context) {}
func (interrupts) CanInterruptParagraph() bool                 { return true }
func (interrupts) CanAcceptIndentedLine() bool                 { return false }

// descendants yields n and all below it, in the order of the text.
func descendants(n ast.Node) iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		ast.Walk(n, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
			if entering && !yield(n) {
				return ast.WalkStop, nil
			}
			return ast.WalkContinue, nil
		})
	}
}

func children(parent ast.Node) iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		for n := parent.FirstChild(); n != nil && yield(n); n = n.NextSibling() {
		}
	}
}

func isWithin(n ast.Node, kind ast.NodeKind) bool {
	for n != nil && n.Kind() != kind {
		n = n.Parent()
	}
	return n != nil
}

// adopt moves first and its siblings, up to but without end, into parent.
func adopt(parent, first, end ast.Node) {
	for n := first; n != nil && n != end; {
		next := n.NextSibling()
		parent.AppendChild(parent, n)
		n = next
	}
}

func detach(n ast.Node) {
	if parent := n.Parent(); parent != nil {
		parent.RemoveChild(parent, n)
	}
}
