package markdown

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
)

// buildElements replaces every htmlTag in the page by an element, or else by its text.
func (d *Document) buildElements() {
	for _, n := range slices.Collect(descendants(d.root)) {
		if first := n.FirstChild(); first != nil && first.Type() == ast.TypeBlock {
			d.buildBlocks(n)
		}
	}
	for _, n := range slices.Collect(descendants(d.root)) {
		// A table's cell may hold any element.
		inCell := n.Kind() == extast.KindTableCell
		tags := tagsIn(n, func(t *htmlTag) bool { return !t.block || inCell && !t.isHeading() })
		pair(tags)
		d.wrap(tags)
	}
	for _, n := range slices.Collect(descendants(d.root)) {
		if t, ok := n.(*htmlTag); ok {
			d.warnOfHTML(t.Pos(), "<"+t.name+"> is out of place, or does not open and close within one paragraph, list item or quote")
			n.Parent().ReplaceChild(n.Parent(), n, rawString(t.written))
		}
	}
}

func (t *htmlTag) isHeading() bool { return t.name[0] == 'h' && t.name != "hr" }

func tagsIn(parent ast.Node, wanted func(*htmlTag) bool) (tags []*htmlTag) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		if t, ok := n.(*htmlTag); ok && wanted(t) {
			tags = append(tags, t)
		}
	}
	return tags
}

// pair matches start and end tags so that they nest.
func pair(tags []*htmlTag) {
	var open []*htmlTag
	for _, t := range tags {
		switch {
		case t.void: // </br> is a common slip, which browsers take for <br>
			t.paired = !t.isEnd || t.name == "br"
		case !t.isEnd:
			t.paired = t.values["href"] == "" && t.anchor() != "" // an anchor needs no end
			if len(open) > 0 {
				t.parent = open[len(open)-1]
			}
			if len(open) < maxNesting && !strings.HasSuffix(t.written, "/>") {
				open = append(open, t)
			}
		default:
			for i, start := range slices.Backward(open) {
				if start.name == t.name {
					start.end, start.paired, t.paired, open = t, true, true, open[:i]
					break
				}
			}
		}
	}
	for _, t := range tags {
		if t.end != nil && t.within != "" && (t.parent == nil || !t.parent.paired || !slices.Contains(strings.Fields(t.within), t.parent.name)) {
			t.paired, t.end.paired = false, false
		}
	}
}

func (t *htmlTag) anchor() string { return cmp.Or(t.values["id"], t.values["name"]) }

// buildBlocks pairs the block tags in a container's paragraphs, and cuts the paragraphs at them.
func (d *Document) buildBlocks(container ast.Node) {
	var tags []*htmlTag
	for n := container.FirstChild(); n != nil; n = n.NextSibling() {
		if isText(n) {
			tags = append(tags, tagsIn(n, func(t *htmlTag) bool { return t.block })...)
		}
	}
	pair(tags)
	// From the end, so that each node moves once.
	for _, t := range slices.Backward(tags) {
		if !t.paired {
			continue
		}
		before, after := t.Parent(), ast.NewParagraph()
		adopt(after, t.NextSibling(), nil)
		container.InsertAfter(container, before, after)
		container.InsertAfter(container, before, t)
		d.dropIfBlank(after)
		d.dropIfBlank(before)
	}
	d.wrap(tags)
}

func isText(n ast.Node) bool { return n.Kind() == ast.KindParagraph || n.Kind() == ast.KindTextBlock }

// dropIfBlank removes a paragraph that has only spaces and comments.
func (d *Document) dropIfBlank(paragraph ast.Node) {
	for n := paragraph.FirstChild(); n != nil; n = n.NextSibling() {
		t, isText := n.(*ast.Text)
		e, isElement := n.(*element)
		if !(isText && len(bytes.TrimSpace(t.Value(d.source))) == 0 || isElement && e.open == "" && !e.HasChildren()) {
			return
		}
	}
	detach(paragraph)
}

// wrap makes an element of each pair among tags, which are siblings.
func (d *Document) wrap(tags []*htmlTag) {
	for _, t := range slices.Backward(tags) {
		if !t.paired || t.isEnd && !t.void {
			continue
		}
		content := &element{}
		if t.end != nil {
			adopt(content, t.NextSibling(), t.end)
			detach(t.end)
		}
		n := d.nodeFor(t, content)
		n.SetPos(t.Pos())
		t.Parent().ReplaceChild(t.Parent(), t, n)
	}
}

// nodeFor gives e the tags that t stands for, or moves its content into Markdown's own node.
func (d *Document) nodeFor(t *htmlTag, e *element) ast.Node {
	// These hold text, not paragraphs. So does a cell or an item that has just one.
	if t.name == "summary" || t.isHeading() || t.within != "" && e.ChildCount() == 1 {
		for _, n := range slices.Collect(children(e)) {
			if isText(n) {
				inline := &element{}
				adopt(inline, n.FirstChild(), nil)
				e.ReplaceChild(e, n, inline)
			}
		}
	}
	align := strings.ToLower(t.values["align"])
	switch _, open := t.values["open"]; {
	case t.name == "img":
		return imageFor(t)
	case t.name == "a":
		return d.linkFor(t, e)
	case t.isHeading() && !slices.ContainsFunc(slices.Collect(descendants(e)), func(n ast.Node) bool { return n.Type() == ast.TypeBlock }):
		heading := ast.NewHeading(int(t.name[1] - '0'))
		heading.AppendChild(heading, e)
		return heading
	case t.void:
		e.open = "<" + t.name + ">"
	case t.name == "details" && open:
		e.open, e.close = `<details class="fold" open>`, "</details>"
	case t.name == "details":
		e.open, e.close = `<details class="fold">`, "</details>"
	case t.name == "table" || t.within != "":
		e.open, e.close = "<"+t.name+cellAttributes(t)+">", "</"+t.name+">"
	case t.name == "center" || align == "center":
		e.open, e.close = `<div class="align-center">`, "</div>"
	case align == "right":
		e.open, e.close = `<div class="align-right">`, "</div>"
	case t.name == "p" || t.isHeading():
		e.open, e.close = "<div>", "</div>"
	default:
		e.open, e.close = "<"+t.name+">", "</"+t.name+">"
	}
	return e
}

func cellAttributes(t *htmlTag) (written string) {
	for _, key := range []string{"colspan", "rowspan"} {
		if span, err := strconv.ParseUint(t.values[key], 10, 8); err == nil {
			written += fmt.Sprintf(` %s="%d"`, key, span)
		}
	}
	if align := strings.ToLower(t.values["align"]); t.name != "table" && (align == "center" || align == "right") {
		written += ` style="text-align:` + align + `"`
	}
	return written
}

func linkTo(address, title string) *ast.Link {
	link := ast.NewLink()
	link.Destination = []byte(strings.ReplaceAll(address, "&", "&amp;")) // as Markdown would have it
	if title != "" {
		link.Title = []byte(html.EscapeString(title))
	}
	return link
}

func imageFor(t *htmlTag) ast.Node {
	image := ast.NewImage(linkTo(t.values["src"], t.values["title"]))
	image.AppendChild(image, rawString(t.values["alt"]))
	for _, side := range []string{"width", "height"} {
		if length := strings.TrimSuffix(t.values[side], "px"); imageLength.MatchString(length) {
			image.SetAttributeString(side, length)
		}
	}
	return image
}

func (d *Document) linkFor(t *htmlTag, e *element) ast.Node {
	if href, ok := t.values["href"]; ok {
		link := linkTo(href, t.values["title"])
		adopt(link, e.FirstChild(), nil)
		e.AppendChild(e, link)
	}
	if id := t.anchor(); id != "" {
		e.open = `<a id="` + html.EscapeString(id) + `"></a>`
		d.anchors = append(d.anchors, anchor{id, e})
	}
	return e
}

// An anchor is an <a name> or an <a id>.
type anchor struct {
	id   string
	node *element
}
