package markdown

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// An alert is a box such as a note or a warning, in the spelling of GitHub
// (> [!NOTE]), of Docusaurus, Quarto and MyST (:::note) or of MkDocs (!!! note).
type alert struct {
	ast.BaseBlock
	kind, title string
	folded      bool
	closed      bool // by its :::
}

var kindAlert = ast.NewNodeKind("Alert")

func (*alert) Kind() ast.NodeKind { return kindAlert }
func (*alert) Dump([]byte, int)   {}

// alertKinds brings the other tools' kinds down to GitHub's five.
var alertKinds = map[string]string{
	"note": "note", "info": "note", "abstract": "note", "summary": "note", "example": "note", "question": "note",
	"quote": "note", "seealso": "note", "todo": "note", "admonition": "note", "details": "note",
	"tip": "tip", "hint": "tip", "success": "tip",
	"important": "important",
	"warning":   "warning", "attention": "warning",
	"caution": "caution", "danger": "caution", "error": "caution", "failure": "caution", "bug": "caution",
}

var alertTitles = map[string]words{
	"note": {"Note", "참고"}, "tip": {"Tip", "팁"}, "important": {"Important", "중요"},
	"warning": {"Warning", "경고"}, "caution": {"Caution", "주의"},
}

// newAlert returns nil, after a warning, for a kind that is not known.
func (d *Document) newAlert(offset int, kind, title []byte) *alert {
	name := strings.ToLower(string(kind))
	if alertKinds[name] == "" {
		d.warn(d.lineAt(offset), "%q is no kind of alert, so this line is shown as text; the kinds are note, tip, important, warning and caution", kind)
		return nil
	}
	return &alert{kind: alertKinds[name], title: strings.TrimSpace(string(title)), folded: name == "details"}
}

func (d *Document) alertTags(a *alert) (open, close string) {
	title := cmp.Or(Caption(a.title), d.say(alertTitles[a.kind]))
	if a.folded {
		return `<details class="alert ` + a.kind + `"><summary>` + title + "</summary>\n", "</details>\n"
	}
	return `<div class="alert ` + a.kind + `" role="note"><p class="alert-title">` + title + "</p>\n", "</div>\n"
}

// quoteAlertFinder cuts the [!NOTE] off a quote, which becomes an alert after the parse.
type quoteAlertFinder struct{}

var quoteAlert = regexp.MustCompile(`^\s*\[!([a-zA-Z]+)\]([+-]?)(\s.*)?\s*$`)

func (quoteAlertFinder) Transform(node *ast.Paragraph, reader text.Reader, pc parser.Context) {
	quote, lines, d := node.Parent(), node.Lines(), documentOf(pc)
	if quote.Kind() != ast.KindBlockquote || quote.FirstChild() != node || lines.Len() == 0 || d.alertAt[quote] != nil {
		return
	}
	first := lines.At(0)
	m := quoteAlert.FindSubmatch(first.Value(d.source))
	if m == nil {
		return
	}
	a := d.newAlert(first.Start, m[1], nil)
	if a == nil {
		return
	}
	a.folded, d.alertAt[quote] = string(m[2]) == "-", a
	// Text on the same line is a title only if a body follows, or its markup would be lost.
	if rest := bytes.TrimSpace(m[3]); len(rest) > 0 && (lines.Len() == 1 || bytes.ContainsAny(rest, "[*$<")) {
		lines.Set(0, first.WithStart(first.Start+bytes.LastIndex(d.source[first.Start:first.Stop], rest)))
		return
	}
	a.title = string(bytes.TrimSpace(m[3]))
	if lines.SetSliced(1, lines.Len()); lines.Len() == 0 {
		detach(node)
	}
}

// colonAlertParser reads from :::note to :::.
type colonAlertParser struct{ interrupts }

var (
	colonAlert = regexp.MustCompile(`^\s*:{3,}\s*\{?\.?(?:callout-)?([a-zA-Z][\w-]*)(?:\[(.*)\]|[^}]*?title="(.*?)".*\}|[^}]*\}(.*)|(.*))\s*$`)
	colonEnd   = regexp.MustCompile(`^\s*:{3,}\s*$`)
)

func (colonAlertParser) Trigger() []byte { return []byte(":") }

func (colonAlertParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, at := reader.PeekLine()
	if m := colonAlert.FindSubmatch(line); m != nil {
		if a := documentOf(pc).newAlert(at.Start, m[1], slices.Concat(m[2:]...)); a != nil {
			reader.AdvanceToEOL()
			return a, parser.HasChildren
		}
	}
	return nil, parser.NoChildren
}

func (colonAlertParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	if line, _ := reader.PeekLine(); !colonEnd.Match(line) {
		return parser.Continue | parser.HasChildren
	}
	for _, inner := range slices.Backward(pc.OpenedBlocks()) {
		if inner.Node == node {
			break
		}
		if inner.Node.Kind() == ast.KindFencedCodeBlock || inner.Parser == (shallowParser{colonAlertParser{}}) {
			return parser.Continue | parser.HasChildren // the line is theirs
		}
	}
	node.(*alert).closed = true
	reader.AdvanceToEOL()
	return parser.Close
}

func (colonAlertParser) Close(node ast.Node, _ text.Reader, pc parser.Context) {
	if d := documentOf(pc); !node.(*alert).closed {
		d.warn(d.lineOf(node), "this alert is never closed with :::")
	}
}

// indentedAlertParser reads !!! note, or the folded ??? note, and the indented text below it.
type indentedAlertParser struct{ interrupts }

var indentedAlert = regexp.MustCompile(`^\s*(!!!|\?\?\?\+?) *([a-zA-Z]+)(?: +"(.*)")?\s*$`)

func (indentedAlertParser) Trigger() []byte { return []byte("!?") }

func (indentedAlertParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, at := reader.PeekLine()
	if m := indentedAlert.FindSubmatch(line); m != nil {
		if a := documentOf(pc).newAlert(at.Start, m[2], m[3]); a != nil {
			a.folded = m[1][0] == '?'
			reader.AdvanceToEOL()
			return a, parser.HasChildren
		}
	}
	return nil, parser.NoChildren
}

func (indentedAlertParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	if line, _ := reader.PeekLine(); !util.IsBlank(line) {
		width, padding := util.IndentPosition(line, reader.LineOffset(), 4)
		if width < 0 {
			return parser.Close
		}
		reader.AdvanceAndSetPadding(width, padding)
	}
	return parser.Continue | parser.HasChildren
}

func (indentedAlertParser) Close(node ast.Node, _ text.Reader, pc parser.Context) {
	if d := documentOf(pc); !node.HasChildren() && node.(*alert).title == "" {
		d.warn(d.lineOf(node), "this alert is empty: indent its text by four spaces")
	}
}
