package markdown

import (
	"bufio"
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

// Render returns the body's HTML, cut at the code blocks: d.Code[i] belongs
// between pieces i and i+1.
func (d *Document) Render() []string {
	for _, h := range d.allHeadings() {
		h.HTML = d.innerHTML(h.node)
	}
	for i, h := range d.Headings {
		h.node.SetAttributeString("id", h.ID)
		h.node.SetAttributeString("data-heading", strconv.Itoa(i+1))
	}
	return d.renderFrom(d.root.FirstChild())
}

func (d *Document) innerHTML(h *ast.Heading) string { return d.renderFrom(h.FirstChild())[0] }

// renderFrom renders n and the siblings after it.
func (d *Document) renderFrom(n ast.Node) []string {
	w := &pieceWriter{doc: d}
	w.Writer = bufio.NewWriter(&w.piece)
	for ; n != nil; n = n.NextSibling() {
		dialect.Renderer().Render(w, d.source, n) // writing to memory cannot fail
	}
	w.cut()
	return w.pieces
}

// A pieceWriter is a util.BufWriter, so goldmark hands it on unwrapped.
type pieceWriter struct {
	*bufio.Writer
	doc    *Document
	piece  strings.Builder
	pieces []string
}

func (w *pieceWriter) cut() {
	w.Flush()
	w.pieces = append(w.pieces, w.piece.String())
	w.piece.Reset()
}

// ownRenderer starts a new piece in place of each code block, and draws the nodes that goldmark does not.
type ownRenderer struct{}

func (ownRenderer) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	cut := func(w util.BufWriter, _ []byte, _ ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			w.(*pieceWriter).cut()
		}
		return ast.WalkContinue, nil
	}
	r.Register(ast.KindFencedCodeBlock, cut)
	r.Register(ast.KindCodeBlock, cut)

	enclose := func(w util.BufWriter, _ []byte, n ast.Node, entering bool) (ast.WalkStatus, error) {
		if open, close := w.(*pieceWriter).doc.tags(n); entering {
			w.WriteString(open)
		} else {
			w.WriteString(close)
		}
		return ast.WalkContinue, nil
	}
	for _, kind := range []ast.NodeKind{kindElement, kindAlert, kindTask,
		extast.KindFootnoteLink, extast.KindFootnoteBacklink, extast.KindFootnote, extast.KindFootnoteList} {
		r.Register(kind, enclose)
	}
}

func (d *Document) tags(n ast.Node) (open, close string) {
	switch n := n.(type) {
	case *element:
		return n.open, n.close
	case *alert:
		return d.alertTags(n)
	case *task:
		return n.tags()
	}
	return d.footnoteTags(n)
}

type words struct{ en, ko string }

func (d *Document) say(w words) string {
	if d.Lang == "ko" {
		return w.ko
	}
	return w.en
}

// Caption renders a caption, which is text with code spans.
func Caption(text string) string {
	pieces := strings.Split(html.EscapeString(strings.Join(strings.Fields(text), " ")), "`")
	caption := pieces[0]
	for pair := range slices.Chunk(pieces[1:], 2) {
		if len(pair) == 2 {
			caption += "<code>" + pair[0] + "</code>" + pair[1]
		} else {
			caption += "`" + pair[0]
		}
	}
	return caption
}
