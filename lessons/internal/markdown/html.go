package markdown

import (
	"bytes"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// No HTML is ever copied from the source. A harmless tag is read into a name
// and attributes, paired with its end tag, and written anew. So a page cannot
// leave an element open, and List<B> stays text.

type tagRule struct {
	block, void bool
	attributes  string // those allowed, between spaces
	within      string // the tags, if any, of which one must be its parent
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
	case "ul", "ol":
		return tagRule{block: true}, true
	case "li":
		return tagRule{block: true, within: "ul ol"}, true
	case "table":
		return tagRule{block: true, attributes: "align border width"}, true
	case "thead", "tbody":
		return tagRule{block: true, within: "table"}, true
	case "tr":
		return tagRule{block: true, attributes: "align", within: "table thead tbody"}, true
	case "th", "td":
		return tagRule{block: true, attributes: "align valign width colspan rowspan", within: "tr"}, true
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
	parent        *htmlTag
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
