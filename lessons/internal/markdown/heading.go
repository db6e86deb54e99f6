package markdown

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// A Heading has an ID that is unique in its page.
type Heading struct {
	Line, Level int
	ID          string
	Text        string
	HTML        string // the content, set by Render

	node *ast.Heading
}

// explicitIDParser reads {#id} at the end of a heading. Goldmark's own option
// would also let style and class through, and swallow the braces of struct{}.
type explicitIDParser struct{ parser.BlockParser }

var explicitID = regexp.MustCompile(`[ \t]+\{#([\pL\pN_.:-]+)\}\s*$`)

func (p explicitIDParser) Close(node ast.Node, reader text.Reader, pc parser.Context) {
	p.BlockParser.Close(node, reader, pc)
	last := node.Lines().Len() - 1
	if last < 0 {
		return
	}
	line := node.Lines().At(last)
	if m := explicitID.FindSubmatch(reader.Source()[line.Start:line.Stop]); m != nil {
		node.SetAttributeString("id", string(m[1]))
		node.Lines().Set(last, line.WithStop(line.Stop-len(m[0])))
	}
}

// tag matches what is no part of a heading's text.
var tag = regexp.MustCompile(`<sup class="footnote-mark">.*?</sup>|<[^>]*>`)

func (d *Document) addHeading(n *ast.Heading) {
	plain := html.UnescapeString(tag.ReplaceAllString(d.innerHTML(n), ""))
	h := &Heading{Line: d.lineOf(n), Level: n.Level, Text: strings.Join(strings.Fields(plain), " "), node: n}
	if id, ok := n.AttributeString("id"); ok {
		h.ID = id.(string)
	}
	if n.Level == 1 && n == d.root.FirstChild() {
		d.Top = h
	} else {
		d.Headings = append(d.Headings, h)
	}
}

func (d *Document) allHeadings() []*Heading {
	if d.Top == nil {
		return d.Headings
	}
	return append([]*Heading{d.Top}, d.Headings...)
}

// nameHeadings gives an ID to each heading that has none, numbering repeats.
func (d *Document) nameHeadings() {
	taken := map[string]int{} // the line of each ID
	for _, h := range d.allHeadings() {
		if first := taken[h.ID]; first != 0 {
			d.fault(h.Line, "repeated heading id %q: line %d has it too", h.ID, first)
			h.ID = ""
		} else if h.ID != "" {
			taken[h.ID] = h.Line
		}
	}
	repeats := map[string]int{}
	for _, h := range d.allHeadings() {
		if h.ID != "" {
			continue
		}
		base := Slug(h.Text)
		for h.ID = base; taken[h.ID] != 0; h.ID = fmt.Sprintf("%s-%d", base, repeats[base]) {
			repeats[base]++
		}
		taken[h.ID] = h.Line
	}
	for _, a := range d.anchors {
		if taken[a.id] != 0 {
			a.node.open = "" // an id may stand once in a page
		} else {
			taken[a.id], d.Anchors = 1, append(d.Anchors, a.id)
		}
	}
}

// PromoteHeading makes the first heading Top, whatever its level and place, if
// it is the page's title. The title is then shown once.
func (d *Document) PromoteHeading() {
	if d.Top != nil || len(d.Headings) == 0 {
		return
	}
	around, _ := d.Headings[0].node.Parent().(*element)
	if inSummary := around != nil && around.open == "<summary>"; !inSummary && (d.Title == "" || d.Title == d.Headings[0].Text) {
		d.Top, d.Headings = d.Headings[0], d.Headings[1:]
		d.Top.Level = 1
		detach(d.Top.node)
	}
}

// markup matches a code span, an escape or an autolink, and else what begins a tag or a formula.
var markup = regexp.MustCompile("`+[^`]*`+|\\\\.|<\\w+:[^ <>]*>|[<$]")

// LiteralTitle is the text of the first heading that is not written in HTML, with its tags and
// formulas left as they are typed. It does not change with what the parser learns to show.
func (d *Document) LiteralTitle() string {
	for _, h := range d.allHeadings() {
		if h.node.Lines().Len() == 0 {
			continue
		}
		source := markup.ReplaceAllStringFunc(string(h.node.Lines().Value(d.source)), func(found string) string {
			if len(found) == 1 {
				return `\` + found
			}
			return found
		})
		if top := Parse("# " + strings.Join(strings.Fields(source), " ")).Top; top != nil {
			return top.Text
		}
	}
	return ""
}

// Slug makes an ID as git hosts do, so that one link works there and here.
func Slug(heading string) string {
	return cmp.Or(strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-', r == '_', unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark):
			return unicode.ToLower(r)
		}
		return -1
	}, heading), "heading")
}
