package markdown

import (
	"fmt"
	"hash/crc32"
	"html"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
)

// A Quote is a block quote that opens with a label in bold, as "> **Hint.** Text" does.
type Quote struct {
	Line    int
	Section int    // as in Code
	Label   string // plain text
	// Code holds the code blocks inside the quote, once it is lifted.
	Code []Code

	node, label ast.Node
}

// A Choice is an item of a task list: "- [ ] text" or "- [x] text".
type Choice struct {
	Line    int
	Checked bool
	// LastCode is the text of the item's last code span, if it has one.
	LastCode string

	text ast.Node
}

func (d *Document) addQuote(n *ast.Blockquote) {
	paragraph, ok := n.FirstChild().(*ast.Paragraph)
	if !ok || isWithin(n, extast.KindFootnote) {
		return
	}
	if label, ok := paragraph.FirstChild().(*ast.Emphasis); ok && label.Level == 2 {
		q := &Quote{Line: d.lineOf(n), Section: len(d.Headings), Label: d.plainText(label), node: n, label: label}
		d.Quotes, d.quoteAt[n] = append(d.Quotes, q), q
	}
}

func (d *Document) quotesAround(n ast.Node) (quotes []*Quote) {
	for ; n != nil; n = n.Parent() {
		if q := d.quoteAt[n]; q != nil {
			quotes = append(quotes, q)
		}
	}
	return quotes
}

func (d *Document) plainText(n ast.Node) string {
	return html.UnescapeString(tag.ReplaceAllString(d.renderFrom(n.FirstChild())[0], ""))
}

// Lift takes q and its code out of the body, and drops its label. It reports
// false for a quote that left the body inside another.
func (d *Document) Lift(q *Quote) bool {
	top := q.node
	for top.Parent() != nil {
		top = top.Parent()
	}
	if top != d.root {
		return false
	}
	first, _ := slices.BinarySearchFunc(d.Code, q.Line, func(c Code, line int) int {
		if c.inFootnote {
			return 1
		}
		return c.Line - line
	})
	end := first
	for end < len(d.Code) && slices.Contains(d.Code[end].Within, q) {
		end++
	}
	q.Code = slices.Clone(d.Code[first:end])
	d.Code = slices.Delete(d.Code, first, end)
	detach(q.node)
	paragraph := q.label.Parent()
	if detach(q.label); !paragraph.HasChildren() {
		detach(paragraph)
	}
	return true
}

// CutChoices removes and returns the task list that ends a lifted quote. Each
// item must be one paragraph with a box, or the list stays as it is.
func (d *Document) CutChoices(q *Quote) []Choice {
	list, ok := q.node.LastChild().(*ast.List)
	if !ok {
		return nil
	}
	var choices []Choice
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		text := item.FirstChild()
		if item.ChildCount() != 1 || text.Kind() != ast.KindTextBlock && text.Kind() != ast.KindParagraph {
			return nil
		}
		box, ok := text.FirstChild().(*task)
		if !ok {
			return nil
		}
		choice := Choice{Line: d.lineOf(text), Checked: box.checked, text: box}
		for n := range descendants(text) {
			if n.Kind() == ast.KindCodeSpan {
				choice.LastCode = d.plainText(n)
			}
		}
		choices = append(choices, choice)
	}
	detach(list)
	return choices
}

// RenderQuote is like Render for the inside of a lifted quote, cut at q.Code.
func (d *Document) RenderQuote(q *Quote) []string {
	pieces := d.renderFrom(q.node.FirstChild())
	if rest, ok := strings.CutPrefix(pieces[0], "<p>"); ok {
		pieces[0] = "<p>" + strings.TrimLeft(rest, " \n") // the space that followed the label
	}
	return pieces
}

// RenderChoice returns a choice's inline HTML, without its box.
func (d *Document) RenderChoice(c Choice) string {
	return d.renderFrom(c.text.FirstChild())[0]
}

// FlattenHeadings turns the body's headings into paragraphs of class "part",
// for a text that is shown inside pages that have their own outline and ids.
func (d *Document) FlattenHeadings() {
	for _, h := range d.Headings {
		paragraph := ast.NewParagraph()
		paragraph.SetAttributeString("class", "part")
		for h.node.HasChildren() {
			paragraph.AppendChild(paragraph, h.node.FirstChild())
		}
		h.node.Parent().ReplaceChild(h.node.Parent(), h.node, paragraph)
	}
	for _, a := range d.anchors {
		a.node.open = ""
	}
	d.Headings, d.Anchors = nil, nil
	d.idPrefix = fmt.Sprintf("%08x:", crc32.ChecksumIEEE(d.source))
}
