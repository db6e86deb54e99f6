// Package markdown parses and renders one page of Markdown the way that a
// Korean or English reader expects, and never lets it become raw HTML.
//
// It knows nothing of cells or other pages. Between [Parse] and
// [Document.Render] the caller points the links where they should go, and it
// draws the code blocks itself.
package markdown

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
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

	Faults, Warnings []Note

	source     []byte
	lineStarts []int
	root       ast.Node
	spent      budget
	quoteAt    map[ast.Node]*Quote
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
}

// The parsers are listed by hand to leave out the two that read HTML. Among the
// extensions, CJK would join Korean words across a line break and Typographer
// would rewrite << and --.
var dialect = goldmark.New(
	goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(explicitIDParser{parser.NewSetextHeadingParser()}, 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(shallowParser{parser.NewListParser()}, 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(explicitIDParser{parser.NewATXHeadingParser()}, 600),
			util.Prioritized(closedFenceParser{parser.NewFencedCodeBlockParser()}, 700),
			util.Prioritized(shallowParser{parser.NewBlockquoteParser()}, 800),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(
			util.Prioritized(markCounter{}, 0),
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(htmlAsTextParser{parser.NewRawHTMLParser()}, 400),
			util.Prioritized(hangulFlankParser{parser.NewEmphasisParser()}, 500),
			util.Prioritized(hangulFlankParser{extension.NewStrikethroughParser()}, 500),
		),
		parser.WithParagraphTransformers(util.Prioritized(paragraphCounter{}, 0)),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)),
	goldmark.WithExtensions(extension.Table, extension.Linkify),
	goldmark.WithRendererOptions(renderer.WithNodeRenderers(
		util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 500),
		util.Prioritized(codeCutter{}, 500),
	)),
)

// documentKey finds the Document in a parser's context.
var documentKey = parser.NewContextKey()

// Parse parses text that has been through textfile.Clean.
func Parse(page string) *Document {
	d := &Document{quoteAt: map[ast.Node]*Quote{}}
	d.source = []byte(d.cutFrontMatter(strings.TrimSuffix(page, "\n") + "\n"))
	d.lineStarts = []int{0}
	for i, c := range d.source {
		if c == '\n' {
			d.lineStarts = append(d.lineStarts, i+1)
		}
	}
	pc := parser.NewContext()
	pc.Set(documentKey, d)
	d.parseWithinBudget(pc)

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
	return d
}

// IsEmpty reports whether the page has nothing but front matter and its title.
func (d *Document) IsEmpty() bool {
	return !d.root.HasChildren() || d.Top != nil && d.root.ChildCount() == 1
}

func (d *Document) addCode(n ast.Node) {
	code := Code{Line: d.lineOf(n), Text: string(n.Lines().Value(d.source)), Section: len(d.Headings), Within: d.quotesAround(n)}
	if fence, ok := n.(*ast.FencedCodeBlock); ok && fence.Info != nil {
		code.Info = string(fence.Info.Value(d.source))
	}
	d.Code = append(d.Code, code)
}

// descendants yields n and all below it, in the order of the text.
func descendants(n ast.Node) func(yield func(ast.Node) bool) {
	return func(yield func(ast.Node) bool) {
		ast.Walk(n, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
			if entering && !yield(n) {
				return ast.WalkStop, nil
			}
			return ast.WalkContinue, nil
		})
	}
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
