package markdown

import (
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// A task is the text of a list item that starts with [ ] or [x].
type task struct {
	ast.BaseInline
	checked bool
}

var kindTask = ast.NewNodeKind("Task")

func (*task) Kind() ast.NodeKind { return kindTask }
func (*task) Dump([]byte, int)   {}

func (t *task) tags() (open, close string) {
	if t.checked {
		return `<label class="task"><input type="checkbox" disabled checked>`, "</label>"
	}
	return `<label class="task"><input type="checkbox" disabled>`, "</label>"
}

// taskParser wants a space after the box. Goldmark's own would take the [x] of [x](link).
type taskParser struct{}

var checkBox = regexp.MustCompile(`^\[([ xX])\](?:[ \t]+|$)`)

func (taskParser) Trigger() []byte { return []byte("[") }

func (taskParser) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	if item := parent.Parent(); parent.HasChildren() || item == nil || item.Kind() != ast.KindListItem || item.FirstChild() != parent {
		return nil
	}
	line, _ := block.PeekLine()
	box := checkBox.FindSubmatch(line)
	if box == nil {
		return nil
	}
	block.Advance(len(box[0]))
	return &task{checked: box[1][0] != ' '}
}
