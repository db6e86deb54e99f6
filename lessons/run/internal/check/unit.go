package check

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

type form int

const (
	whole    form = iota // has a package clause
	headless             // has a func main, but no package clause
	bare                 // declarations and statements
)

// A span is a range of bytes in a cell's source.
type span struct{ start, end int }

func (s span) contains(offset int) bool { return s.start <= offset && offset < s.end }

// A unit is one cell on its way to being a Go file. The source never changes:
// the file is written afresh from the source and the changes decided so far.
type unit struct {
	id, filename string
	used         bool // a used cell, not the program's own source
	source       string
	tokens       []lexeme
	lineStarts   []int
	form         form
	language     func() string
	outline

	patches  map[span]string   // replaced text; an empty span inserts
	inferred map[string]string // the paths of the imports that the reader left out, by name
	lateVars []*lateVar
	// locals are the names that only this cell's statements can see.
	locals map[string]bool
	// mended holds the offsets of the unused variables already dealt with.
	mended map[int]bool
	// declarationsOnly is set for a used cell once its statements have parsed.
	declarationsOnly bool
	// shown is set once a last expression has been made a statement.
	shown bool
	// epilogue is a statement that ends main.
	epilogue string
	// part is set for a notebook's cell.
	part *part

	text *text
	file *ast.File
}

func newUnit(cell Cell, filename string, used bool) *unit {
	u := &unit{
		id: cell.ID, filename: filename, used: used,
		source:   disarmDirectives(cleanSource(cell.Source)),
		patches:  map[span]string{},
		inferred: map[string]string{},
		locals:   map[string]bool{},
		mended:   map[int]bool{},
	}
	u.tokens, u.lineStarts = scan(u.source), []int{0}
	for i, b := range []byte(u.source) {
		if b == '\n' {
			u.lineStarts = append(u.lineStarts, i+1)
		}
	}
	u.language = sync.OnceValue(func() string { return languageOf(u.source) })
	u.outline = outlineOf(u.source, u.tokens)
	switch {
	case len(u.tokens) > 0 && u.tokens[0].kind == token.PACKAGE:
		u.form = whole
	case u.hasMain:
		u.form = headless
	default:
		u.form = bare
	}
	return u
}

// fresh returns a unit of the same cell with no changes decided.
func (u *unit) fresh(filename string) *unit {
	twin := *u
	twin.filename, twin.patches, twin.inferred, twin.mended = filename, map[span]string{}, map[string]string{}, map[int]bool{}
	return &twin
}

func (u *unit) parse(fset *token.FileSet) []Fault {
	return u.parseMode(fset, parser.SkipObjectResolution)
}

func (u *unit) parseMode(fset *token.FileSet, mode parser.Mode) []Fault {
	u.text = u.render()
	var err error
	u.file, err = parser.ParseFile(fset, u.filename, u.text.String(), mode)
	return u.syntaxFaults(err)
}

// offset returns the source offset of a position in the unit's file.
func (u *unit) offset(pos token.Pos) int {
	return u.text.sourceOffset(int(pos - u.file.FileStart))
}

// offsetAfter returns the offset after the byte at pos, or after what was replaced there.
func (u *unit) offsetAfter(pos token.Pos) int {
	return max(u.offset(pos)+1, u.text.segmentAt(int(pos-u.file.FileStart)).replaces)
}

// span returns the source range of a node that the reader wrote.
func (u *unit) span(n ast.Node) span {
	return span{u.offset(n.Pos()), u.offsetAfter(n.End() - 1)}
}

func (u *unit) place(offset int) Place {
	line, _ := slices.BinarySearch(u.lineStarts, offset+1)
	return Place{u.id, line, utf8.RuneCountInString(u.source[u.lineStarts[line-1]:offset]) + 1}
}

func (u *unit) fault(offset int, message string) Fault {
	line, _, _ := strings.Cut(u.source[strings.LastIndexByte(u.source[:offset], '\n')+1:], "\n")
	return Fault{Place: u.place(offset), Message: message, LineText: line, Language: u.language()}
}

// statements returns the body of the main that a bare cell was given.
func (u *unit) statements() []ast.Stmt {
	if u.form != bare || u.declarationsOnly {
		return nil
	}
	return u.file.Decls[len(u.file.Decls)-1].(*ast.FuncDecl).Body.List
}

// declarations returns what the reader wrote at package level.
func (u *unit) declarations() []ast.Decl {
	if u.form != bare || u.declarationsOnly {
		return u.file.Decls
	}
	return u.file.Decls[:len(u.file.Decls)-1]
}
