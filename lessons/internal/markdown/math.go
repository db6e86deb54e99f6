package markdown

import (
	"bytes"
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A Formula is TeX. It is rendered as its source, in an element with data-tex
// that package site turns into MathML.
type Formula struct {
	Line    int
	TeX     string
	Display bool
}

func (f Formula) html() string {
	mode := "inline"
	if f.Display {
		mode = "display"
	}
	return `<span data-tex="` + mode + `">` + html.EscapeString(f.TeX) + "</span>"
}

func (d *Document) addFormula(offset int, tex string, display bool) *element {
	f := Formula{d.lineAt(offset), strings.TrimSpace(tex), display}
	d.Formulas = append(d.Formulas, f)
	return &element{open: f.html()}
}

// inlineMathParser reads $x$, $`x`$ and $$x$$ within a paragraph.
type inlineMathParser struct{}

func (inlineMathParser) Trigger() []byte { return []byte("$") }

func (inlineMathParser) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	line, start := block.PeekLine()
	opener, closer := "$", "$"
	if bytes.HasPrefix(line, []byte("$$")) {
		opener, closer = "$$", "$$"
	} else if bytes.HasPrefix(line, []byte("$`")) {
		opener, closer = "$`", "`$"
	}
	block.Advance(len(opener))
	tex, after, closed := readUpTo(block, closer)
	tex = strings.ReplaceAll(tex, "\u00a0", " ") // as in text copied from a web page
	switch {
	case !closed, strings.TrimSpace(tex) == "", strings.Contains(tex, "`"): // a code span comes first
		return nil
	case before == '$', after == '$', tex[0] == '$', opener == "$" && !isMath(before, tex, after):
		return nil
	}
	if parent.Kind() == extast.KindTableCell {
		tex = strings.ReplaceAll(tex, `\|`, "|")
	}
	return documentOf(pc).addFormula(start.Start, tex, opener == "$$")
}

// readUpTo reads through the first closer that no backslash escapes.
func readUpTo(block text.Reader, closer string) (read string, next byte, closed bool) {
	var out []byte
	for line, _ := block.PeekLine(); line != nil; line, _ = block.PeekLine() {
		for i := 0; i < len(line); i++ {
			if line[i] == '\\' {
				i++
			} else if rest, ok := bytes.CutPrefix(line[i:], []byte(closer)); ok {
				if len(rest) > 0 {
					next = rest[0]
				}
				block.Advance(i + len(closer))
				return string(out) + string(line[:i]), next, true
			}
		}
		out = append(out, line...)
		block.AdvanceLine()
	}
	return "", 0, false
}

var (
	plainlyTeX = regexp.MustCompile(`\\[a-zA-Z]{2}|\^|_\{|\bO\(`)
	// A price and then words, as in "$5 a day, or 30$".
	priceAndWords = regexp.MustCompile(`^[\d.,]+(.*\s[a-z]{2,}\s|.*[가-힣])`)
)

// isMath tells a formula from the text between two prices or two shell variables.
func isMath(before rune, tex string, after byte) bool {
	last := tex[len(tex)-1]
	switch {
	case before < 0x80 && util.IsAlphaNumeric(byte(before)), '0' <= after && after <= '9': // US$5, $5-$10
		return false
	case util.IsSpace(tex[0]) || util.IsSpace(last): // $5 and $x, but $ 2^n $
		return util.IsSpace(tex[0]) && util.IsSpace(last) && plainlyTeX.MatchString(tex)
	case util.IsAlphaNumeric(after) || after == '{': // $HOME/$USER, but $n$th
		return 'a' <= after && after <= 'z' && (util.IsAlphaNumeric(last) || last == '}' || last == ')')
	}
	return plainlyTeX.MatchString(tex) || !priceAndWords.MatchString(tex) && !strings.ContainsRune(`(["`, rune(last))
}

// blockMathParser reads a formula of several lines, any of which might
// otherwise start a list or underline a heading. It opens with $$, or with
// \begin as in Jupyter.
type blockMathParser struct{ interrupts }

type mathBlock struct {
	ast.BaseBlock
	lastLine int
}

var kindMathBlock = ast.NewNodeKind("MathBlock")

func (*mathBlock) Kind() ast.NodeKind { return kindMathBlock }
func (*mathBlock) IsRaw() bool        { return true }
func (*mathBlock) Dump([]byte, int)   {}

var mathOpener = regexp.MustCompile(`^(?:\$\$|\\begin(\{(?:equation|align|alignat|gather|multline|aligned|cases|[pbv]?matrix|array)\*?\}))`)

func (blockMathParser) Trigger() []byte { return []byte(`$\`) }

func (blockMathParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, at := reader.PeekLine()
	m := mathOpener.FindSubmatch(bytes.TrimSpace(line))
	if m == nil || inOpenFormula(pc, reader.Source()) {
		return nil, parser.NoChildren
	}
	closer := []byte("$$")
	if m[1] != nil {
		closer = append([]byte(`\end`), m[1]...)
	}
	d := documentOf(pc)
	rest, offset := bytes.TrimSpace(line)[len(m[0]):], at.Start
	for n := d.lineAt(at.Start); ; n++ {
		if _, after, closed := bytes.Cut(rest, closer); closed {
			if !util.IsBlank(after) {
				return nil, parser.NoChildren
			}
			node := &mathBlock{lastLine: n}
			node.Lines().Append(at)
			reader.AdvanceToEOL()
			return node, parser.NoChildren
		}
		if n+1 >= len(d.lineStarts) || bytes.Contains(rest, []byte("`")) {
			return nil, parser.NoChildren
		}
		rest = d.source[d.lineStarts[n]:d.lineStarts[n+1]]
		d.spend(len(rest)+lineWork, offset)
		// Only a $$ alone on its line is sure enough to reach across an empty one.
		if util.IsBlank(rest) && m[1] == nil && len(bytes.TrimSpace(line)) > 2 {
			return nil, parser.NoChildren
		}
	}
}

// inOpenFormula reports whether the paragraph so far has a $$ that is still to be closed.
func inOpenFormula(pc parser.Context, source []byte) bool {
	paragraph := pc.LastOpenedBlock().Node
	if !ast.IsParagraph(paragraph) {
		return false
	}
	written := paragraph.Lines().Value(source)
	documentOf(pc).spend(len(written), paragraph.Lines().At(0).Start)
	return bytes.Count(written, []byte("$$"))%2 == 1
}

func (blockMathParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	_, at := reader.PeekLine()
	if documentOf(pc).lineAt(at.Start) > node.(*mathBlock).lastLine {
		return parser.Close
	}
	node.Lines().Append(at)
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

// replaceMathBlock turns a mathBlock or a math fence into its formula.
func (d *Document) replaceMathBlock(n ast.Node) {
	tex := strings.TrimSpace(string(n.Lines().Value(d.source)))
	paragraph := ast.NewParagraph()
	paragraph.AppendChild(paragraph, d.addFormula(n.Pos(), strings.TrimSuffix(strings.TrimPrefix(tex, "$$"), "$$"), true))
	n.Parent().ReplaceChild(n.Parent(), n, paragraph)
}
