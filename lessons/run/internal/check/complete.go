package check

import (
	"cmp"
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/mazebook/mazebook/lessons/run/internal/library"
)

// A Completion is a name that can be written at the cursor.
type Completion struct {
	Label string `json:"label"`
	Kind  string `json:"kind" ts:"variable constant function method field type package keyword"`
	// Detail is its type or signature, or a package's path.
	Detail string `json:"detail"`
}

const (
	// cursorName stands in the source for the word that is being typed.
	cursorName     = "cursor" + prime
	maxCompletions = 400
	keywords       = "break case chan const continue default defer else fallthrough for func go goto if import interface map package range return select struct switch type var"
)

// Complete returns the names that start with the word before the cursor, in any
// letter case, the nearest first. The line and column count from 1.
func Complete(input Input, line, column int) []Completion {
	found := []Completion{}
	before, after, ok := cutAt(cleanSource(input.Source), line, column)
	stem := strings.TrimRightFunc(before, isNameRune)
	typed := strings.ToLower(before[len(stem):])
	tokens := scanMode(stem+cursorName, scanner.ScanComments)
	if !ok || !slices.ContainsFunc(tokens, func(t lexeme) bool { return t.offset == len(stem) && t.kind == token.IDENT }) || typed != "" && unicode.IsDigit([]rune(typed)[0]) {
		return found // it is in a comment or a literal
	}
	for _, input.Source = range repairs(stem+cursorName, strings.TrimLeftFunc(after, isNameRune)) {
		if p := checkLoosely(input); p != nil {
			seen := map[string]bool{}
			for _, c := range p.completions() {
				if !seen[c.Label] && strings.HasPrefix(strings.ToLower(c.Label), typed) && len(found) < maxCompletions {
					found, seen[c.Label] = append(found, c), true
				}
			}
			break
		}
	}
	return found
}

func isNameRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func cutAt(source string, line, column int) (before, after string, ok bool) {
	lines := strings.Split(source, "\n")
	if line < 1 || line > len(lines) || column < 1 {
		return "", "", false
	}
	runes := []rune(lines[line-1])
	before = strings.Join(append(lines[:line-1:line-1], string(runes[:min(column-1, len(runes))])), "\n")
	return before, source[min(len(before), len(source)):], true
}

// repairs returns ways to end a source that is being typed, those that keep most of it first.
func repairs(before, after string) []string {
	var open []lexeme
	for _, t := range scan(before) {
		if nesting(t.kind) > 0 {
			open = append(open, t)
		} else if nesting(t.kind) < 0 && len(open) > 0 {
			open = open[:len(open)-1]
		}
	}
	var onLine, outer string
	for _, t := range slices.Backward(open) {
		closer := map[token.Token]string{token.LPAREN: ")", token.LBRACK: "]", token.LBRACE: "}"}[t.kind]
		if t.offset > strings.LastIndexByte(before, '\n') {
			onLine += closer
		} else {
			outer += closer
		}
	}
	restOfLine, laterLines, _ := strings.Cut(after, "\n")
	sources := []string{before + after, before + after + "\n" + outer}
	for _, rest := range []string{"\n" + laterLines, "\n" + laterLines + "\n" + outer, outer} {
		// The cursor may be in the header of an if, a for, a case or a func.
		for _, end := range []string{"", " {}", "; {}", ":", ",", " {"} {
			sources = append(sources, before+onLine+end+rest)
		}
	}
	return append(sources, before+restOfLine+outer)
}

// checkLoosely type-checks once, with all that the cells above declare. It returns nil after a syntax error.
func checkLoosely(input Input) *Program {
	if newUnit(Cell{Source: input.Source}, "", false).parse(token.NewFileSet()) != nil {
		return nil
	}
	input.Plain = true
	p, faults := join(input, func(n *notebook) *Program {
		runs := make([]bool, len(n.cells))
		runs[len(runs)-1] = true
		for name := range n.methods {
			n.own().body.selectors = append(n.own().body.selectors, word{name: name, view: n.last})
		}
		return n.link(runs, input, slices.Sorted(maps.Keys(n.declared)))
	})
	for again := true; again; again = p.hoistLateVars() {
		if faults != nil || p.parse() != nil {
			return nil
		}
		p.typeCheck()
	}
	return p
}

func (p *Program) completions() (found []Completion) {
	ast.PreorderStack(p.own().file, nil, func(n ast.Node, stack []ast.Node) bool {
		id, ok := n.(*ast.Ident)
		if !ok || id.Name != cursorName || p.Info.Defs[id] != nil || found != nil {
			return true
		}
		switch outer := parent(stack).(type) {
		case *ast.SelectorExpr:
			if outer.Sel == id {
				found = p.members(outer.X)
				return false
			}
		case *ast.CompositeLit:
			if t := p.Info.TypeOf(outer); t != nil {
				found = slices.DeleteFunc(p.membersOf(t), func(c Completion) bool { return c.Kind != "field" })
			}
		}
		found = append(found, p.inScope(id.Pos())...)
		return false
	})
	return found
}

func (p *Program) inScope(pos token.Pos) (found []Completion) {
	// The newest thing of a name may have had to give that name up.
	readers := map[string]string{}
	for name, own := range p.names {
		readers[own] = name
	}
	innermost := p.Package.Scope().Innermost(pos)
	for scope := innermost; scope != nil; scope = scope.Parent() {
		for _, name := range scope.Names() {
			label, object := cmp.Or(readers[name], name), scope.Lookup(name)
			if _, visible := innermost.LookupParent(name, pos); visible == object && name != "main" && !strings.Contains(label, prime) {
				found = append(found, p.describe(label, object))
			}
		}
	}
	for _, path := range library.Packages() {
		if p.own().form != whole {
			found = append(found, Completion{library.Name(path), "package", path})
		}
	}
	for _, keyword := range strings.Fields(keywords) {
		found = append(found, Completion{Label: keyword, Kind: "keyword"})
	}
	return found
}

func (p *Program) members(x ast.Expr) (found []Completion) {
	id, _ := x.(*ast.Ident)
	if pkg, ok := p.Info.Uses[id].(*types.PkgName); ok {
		for _, name := range pkg.Imported().Scope().Names() {
			if token.IsExported(name) {
				found = append(found, p.describe(name, pkg.Imported().Scope().Lookup(name)))
			}
		}
	} else if t := p.Info.TypeOf(x); t != nil {
		found = p.membersOf(t)
	}
	return found
}

func (p *Program) membersOf(t types.Type) (found []Completion) {
	var names []string
	embedded := []types.Type{t}
	for i := 0; i < len(embedded) && i < maxCompletions; i++ {
		owner := embedded[i]
		if pointer, ok := owner.Underlying().(*types.Pointer); ok {
			owner = pointer.Elem()
		}
		if fields, ok := owner.Underlying().(*types.Struct); ok {
			for field := range fields.Fields() {
				if names = append(names, field.Name()); field.Embedded() && !slices.Contains(embedded, field.Type()) {
					embedded = append(embedded, field.Type())
				}
			}
		}
	}
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			names = append(names, method.Obj().Name())
		}
	}
	for _, name := range names {
		if object, _, _ := types.LookupFieldOrMethod(t, true, p.Package, name); object != nil && !strings.Contains(name, prime) {
			found = append(found, p.describe(name, object))
		}
	}
	return found
}

// builtinSignatures has them as Go's documentation would, since they have no types.
var builtinSignatures = map[string]string{
	"append": "func(s []T, items ...T) []T", "cap": "func(v) int", "clear": "func(v)", "close": "func(c chan T)", "copy": "func(dst, src []T) int",
	"delete": "func(m map[K]V, key K)", "len": "func(v) int", "make": "func(T, size ...int) T", "max": "func(x T, y ...T) T", "min": "func(x T, y ...T) T",
	"new": "func(T) *T", "panic": "func(v any)", "recover": "func() any", "print": "func(a ...any)", "println": "func(a ...any)",
}

func (p *Program) describe(label string, object types.Object) Completion {
	c := Completion{Label: label, Kind: "constant"}
	if hasValidType(object) {
		c.Detail = p.readable(types.Default(object.Type()))
	}
	switch object := object.(type) {
	case *types.PkgName:
		c.Kind, c.Detail = "package", object.Imported().Path()
	case *types.Builtin:
		c.Kind, c.Detail = "function", builtinSignatures[label]
	case *types.TypeName:
		if c.Kind, c.Detail = "type", ""; object.Pkg() == p.Package && hasValidType(object) {
			c.Detail = p.readable(object.Type().Underlying())
		}
	case *types.Func:
		if c.Kind = "function"; object.Signature().Recv() != nil {
			c.Kind = "method"
		}
	case *types.Var:
		if c.Kind = "variable"; object.IsField() {
			c.Kind = "field"
		}
	}
	const longest = 200
	if len(c.Detail) > longest {
		c.Detail = strings.ToValidUTF8(c.Detail[:longest], "") + "…"
	}
	return c
}
