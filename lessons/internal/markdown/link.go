package markdown

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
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
		parent.InsertBefore(parent, auto, rawString(string(auto.Label(d.source))))
	}
	for l.node.HasChildren() {
		parent.InsertBefore(parent, l.node, l.node.FirstChild())
	}
	parent.RemoveChild(parent, l.node)
}

// LinkToImage shows an image as a link to it, or as its description if it is inside a link already.
func (d *Document) LinkToImage(l *Link, url string) {
	if strings.TrimSpace(d.plainText(l.node)) == "" {
		l.node.AppendChild(l.node, rawString(cmp.Or(string(l.node.(*ast.Image).Title), d.say(words{"image", "그림"}))))
	}
	if isWithin(l.node, ast.KindLink) {
		d.Unlink(l)
		return
	}
	link := linkTo(url, "")
	link.SetAttributeString("class", "image-link")
	adopt(link, l.node.FirstChild(), nil)
	l.node.Parent().ReplaceChild(l.node.Parent(), l.node, link)
}

// spacedLinkFinder is asked only where the link parser has found no link. It parses nothing.
type spacedLinkFinder struct{}

var spacedDest = regexp.MustCompile(`^\](?:\(((?:[^()\n]|\([^()\n]*\))+?)(?: +"[^"]*")?\)|: +(.+))`)

func (spacedLinkFinder) Trigger() []byte { return []byte("]") }

func (spacedLinkFinder) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, at := block.PeekLine()
	if m := spacedDest.FindSubmatch(line[:min(len(line), 500)]); m != nil {
		if d, dest := documentOf(pc), strings.TrimSpace(string(m[1])+string(m[2])); strings.Contains(dest, " ") {
			d.SpacedLinks = append(d.SpacedLinks, Link{Line: d.lineAt(at.Start), Dest: dest})
		}
	}
	return nil
}
