package check

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
)

// A notebook is the cells above a program's own source, and then that source,
// cut into the pieces that they declare. Pieces are numbered in the order in
// which they take effect, and a view is such a number: a name means the last
// piece up to the view that declares it.
type notebook struct {
	cells []*notebookCell
	// declared has the pieces by the names that they declare, and methods by theirs.
	declared, methods map[string][]*piece
	last              int
}

type notebookCell struct {
	// unit is the cell as it was parsed alone.
	*unit
	// faults is set for a cell that does not parse, and changes then has the
	// names that it seems to assign to.
	faults  []Fault
	changes []string
	pieces  []*piece
	// body has what the statements and any init functions mention.
	body *piece
	// first is the view as the cell begins to run, and last as it ends.
	first, last int
}

type pieceKind int

const (
	fixedPiece    pieceKind = iota // types and constants
	funcPiece                      // sees the names of whoever calls it
	methodPiece                    // likewise
	variablePiece                  // one := or one line of a var
	importPiece
	brokenPiece
)

type piece struct {
	cell   *notebookCell
	kind   pieceKind
	number int
	span   span
	// names has what it declares, and mentions and selectors what it uses.
	names, mentions, selectors []word
	variable                   *variable
	// receiver is a method's type, and receiverName that in its declaration.
	receiver     *piece
	receiverName word
	types        map[string]ast.Expr
	path         string
}

// A word is a name in a cell's source.
type word struct {
	span
	name string
	view int
}

func readNotebook(above []Cell, own *unit) *notebook {
	n := &notebook{declared: map[string][]*piece{}, methods: map[string][]*piece{}}
	for _, cell := range above {
		if u := newUnit(cell, "", true); u.form != whole {
			n.add(u)
		}
	}
	n.add(own)
	return n
}

func (n *notebook) own() *notebookCell { return n.cells[len(n.cells)-1] }

func (n *notebook) add(u *unit) {
	c := &notebookCell{unit: u}
	c.body = &piece{cell: c}
	n.cells = append(n.cells, c)
	if c.faults = u.parseMode(token.NewFileSet(), parser.Mode(0)); c.faults != nil {
		c.body.kind = brokenPiece
		c.body.names, c.changes = guessNames(u)
		c.first = n.last
		n.declare(c.body)
		c.last = n.last
		return
	}
	r := &cellReader{notebook: n, notebookCell: c}
	r.read()
}

func (n *notebook) declare(p *piece) {
	n.last++
	p.number, p.cell.pieces = n.last, append(p.cell.pieces, p)
	index := n.declared
	if p.kind == methodPiece {
		index = n.methods
	}
	for _, w := range p.names {
		if w.name != "_" {
			index[w.name] = append(index[w.name], p)
		}
	}
}

// lookup returns the piece that name means at view, or nil.
func (n *notebook) lookup(name string, view int) *piece {
	pieces := n.declared[name]
	if i, _ := slices.BinarySearchFunc(pieces, view+1, func(p *piece, number int) int { return p.number - number }); i > 0 {
		return pieces[i-1]
	}
	return nil
}

// lookupInFunc also finds a variable that the running cell is yet to declare.
func (n *notebook) lookupInFunc(name string, view int) *piece {
	p := n.lookup(name, view)
	if pieces := n.declared[name]; p == nil && len(pieces) > 0 && pieces[0].cell.first <= view && pieces[0].kind == variablePiece {
		return pieces[0]
	}
	return p
}

// methodsAt returns, for each type that has one by that name, its method at view.
func (n *notebook) methodsAt(name string, view int) (found []*piece) {
	for _, m := range slices.Backward(n.methods[name]) {
		if m.number <= view && !slices.ContainsFunc(found, func(later *piece) bool { return later.receiver == m.receiver && later.cell != m.cell }) {
			found = append(found, m)
		}
	}
	return found
}

// guessNames reads a cell that does not parse by its tokens.
func guessNames(u *unit) (declares []word, changes []string) {
	depth, group := 0, false
	for i, t := range u.tokens {
		before := kindAt(u.tokens, i-1)
		starts := before == token.EOF || before == token.SEMICOLON || before == token.LBRACE || before == token.LPAREN && group
		if depth += nesting(t.kind); depth == 0 {
			group = kindAt(u.tokens, i+1) == token.LPAREN && (t.kind == token.VAR || t.kind == token.CONST || t.kind == token.TYPE)
		}
		if t.kind != token.IDENT {
			continue
		}
		var names []word
		end := i
		for ; kindAt(u.tokens, end) == token.IDENT; end += 2 {
			if names = append(names, word{name: u.tokens[end].text}); kindAt(u.tokens, end+1) != token.COMMA || !starts && !before.IsKeyword() {
				break
			}
		}
		switch {
		case depth == 0 && (before == token.FUNC || before == token.VAR || before == token.CONST || before == token.TYPE),
			depth == 0 && starts && kindAt(u.tokens, end+1) == token.DEFINE,
			depth == 1 && starts && group:
			declares = append(declares, names...)
		case before == token.AND && !isOperandEnd(kindAt(u.tokens, i-2)), starts && assigns(u.tokens[i:]):
			for _, w := range names {
				changes = append(changes, w.name)
			}
		}
	}
	return declares, changes
}

func isOperandEnd(kind token.Token) bool { return kind.IsLiteral() || nesting(kind) < 0 }

// assigns reports whether the statement that tokens start with is an assignment.
func assigns(tokens []lexeme) bool {
	for _, t := range tokens {
		switch {
		case t.kind == token.SEMICOLON || t.kind == token.LBRACE:
			return false
		case t.kind == token.ASSIGN || t.kind == token.INC || t.kind == token.DEC || t.kind >= token.ADD_ASSIGN && t.kind <= token.AND_NOT_ASSIGN:
			return true
		}
	}
	return false
}
