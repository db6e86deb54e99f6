package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"

	"github.com/mazebook/mazebook/lessons/run/internal/library"
)

// inferImports imports every library package whose name comes before a dot.
// Where that name turns out to be a variable, dropUnusedImports takes it back.
func (u *unit) inferImports(declared map[string]bool) {
	if u.form == whole {
		return
	}
	qualifiers := map[string]bool{}
	for i, t := range u.tokens {
		if t.kind == token.IDENT && kindAt(u.tokens, i+1) == token.PERIOD && kindAt(u.tokens, i-1) != token.PERIOD {
			qualifiers[t.text] = true
		}
	}
	for _, importPath := range library.Packages() {
		if name := path.Base(importPath); qualifiers[name] && !declared[name] && !u.importsName(name) {
			u.inferred[importPath] = true
		}
	}
}

func (u *unit) importsName(name string) bool {
	return slices.ContainsFunc(u.file.Imports, func(spec *ast.ImportSpec) bool { return importName(spec) == name })
}

func importPath(spec *ast.ImportSpec) string {
	unquoted, _ := strconv.Unquote(spec.Path.Value) // the parser has checked the literal
	return unquoted
}

func importName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	return path.Base(importPath(spec))
}

// dropUnusedImports removes the unused imports that are not the reader's
// fault: inferred ones, and those of bare cells and of used cells.
func (p *Program) dropUnusedImports() (changed bool) {
	for _, u := range p.units {
		used := p.importsUsedIn(u.file)
		for _, decl := range u.file.Decls {
			decl, ok := decl.(*ast.GenDecl)
			if !ok || decl.Tok != token.IMPORT {
				continue
			}
			for _, spec := range decl.Specs {
				spec := spec.(*ast.ImportSpec)
				name, path := importName(spec), importPath(spec)
				switch {
				case used[name] || name == "_" || name == "." && (used["."+path] || used["."]):
				case u.inferred[path] && spec.Name == nil:
					delete(u.inferred, path)
					changed = true
				case u.used || u.form == bare && slices.Contains(library.Packages(), path):
					u.dropSpec(decl, spec)
					changed = true
				}
			}
		}
	}
	return changed
}

// importsUsedIn returns the package names that file uses, and "."+path for
// each package that it uses through a dot import. A lone "." stands for an
// undefined name, which any dot import may have been meant to give.
func (p *Program) importsUsedIn(file *ast.File) map[string]bool {
	used := map[string]bool{}
	var visit func(ast.Node) bool
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			// The checker skips some operands of a faulty expression.
			if id, ok := n.X.(*ast.Ident); ok && p.Info.Uses[id] == nil {
				used[id.Name] = true
			}
			ast.Inspect(n.X, visit)
			return false
		case *ast.Ident:
			if n.IsExported() && p.Info.ObjectOf(n) == nil {
				used["."] = true
			}
			if obj := p.Info.Uses[n]; obj != nil && obj.Pkg() != nil {
				if _, isPackage := obj.(*types.PkgName); isPackage {
					used[n.Name] = true
				} else if obj.Parent() == obj.Pkg().Scope() {
					used["."+obj.Pkg().Path()] = true
				}
			}
		}
		return true
	}
	ast.Inspect(file, visit)
	return used
}
