//lint:file-ignore SA1019 The parser's own resolution is all there is before types are known.

package check

import (
	"go/ast"
	"go/token"
	"slices"
)

// A cellReader cuts one parsed cell into a notebook's pieces.
type cellReader struct {
	*notebook
	*notebookCell
	// free has the names that the cell does not declare, and shared those that
	// it declares for later cells.
	free   map[*ast.Ident]bool
	shared map[*ast.Object]bool
}

// A variable is the part of a piece that says how to declare and set its names.
type variable struct {
	lateSpec
	// reused marks the names that a := only assigns to.
	reused []bool
	// items has each of the values, if there is one a name.
	items []span
	// define is where the := stands, or empty.
	define span
	// early means that no statement comes before it.
	early bool
}

func (r *cellReader) read() {
	r.free, r.shared = map[*ast.Ident]bool{}, map[*ast.Object]bool{}
	for _, id := range r.file.Unresolved {
		r.free[id] = true
	}
	for _, object := range r.file.Scope.Objects {
		r.shared[object] = true
	}
	code := map[*piece]ast.Node{}
	var early []*ast.ValueSpec
	var inits []ast.Node
	for _, decl := range r.declarations() {
		switch decl := decl.(type) {
		case *ast.GenDecl:
			if decl.Tok == token.VAR {
				early = append(early, valueSpecs(decl)...)
			} else if p := r.declareFixed(decl); p != nil {
				code[p] = decl
			}
		case *ast.FuncDecl:
			switch name := decl.Name.Name; {
			case decl.Recv == nil && (name == "init" || name == "main" && !r.used):
				inits = append(inits, decl)
				r.body.names = append(r.body.names, r.word(decl.Name, 0))
			case decl.Recv != nil || name != "main":
				p := &piece{cell: r.notebookCell, kind: funcPiece, span: r.span(decl), names: []word{r.word(decl.Name, 0)}}
				if decl.Recv != nil {
					p.kind = methodPiece
				}
				r.declare(p)
				code[p] = decl
			}
		}
	}
	r.first = r.notebook.last
	for p, node := range code {
		r.note(p, node, r.first)
		if name := ""; p.kind == methodPiece {
			name = receiverName(node.(*ast.FuncDecl))
			if i := slices.IndexFunc(p.mentions, func(w word) bool { return w.name == name }); i >= 0 {
				p.receiver, p.receiverName = r.lookup(name, r.first), p.mentions[i]
				p.mentions = slices.Delete(p.mentions, i, i+1)
			}
		}
	}
	for _, spec := range r.inOrderOfUse(early) {
		r.declareVar(spec, true)
	}
	for _, stmt := range r.statements() {
		if decl, ok := stmt.(*ast.DeclStmt); ok {
			for _, spec := range valueSpecs(decl.Decl.(*ast.GenDecl)) {
				r.declareVar(spec, false)
			}
		} else if define, ok := stmt.(*ast.AssignStmt); ok && define.Tok == token.DEFINE && allNames(define.Lhs) {
			r.declareDefined(define)
		} else {
			r.note(r.body, stmt, r.notebook.last)
		}
	}
	for _, decl := range inits {
		r.note(r.body, decl, r.notebook.last)
	}
	r.notebookCell.last = r.notebook.last
}

func allNames(list []ast.Expr) bool {
	return !slices.ContainsFunc(list, func(e ast.Expr) bool { _, ok := e.(*ast.Ident); return !ok })
}

func (r *cellReader) word(id *ast.Ident, view int) word { return word{r.span(id), id.Name, view} }

// declareFixed returns nil for imports, each of which is a piece that mentions nothing.
func (r *cellReader) declareFixed(decl *ast.GenDecl) *piece {
	p := &piece{cell: r.notebookCell, span: r.span(decl), types: map[string]ast.Expr{}}
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.ImportSpec:
			r.declare(&piece{cell: r.notebookCell, kind: importPiece, path: importPath(spec), names: []word{{name: importName(spec)}}})
		case *ast.TypeSpec:
			p.names, p.types[spec.Name.Name] = append(p.names, r.word(spec.Name, 0)), spec.Type
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				p.names = append(p.names, r.word(name, 0))
			}
		}
	}
	if decl.Tok == token.IMPORT {
		return nil
	}
	r.declare(p)
	return p
}

// inOrderOfUse puts a package-level var after those that its value needs, as Go does.
func (r *cellReader) inOrderOfUse(specs []*ast.ValueSpec) (sorted []*ast.ValueSpec) {
	seen := map[any]bool{}
	var visit func(ast.Node)
	visit = func(decl ast.Node) {
		if seen[decl] {
			return
		}
		seen[decl] = true
		for n := range ast.Preorder(decl) {
			if id, ok := n.(*ast.Ident); ok && r.shared[id.Obj] && (id.Obj.Kind == ast.Var || id.Obj.Kind == ast.Fun) {
				visit(id.Obj.Decl.(ast.Node))
			}
		}
		if spec, ok := decl.(*ast.ValueSpec); ok {
			sorted = append(sorted, spec)
		}
	}
	for _, spec := range specs {
		visit(spec)
	}
	return sorted
}

func (r *cellReader) declareVar(spec *ast.ValueSpec, early bool) {
	p := &piece{cell: r.notebookCell, kind: variablePiece, span: r.span(spec), variable: &variable{early: early}}
	if spec.Type != nil {
		p.variable.typ = r.span(spec.Type)
		r.note(p, spec.Type, r.notebook.last)
	}
	r.declareVariables(p, spec.Names, spec.Values, func(*ast.Ident) bool { return false })
}

func (r *cellReader) declareDefined(stmt *ast.AssignStmt) {
	at := r.offset(stmt.TokPos)
	p := &piece{cell: r.notebookCell, kind: variablePiece, span: r.span(stmt), variable: &variable{define: span{at, at + len(":=")}}}
	var names []*ast.Ident
	for _, name := range stmt.Lhs {
		names = append(names, name.(*ast.Ident))
	}
	r.declareVariables(p, names, stmt.Rhs, func(id *ast.Ident) bool { return r.shared[id.Obj] })
}

func (r *cellReader) declareVariables(p *piece, names []*ast.Ident, values []ast.Expr, isOld func(*ast.Ident) bool) {
	v := p.variable
	for _, value := range values {
		r.note(p, value, r.notebook.last)
		if len(values) == len(names) {
			v.items = append(v.items, r.span(value))
		}
		v.values = span{r.span(values[0]).start, r.span(value).end}
	}
	for _, id := range names {
		v.names, v.reused = append(v.names, r.span(id)), append(v.reused, isOld(id) || id.Name == "_")
		if isOld(id) {
			p.mentions = append(p.mentions, r.word(id, r.notebook.last))
		} else if id.Name != "_" {
			p.names, r.shared[id.Obj] = append(p.names, r.word(id, 0)), id.Obj != nil
		}
	}
	r.declare(p)
}

// note adds to p what code mentions at view.
func (r *cellReader) note(p *piece, code ast.Node, view int) {
	ast.PreorderStack(code, nil, func(n ast.Node, stack []ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			p.selectors = append(p.selectors, r.word(n.Sel, view))
		case *ast.InterfaceType:
			for _, method := range n.Methods.List {
				for _, name := range method.Names {
					p.selectors = append(p.selectors, word{name: name.Name, view: view})
				}
			}
		case *ast.Ident:
			w, outer := r.word(n, view), r.free[n] || r.shared[n.Obj]
			if pair, ok := parent(stack).(*ast.KeyValueExpr); ok && pair.Key == n {
				outer = (n.Obj == nil || outer) && r.hasValuesAsKeys(stack[:len(stack)-1], view)
			}
			if outer && n.Name != "_" && !slices.ContainsFunc(p.names, func(name word) bool { return name.span == w.span }) {
				p.mentions = append(p.mentions, w)
			}
		}
		return true
	})
}

func parent(stack []ast.Node) ast.Node {
	if len(stack) == 0 {
		return nil
	}
	return stack[len(stack)-1]
}

// hasValuesAsKeys tells a map's or an array's literal, at the top of stack, from a struct's.
func (r *cellReader) hasValuesAsKeys(stack []ast.Node, view int) bool {
	switch r.literalType(stack, view).(type) {
	case *ast.MapType, *ast.ArrayType:
		return true
	}
	return false
}

func (r *cellReader) literalType(stack []ast.Node, view int) ast.Expr {
	literal, ok := parent(stack).(*ast.CompositeLit)
	if !ok {
		return nil
	}
	t, outer := literal.Type, stack[:len(stack)-1]
	if t == nil { // it is left out inside another literal
		pair, _ := parent(outer).(*ast.KeyValueExpr)
		if pair != nil {
			outer = outer[:len(outer)-1]
		}
		switch container := r.literalType(outer, view).(type) {
		case *ast.ArrayType:
			t = container.Elt
		case *ast.MapType:
			if t = container.Value; pair != nil && pair.Key == literal {
				t = container.Key
			}
		}
	}
	const longestChain = 20 // a type may be declared as itself
	for range longestChain {
		switch named := t.(type) {
		case *ast.StarExpr:
			t = named.X
		case *ast.IndexExpr:
			t = named.X
		case *ast.IndexListExpr:
			t = named.X
		case *ast.Ident:
			if t = nil; named.Obj != nil {
				if spec, ok := named.Obj.Decl.(*ast.TypeSpec); ok {
					t = spec.Type
				}
			} else if p := r.lookup(named.Name, view); p != nil {
				t = p.types[named.Name]
			}
		}
	}
	return t
}
