package markdown

import (
	"bytes"
	"cmp"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// No HTML is ever copied from the source. A harmless tag is read into a name
// and attributes, paired with its end tag, and written anew. So a page cannot
// leave an element open, and List<B> stays text.

type tagRule struct {
	block, void bool
	attributes  string // those allowed, between spaces
}

func ruleFor(name string) (rule tagRule, harmless bool) {
	switch name {
	case "b", "strong", "i", "em", "u", "ins", "s", "del", "strike", "sub", "sup", "kbd", "mark", "small", "code":
		return tagRule{}, true
	case "a":
		return tagRule{attributes: "href name id title target rel"}, true
	case "br", "wbr":
		return tagRule{void: true}, true
	case "img":
		return tagRule{void: true, attributes: "src alt title width height align"}, true
	case "hr":
		return tagRule{block: true, void: true}, true
	case "details":
		return tagRule{block: true, attributes: "open markdown"}, true
	case "summary", "center":
		return tagRule{block: true}, true
	case "div", "p", "h1", "h2", "h3", "h4", "h5", "h6":
		return tagRule{block: true, attributes: "align markdown"}, true
	}
	return tagRule{}, false
}

// A htmlTag is a harmless start or end tag, until it is paired or becomes text.
type htmlTag struct {
	ast.BaseInline
	tagRule
	written, name string
	isEnd         bool
	values        map[string]string
	end           *htmlTag // of a start tag, once it is paired
	paired        bool
}

var kindTag = ast.NewNodeKind("Tag")

func (*htmlTag) Kind() ast.NodeKind { return kindTag }
func (*htmlTag) Dump([]byte, int)   {}

var (
	tagStart     = regexp.MustCompile(`^\s*<(/?)([a-zA-Z][a-zA-Z0-9]*)(?:[\s/>]|$)`)
	tagAttribute = regexp.MustCompile(`([^\s"'<>/=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+)))?`)
	imageLength  = regexp.MustCompile(`^\d{1,4}(\.\d+)?%?$`)
)

// readTag returns nil unless the tag and all its attributes are harmless.
func readTag(written string) *htmlTag {
	m := tagStart.FindStringSubmatch(written)
	if m == nil {
		return nil
	}
	t := &htmlTag{written: written, name: strings.ToLower(m[2]), isEnd: m[1] != "", values: map[string]string{}}
	var harmless bool
	t.tagRule, harmless = ruleFor(t.name)
	for _, a := range tagAttribute.FindAllStringSubmatch(strings.TrimSuffix(written[len(m[0]):], "/>"), -1) {
		key := strings.ToLower(a[1])
		harmless = harmless && slices.Contains(strings.Fields(t.attributes), key)
		t.values[key] = strings.TrimSpace(html.UnescapeString(a[2] + a[3] + a[4]))
	}
	if !harmless || t.name == "img" && t.values["src"] == "" {
		return nil
	}
	return t
}

// tagParser reads harmless tags and comments. It warns of other HTML, and leaves it as text.
type tagParser struct{ parser.InlineParser }

func (p tagParser) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, at := block.PeekLine()
	if line[0] != '<' {
		return nil
	}
	raw, ok := p.InlineParser.Parse(parent, block, pc).(*ast.RawHTML)
	if !ok {
		return nil
	}
	written := string(raw.Segments.Value(block.Source()))
	if strings.HasPrefix(written, "<!--") {
		return &element{}
	}
	if t := readTag(written); t != nil {
		return t
	}
	documentOf(pc).warnOfHTML(at.Start, "it is not among the harmless tags and attributes")
	return nil
}

func (d *Document) warnOfHTML(offset int, why string) {
	if line := d.lineAt(offset); !d.htmlLines[line] {
		d.htmlLines[line] = true
		d.warn(line, "raw HTML is shown as text here, because %s; if it is code, put it in a `code span`", why)
	}
}

// blockTagParser starts a new paragraph at a line such as </details>, which
// would otherwise go on with the list item or the table above it.
type blockTagParser struct{ parser.BlockParser }

func (blockTagParser) Trigger() []byte             { return []byte("<") }
func (blockTagParser) CanInterruptParagraph() bool { return true }

func (p blockTagParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	if m := tagStart.FindSubmatch(line); m != nil {
		if rule, _ := ruleFor(strings.ToLower(string(m[2]))); rule.block {
			return p.BlockParser.Open(parent, reader, pc)
		}
	}
	return nil, parser.NoChildren
}

// underlineParser leaves the --- below a line such as </details> or <br> a rule.
type underlineParser struct{ parser.BlockParser }

var onlyTags = regexp.MustCompile(`^\s*(<[/!a-zA-Z][^<>:]*>\s*)+$|</(details|summary|div|p|center|h\d)>\s*$`)

func (p underlineParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if above := pc.LastOpenedBlock().Node; ast.IsParagraph(above) && above.Lines().Len() > 0 {
		if last := above.Lines().At(above.Lines().Len() - 1); onlyTags.Match(last.Value(reader.Source())) {
			return nil, parser.NoChildren
		}
	}
	return p.BlockParser.Open(parent, reader, pc)
}

// commentParser reads a comment that starts a line, and so may hold empty lines and fences.
type commentParser struct{ interrupts }

func (commentParser) Trigger() []byte { return []byte("<") }

func (commentParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, at := reader.PeekLine()
	if !bytes.HasPrefix(bytes.TrimSpace(line), []byte("<!--")) {
		return nil, parser.NoChildren
	}
	d := documentOf(pc)
	_, after, closed := bytes.Cut(line, []byte("-->"))
	if closed && len(bytes.TrimSpace(after)) > 0 {
		return nil, parser.NoChildren // it is part of a paragraph
	}
	if d.lastCommentEnd < at.Start {
		d.warnOfHTML(at.Start, "the comment is never closed with -->")
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return &comment{closed: closed}, parser.NoChildren
}

func (commentParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	if node.(*comment).closed {
		return parser.Close
	}
	line, _ := reader.PeekLine()
	if end := bytes.Index(line, []byte("-->")); end >= 0 {
		reader.Advance(end + len("-->"))
		return parser.Close
	}
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

type comment struct {
	ast.BaseBlock
	closed bool
}

var kindComment = ast.NewNodeKind("Comment")

func (*comment) Kind() ast.NodeKind { return kindComment }
func (*comment) Dump([]byte, int)   {}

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
			d.warnOfHTML(t.Pos(), "<"+t.name+"> does not open and close within one paragraph, list item or quote")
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
		if !(isText && len(bytes.TrimSpace(t.Value(d.source))) == 0 || isElement && e.open == "") {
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
	if t.name == "summary" || t.isHeading() { // they hold text, not paragraphs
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
