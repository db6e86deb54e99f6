// Package markdown parses and renders one page of Markdown the way that a
// Korean or English reader expects, and never lets it become raw HTML:
// a few harmless tags are read and written anew, and the rest stay text.
//
// It knows nothing of cells or other pages. Between [Parse] and
// [Document.Render] the caller points the links where they should go, and it
// draws the code blocks itself.
package markdown

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"

	"github.com/mazebook/mazebook/lessons/internal/meta"
)

// A Document is a parsed page. Its lists are in the order of the text.
type Document struct {
	meta.Front
	// Top is the level-1 heading that opens the page, if one does. It is not
	// part of the body.
	Top      *Heading
	Headings []*Heading
	Code     []Code
	Links    []*Link
	Quotes   []*Quote
	Formulas []Formula
	// Anchors has the ids that <a name> and <a id> give.
	Anchors []string
	// SpacedLinks were perhaps meant as links, and are text because of a space in Dest.
	SpacedLinks []Link
	// Lang is the language of the words that Render adds, such as an alert's title.
	Lang string

	Faults, Warnings []Note

	source         []byte
	lineStarts     []int
	root           ast.Node
	spent          budget
	quoteAt        map[ast.Node]*Quote
	alertAt        map[ast.Node]*alert
	anchors        []anchor
	footnotes      []*extast.Footnote
	idPrefix       string       // keeps footnotes apart from those of other texts in a page
	htmlLines      map[int]bool // have had a warning of raw HTML
	lastCommentEnd int
}

// A Note is a message about a line.
type Note struct {
	Line    int
	Message string
}

// Code is a fenced or indented code block.
type Code struct {
	Line    int    // of the opening fence
	Info    string // what follows the opening fence
	Text    string
	Section int      // how many of the body's headings come before it
	Within  []*Quote // the labelled quotes that hold it
	// OnlyShown code is a listing, whatever Info says.
	OnlyShown bool

	inFootnote bool // and so at the page's foot, out of the order of lines
}

// The parsers are listed by hand to leave out the two that read HTML. Among the
// extensions, CJK would join Korean words across a line break and Typographer
// would rewrite << and --.
var dialect = goldmark.New(
	goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(explicitIDParser{underlineParser{parser.NewSetextHeadingParser()}}, 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(shallowParser{parser.NewListParser()}, 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(explicitIDParser{parser.NewATXHeadingParser()}, 600),
			util.Prioritized(closedFenceParser{parser.NewFencedCodeBlockParser()}, 700),
			util.Prioritized(shallowParser{parser.NewBlockquoteParser()}, 800),
			util.Prioritized(blockMathParser{}, 810),
			util.Prioritized(shallowParser{colonAlertParser{}}, 820),
			util.Prioritized(shallowParser{indentedAlertParser{}}, 830),
			util.Prioritized(commentParser{}, 900),
			util.Prioritized(blockTagParser{parser.NewParagraphParser()}, 910),
			util.Prioritized(footnoteParser{extension.NewFootnoteBlockParser()}, 920),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(
			util.Prioritized(markCounter{}, 0),
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(inlineMathParser{}, 110),
			util.Prioritized(taskParser{}, 120),
			util.Prioritized(extension.NewFootnoteParser(), 130),
			util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(spacedLinkFinder{}, 210),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(tagParser{parser.NewRawHTMLParser()}, 400),
			util.Prioritized(hangulFlankParser{parser.NewEmphasisParser()}, 500),
			util.Prioritized(hangulFlankParser{extension.NewStrikethroughParser()}, 500),
		),
		parser.WithParagraphTransformers(util.Prioritized(paragraphCounter{}, 0), util.Prioritized(quoteAlertFinder{}, 10)),
		parser.WithASTTransformers(util.Prioritized(extension.NewFootnoteASTTransformer(), 999)),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)),
	goldmark.WithExtensions(extension.Table, extension.Linkify),
	goldmark.WithRendererOptions(renderer.WithNodeRenderers(
		util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 500),
		util.Prioritized(ownRenderer{}, 500),
	)),
)

// documentKey finds the Document in a parser's context.
var documentKey = parser.NewContextKey()

func documentOf(pc parser.Context) *Document { return pc.Get(documentKey).(*Document) }

// Parse parses text that has been through textfile.Clean.
func Parse(page string) *Document {
	d := &Document{quoteAt: map[ast.Node]*Quote{}, alertAt: map[ast.Node]*alert{}, htmlLines: map[int]bool{}}
	d.source = []byte(d.cutFrontMatter(strings.TrimSuffix(page, "\n") + "\n"))
	d.lastCommentEnd = bytes.LastIndex(d.source, []byte("-->"))
	d.lineStarts = []int{0}
	for i, c := range d.source {
		if c == '\n' {
			d.lineStarts = append(d.lineStarts, i+1)
		}
	}
	pc := parser.NewContext()
	pc.Set(documentKey, d)
	d.parseWithinBudget(pc)
	d.reshape()

	for n := range descendants(d.root) {
		switch n := n.(type) {
		case *ast.Heading:
			d.addHeading(n)
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			d.addCode(n)
		case *ast.Link, *ast.Image, *ast.AutoLink:
			d.addLink(n)
		case *ast.Blockquote:
			d.addQuote(n)
		}
	}
	d.warnOfLostText()
	d.nameHeadings()
	if d.Top != nil {
		detach(d.Top.node)
	}
	return d
}

// reshape makes the changes to the tree that cannot be made while it is parsed.
func (d *Document) reshape() {
	d.buildElements()
	for _, n := range slices.Collect(descendants(d.root)) {
		switch n := n.(type) {
		case *comment:
			detach(n)
		case *ast.Paragraph:
			d.dropIfBlank(n)
		case *task:
			adopt(n, n.NextSibling(), nil)
		case *mathBlock:
			d.replaceMathBlock(n)
		case *ast.FencedCodeBlock:
			if string(n.Language(d.source)) == "math" {
				d.replaceMathBlock(n)
			}
		case *ast.Blockquote:
			if a := d.alertAt[n]; a != nil {
				adopt(a, n.FirstChild(), nil)
				n.Parent().ReplaceChild(n.Parent(), n, a)
			}
		}
	}
}

// IsEmpty reports whether the page has nothing but front matter and its title.
func (d *Document) IsEmpty() bool { return !d.root.HasChildren() }

func (d *Document) addCode(n ast.Node) {
	code := Code{Line: d.lineOf(n), Text: string(n.Lines().Value(d.source)), Section: len(d.Headings), Within: d.quotesAround(n)}
	code.inFootnote = isWithin(n, extast.KindFootnote)
	code.OnlyShown = code.inFootnote
	if fence, ok := n.(*ast.FencedCodeBlock); ok && fence.Info != nil {
		code.Info = string(fence.Info.Value(d.source))
	}
	d.Code = append(d.Code, code)
}

func (d *Document) lineOf(n ast.Node) int {
	for n.Pos() < 0 && n.Parent() != nil {
		n = n.Parent()
	}
	return d.lineAt(n.Pos())
}

func (d *Document) lineAt(offset int) int {
	line, _ := slices.BinarySearch(d.lineStarts, offset+1)
	return min(max(line, 1), len(d.lineStarts)-1)
}

func (d *Document) fault(line int, format string, args ...any) {
	d.Faults = append(d.Faults, Note{line, fmt.Sprintf(format, args...)})
}

func (d *Document) warn(line int, format string, args ...any) {
	d.Warnings = append(d.Warnings, Note{line, fmt.Sprintf(format, args...)})
}
