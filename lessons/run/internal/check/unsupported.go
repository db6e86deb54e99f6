package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/mazebook/mazebook/lessons/run/internal/library"
)

// unsupported returns the uses of packages and names that the library leaves out.
func (p *Program) unsupported() (faults []Fault) {
	add := func(pos token.Pos, what string) {
		fault := p.faultAt(pos, what+" is not available in this playground")
		fault.Unsupported = true
		faults = append(faults, fault)
	}
	for _, u := range p.units {
		for _, spec := range u.file.Imports {
			path := importPath(spec)
			host, _, _ := strings.Cut(path, "/")
			exists := library.IsStandard(path) || path == "C" || strings.Contains(strings.Trim(host, "."), ".")
			if exists && !slices.Contains(library.Packages(), path) {
				add(spec.Path.Pos(), "package "+path)
			}
		}
		for n := range ast.Preorder(u.file) {
			if id, ok := n.(*ast.Ident); ok && id.IsExported() && p.Info.ObjectOf(id) == nil {
				for _, spec := range u.file.Imports {
					if importName(spec) == "." && library.Withheld(importPath(spec), id.Name) {
						add(id.Pos(), importPath(spec)+"."+id.Name)
					}
				}
			}
			selector, ok := n.(*ast.SelectorExpr)
			if !ok {
				continue
			}
			if pkg, name := p.missingMember(selector); pkg != nil && library.Withheld(pkg.Path(), name) {
				add(selector.Sel.Pos(), pkg.Name()+"."+name)
			}
			id, ok := selector.X.(*ast.Ident)
			if !ok {
				continue
			}
			switch obj := p.Info.Uses[id].(type) {
			case *types.PkgName:
				if p.Info.Uses[selector.Sel] == nil && library.Withheld(obj.Imported().Path(), selector.Sel.Name) {
					add(id.Pos(), obj.Imported().Name()+"."+selector.Sel.Name)
				}
			case nil:
				if path := p.uninferredPackage(u, id); path != "" && selector.Sel.IsExported() {
					add(id.Pos(), "package "+path)
				}
			}
		}
	}
	return faults
}

// uninferredPackage returns the standard package that id would have imported
// if the library had it.
func (p *Program) uninferredPackage(u *unit, id *ast.Ident) string {
	if u.form == whole {
		return ""
	}
	if scope := p.Package.Scope().Innermost(id.Pos()); scope != nil {
		if _, obj := scope.LookupParent(id.Name, id.Pos()); obj != nil {
			return ""
		}
	}
	for _, parent := range []string{"", "container/", "encoding/", "io/", "math/", "net/", "os/", "path/", "runtime/", "sync/", "text/", "unicode/"} {
		if path := parent + id.Name; library.IsStandard(path) && !slices.Contains(library.Packages(), path) {
			return path
		}
	}
	return ""
}

// missingMember returns the package and a name such as "File.Stat" when
// selector asks a named type for something that it does not have.
func (p *Program) missingMember(selector *ast.SelectorExpr) (*types.Package, string) {
	t := types.Unalias(p.Info.TypeOf(selector.X))
	if pointer, ok := t.(*types.Pointer); ok {
		t = types.Unalias(pointer.Elem())
	}
	named, ok := t.(*types.Named)
	if !ok || p.Info.Uses[selector.Sel] != nil {
		return nil, ""
	}
	return named.Obj().Pkg(), named.Obj().Name() + "." + selector.Sel.Name
}
