package check

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"
)

// replaceDeclarations takes out of the used cells their main, their statements
// and whatever a later cell declares again. It returns the package-level names.
func (p *Program) replaceDeclarations() map[string]bool {
	later := map[string]bool{"main": true}
	for _, u := range slices.Backward(p.units) {
		declarations := slices.Clone(u.declarations())
		for _, v := range u.lateVars {
			declarations = append(declarations, v.decl)
		}
		names := map[string]bool{}
		replaced := func(name string) bool {
			names[name] = name != "_" && name != "init"
			return u.used && later[name]
		}
		for _, decl := range declarations {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				name, receiver := decl.Name.Name, receiverName(decl)
				if receiver != "" {
					name = receiver + "." + name
				}
				if replaced(name) || later[receiver] {
					u.drop(decl)
				}
			case *ast.GenDecl:
				u.replaceSpecs(decl, replaced)
			}
		}
		maps.Copy(later, names)
		u.declarationsOnly = u.used
	}
	return later
}

func (u *unit) replaceSpecs(decl *ast.GenDecl, replaced func(name string) bool) {
	var gone []ast.Spec
	var blanked []*ast.Ident
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			if replaced(spec.Name.Name) {
				gone = append(gone, spec)
			}
		case *ast.ValueSpec:
			var names []*ast.Ident
			for _, name := range spec.Names {
				if replaced(name.Name) {
					names = append(names, name)
				}
			}
			// A constant in a group keeps its line, which iota counts.
			if len(names) == len(spec.Names) && (decl.Tok == token.VAR || len(decl.Specs) == 1) {
				gone = append(gone, spec)
			} else {
				blanked = append(blanked, names...)
			}
		}
	}
	for _, name := range blanked {
		u.patches[u.span(name)] = "_"
	}
	for _, spec := range gone {
		u.dropSpec(decl, spec)
	}
}

// drop removes a declaration with the comments that go with it.
func (u *unit) drop(decl ast.Decl) {
	start := u.offset(decl.Pos())
	for _, c := range u.chunks {
		if c.contains(start) {
			maps.DeleteFunc(u.patches, func(s span, _ string) bool { return c.contains(s.start) })
			u.patches[c.span] = ""
		}
	}
}

func (u *unit) dropSpec(decl *ast.GenDecl, spec ast.Spec) {
	if len(decl.Specs) == 1 {
		u.drop(decl)
		return
	}
	s := u.span(spec)
	for _, t := range u.tokens {
		if t.offset >= s.end {
			if t.kind == token.SEMICOLON && t.text == ";" {
				s.end = t.offset + 1
			}
			break
		}
	}
	maps.DeleteFunc(u.patches, func(inner span, _ string) bool { return s.contains(inner.start) })
	u.patches[s] = ""
}

// receiverName returns the name of a method's type, or "" for a function.
func receiverName(decl *ast.FuncDecl) (name string) {
	if decl.Recv == nil || len(decl.Recv.List) == 0 {
		return ""
	}
	for n := range ast.Preorder(decl.Recv.List[0].Type) {
		if id, ok := n.(*ast.Ident); ok {
			return id.Name
		}
	}
	return ""
}
