package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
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
	members := map[string][]string{}
	for i, t := range u.tokens {
		if t.kind == token.IDENT && kindAt(u.tokens, i+1) == token.PERIOD && kindAt(u.tokens, i-1) != token.PERIOD && i+2 < len(u.tokens) {
			members[t.text] = append(members[t.text], u.tokens[i+2].text)
		}
	}
	chosen := map[string]string{}
	for _, path := range library.Packages() {
		name := library.Name(path)
		if _, imported := u.importNamed(name); members[name] == nil || declared[name] || imported {
			continue
		}
		// Of math/rand and its v2, the first is meant unless only the second will do.
		if first := chosen[name]; first == "" || countMembers(path, members[name]) > countMembers(first, members[name]) {
			chosen[name] = path
		}
	}
	maps.Copy(u.inferred, chosen)
}

func countMembers(path string, names []string) (count int) {
	pkg, _ := library.Importer().Import(path) // it is in the library
	for _, name := range names {
		if pkg.Scope().Lookup(name) != nil {
			count++
		}
	}
	return count
}

// importNamed returns the path that name imports, by the reader's word or by inference.
func (u *unit) importNamed(name string) (path string, ok bool) {
	if path, ok = u.inferred[name]; !ok {
		for _, spec := range u.file.Imports {
			if importName(spec) == name && !u.text.isAdded(int(spec.Pos()-u.file.FileStart)) {
				return importPath(spec), true
			}
		}
	}
	return path, ok
}

func importPath(spec *ast.ImportSpec) string {
	unquoted, _ := strconv.Unquote(spec.Path.Value) // the parser has checked the literal
	return unquoted
}

func importName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	return library.Name(importPath(spec))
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
				case u.inferred[name] == path:
					delete(u.inferred, name)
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
