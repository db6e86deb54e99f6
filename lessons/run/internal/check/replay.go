package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A part is what a unit has of a notebook's cell.
//
// The cell's variables are declared in the package, and its statements set them.
// Those of an earlier cell are the body of an init function, which Go runs in the
// order of the files.
type part struct {
	cell      *notebookCell
	instances []*instance
	runs      bool
	// keepsLocals is for the program's own cell, if no function needs its := variables.
	keepsLocals bool
	prologue    string
	// types has the type of each variable, by where it is declared, once that is known.
	types map[span]string
}

func (u *unit) hoists(in *instance) bool {
	return in.variable != nil && (in.variable.early || !u.part.keepsLocals)
}

func (u *unit) renderPart(t *text) {
	write := func(c chunk) {
		t.copy(c.span)
		t.add(c.end, "\n")
	}
	for _, c := range u.chunks {
		if c.kind == importDecl {
			write(c)
		}
	}
	var kept []int
	var early, late []*instance
	for _, in := range u.part.instances {
		switch {
		case in.kind == importPiece:
		case in.piece == in.cell.body:
			for _, w := range in.names {
				kept = append(kept, w.start)
			}
		case in.variable == nil:
			kept = append(kept, in.span.start)
		case u.hoists(in):
			if u.declareVariables(t, in.variable); in.variable.early {
				early = append(early, in)
			} else {
				late = append(late, in)
			}
		}
	}
	if u.part.runs && (u.part.prologue != "" || early != nil) {
		t.hide("func init() {\n" + u.part.prologue + "\n")
		for _, in := range early {
			in.variable.writeAssignment(t)
		}
		t.hide("}\n")
	}
	slices.Sort(kept)
	for _, c := range u.chunks {
		if i, _ := slices.BinarySearch(kept, c.start); i < len(kept) && c.contains(kept[i]) {
			write(c)
		}
	}
	if !u.part.runs || u.form != bare {
		return
	}
	if u.used {
		t.add(0, "func init() {\n")
	} else {
		t.add(0, "func main() {\n")
	}
	for _, c := range u.chunks {
		if c.kind == statement || c.late && u.part.keepsLocals {
			t.copy(c.span)
		} else if c.late {
			for _, in := range late {
				if c.contains(in.span.start) {
					in.variable.writeAssignment(t)
				}
			}
		}
	}
	u.endMain(t)
}

// declareVariables leaves it to the type checker to find their types from
// their values, until those types can be written out.
func (u *unit) declareVariables(t *text, v *variable) {
	declare := func(name span, rest func()) {
		t.add(name.start, "var ")
		t.copy(name)
		t.add(name.start, " ")
		rest()
		t.add(name.start, "\n")
	}
	unknown := false
	for i, name := range v.names {
		switch {
		case v.reused[i]:
		case v.typ != span{}:
			declare(name, func() { t.copy(v.typ) })
		case u.part.types[name] != "":
			declare(name, func() { t.add(name.start, u.part.types[name]) })
		case v.items != nil:
			declare(name, func() { t.add(name.start, "= "); t.copy(v.items[i]) })
		default:
			unknown = true
		}
	}
	if !unknown {
		return
	}
	for i, name := range v.names {
		if t.add(name.start, []string{"var ", ", "}[min(i, 1)]); v.reused[i] {
			t.add(name.start, "_")
		} else {
			t.copy(name)
		}
	}
	t.add(v.values.start, " = ")
	t.copy(v.values)
	t.add(v.values.end, "\n")
}

// spellTypes writes out the types of a notebook's variables, unless they are in error.
func (p *Program) spellTypes() (changed bool) {
	if p.linker == nil {
		return false
	}
	for _, u := range p.units {
		for _, decl := range u.file.Decls {
			decl, ok := decl.(*ast.GenDecl)
			if !ok || decl.Tok != token.VAR {
				continue
			}
			spec := decl.Specs[0].(*ast.ValueSpec)
			if spec.Type != nil || slices.ContainsFunc(spec.Names, func(id *ast.Ident) bool { return id.Name != "_" && !hasValidType(p.Info.Defs[id]) }) {
				continue
			}
			for _, id := range spec.Names {
				if id.Name == "_" {
					continue
				}
				if u.part.types == nil {
					u.part.types = map[span]string{}
				}
				u.part.types[u.span(id)], changed = p.spell(u, p.Info.Defs[id].Type()), true
			}
		}
	}
	return changed
}

func hasValidType(object types.Object) bool {
	return object != nil && !strings.Contains(object.Type().String(), "invalid type")
}

// spell writes a type for a unit, which gets the imports that this takes.
func (p *Program) spell(u *unit, t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg == p.Package {
			return ""
		}
		name := pkg.Name()
		for {
			path, imported := u.importNamed(name)
			if path == pkg.Path() {
				return name
			}
			if !imported && p.Package.Scope().Lookup(name) == nil {
				u.inferred[name] = pkg.Path()
				return name
			}
			name += "_"
		}
	})
}
