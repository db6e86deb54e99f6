package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// The parser takes quadratic time on some texts, such as "[a](" repeated. These
// limits refuse them by counting, so that a page passes on every machine or on none.
const (
	// maxWork is in bytes that the parser may have to look at again.
	maxWork        = 1 << 28
	maxEscapedBars = 2000
	maxFootnotes   = 1000
	maxNesting     = 32
	// cellWork and lineWork weigh making a table cell, and moving a line, against a byte.
	cellWork = 1 << 10
	lineWork = 2
)

// A budget is what parsing one page has cost so far.
type budget struct{ work, escapedBars int }

// A refusal is the panic that ends a parse, since the parser has no other way out.
type refusal Note

func (d *Document) spend(work, offset int) {
	if d.spent.work += work; d.spent.work > maxWork {
		panic(refusal{d.lineAt(offset), "the markup here is too dense to read in time: split long paragraphs and tables, or put the text in a fence"})
	}
}

// parseWithinBudget leaves a refused page empty, with one fault.
func (d *Document) parseWithinBudget(pc parser.Context) {
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case refusal:
			d.root, d.Faults, d.Warnings = ast.NewDocument(), append(d.Faults, Note(failure)), nil
			d.Formulas, d.SpacedLinks, d.footnotes = nil, nil, nil
		default:
			panic(failure)
		}
	}()
	d.root = dialect.Parser().Parse(text.NewReader(d.source), parser.WithContext(pc))
}

// markCounter charges each mark for the block that it stands in, all of which
// may be searched for its partner. It parses nothing.
type markCounter struct{}

func (markCounter) Trigger() []byte { return []byte("[]`<*_~($") }

func (markCounter) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	lines := parent.Lines()
	_, at := block.Position()
	documentOf(pc).spend(lines.At(lines.Len()-1).Stop-lines.At(0).Start, at.Start)
	return nil
}

// paragraphCounter charges a paragraph for the link definitions or the table that it may become.
type paragraphCounter struct{}

func (paragraphCounter) Transform(node *ast.Paragraph, reader text.Reader, pc parser.Context) {
	d, lines := documentOf(pc), node.Lines()
	columns := 0
	for _, segment := range lines.Sliced(0, lines.Len()) {
		line := segment.Value(reader.Source())
		escaped := bytes.Count(line, []byte(`\|`))
		if d.spent.escapedBars += escaped; d.spent.escapedBars > maxEscapedBars {
			panic(refusal{d.lineAt(segment.Start), `the page has too many \| in its tables: split it`})
		}
		// A short row is filled up to the widest.
		columns = max(columns, bytes.Count(line, []byte("|"))-escaped)
		d.spend(columns*cellWork, segment.Start)
		if bytes.Contains(line, []byte("]:")) {
			d.spend(lines.Len()*lineWork, segment.Start)
		}
	}
}

// shallowParser refuses quotes and lists that are nested too deeply.
type shallowParser struct{ parser.BlockParser }

func (p shallowParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	_, at := reader.Position()
	node, state := p.BlockParser.Open(parent, reader, pc)
	depth := 0
	for n := parent; node != nil && n != nil; n = n.Parent() {
		if n.Kind() != ast.KindListItem {
			depth++
		}
	}
	if depth > maxNesting {
		panic(refusal{documentOf(pc).lineAt(at.Start), "quotes and lists are nested too deeply here"})
	}
	return node, state
}
