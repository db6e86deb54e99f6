package markdown

import (
	"bufio"
	"html"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

// Render returns the body's HTML, cut at the code blocks: d.Code[i] belongs
// between pieces i and i+1.
func (d *Document) Render() []string {
	for _, h := range d.allHeadings() {
		h.HTML = d.innerHTML(h.node)
	}
	first := d.root.FirstChild()
	if d.Top != nil {
		first = first.NextSibling()
	}
	return d.renderFrom(first)
}

func (d *Document) innerHTML(h *ast.Heading) string { return d.renderFrom(h.FirstChild())[0] }

// renderFrom renders n and the siblings after it.
func (d *Document) renderFrom(n ast.Node) []string {
	w := &pieceWriter{}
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
	piece  strings.Builder
	pieces []string
}

func (w *pieceWriter) cut() {
	w.Flush()
	w.pieces = append(w.pieces, w.piece.String())
	w.piece.Reset()
}

// codeCutter starts a new piece in place of each code block.
type codeCutter struct{}

func (codeCutter) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	cut := func(w util.BufWriter, _ []byte, _ ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			w.(*pieceWriter).cut()
		}
		return ast.WalkContinue, nil
	}
	r.Register(ast.KindFencedCodeBlock, cut)
	r.Register(ast.KindCodeBlock, cut)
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
