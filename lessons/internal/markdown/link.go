package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

// A Link is a link or an image.
type Link struct {
	Line  int
	Dest  string // URL-escaped, as it would stand in the page
	Image bool

	node ast.Node
}

func (d *Document) addLink(n ast.Node) {
	link := &Link{Line: d.lineOf(n), node: n}
	switch n := n.(type) {
	case *ast.Link:
		link.Dest = string(util.URLEscape(n.Destination, true))
	case *ast.Image:
		link.Dest, link.Image = string(util.URLEscape(n.Destination, true)), true
	case *ast.AutoLink:
		link.Dest = string(util.URLEscape(n.URL(d.source), false))
		if n.AutoLinkType == ast.AutoLinkEmail {
			link.Dest = "mailto:" + link.Dest
		}
	}
	d.Links = append(d.Links, link)
}

// PointAt changes where a link goes. A bare address, being its own text, stays.
func (l *Link) PointAt(url string) {
	dest := []byte(strings.ReplaceAll(url, "&", "&amp;")) // the renderer resolves entities
	switch n := l.node.(type) {
	case *ast.Link:
		n.Destination = dest
	case *ast.Image:
		n.Destination = dest
	}
}

// Unlink leaves only the text of a link or the description of an image.
func (d *Document) Unlink(l *Link) {
	parent := l.node.Parent()
	if auto, ok := l.node.(*ast.AutoLink); ok {
		label := ast.NewString(auto.Label(d.source))
		label.SetRaw(true)
		parent.InsertBefore(parent, auto, label)
	}
	for l.node.HasChildren() {
		parent.InsertBefore(parent, l.node, l.node.FirstChild())
	}
	parent.RemoveChild(parent, l.node)
}
