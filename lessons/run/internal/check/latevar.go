package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A lateVar is a var declaration that follows a statement in a bare cell. Its
// value may depend on that statement, so it is a local of main. If a function
// needs it too, it is hoisted: declared in the package, and assigned in place.
type lateVar struct {
	decl    *ast.GenDecl // from the first parse
	span    span
	specs   []lateSpec
	hoisted bool
}

type lateSpec struct {
	names       []span
	typ, values span     // empty when left out
	inferred    []string // a type for each name, when typ is left out
}

func (u *unit) findLateVars() {
	for _, stmt := range u.statements() {
		switch stmt := stmt.(type) {
		case *ast.AssignStmt:
			for _, left := range stmt.Lhs {
				if id, ok := left.(*ast.Ident); ok && stmt.Tok == token.DEFINE {
					u.locals[id.Name] = true
				}
			}
		case *ast.DeclStmt:
			u.lateVars = append(u.lateVars, u.newLateVar(stmt.Decl.(*ast.GenDecl)))
		}
	}
}

func (u *unit) newLateVar(decl *ast.GenDecl) *lateVar {
	v := &lateVar{decl: decl, span: u.span(decl)}
	for _, spec := range valueSpecs(decl) {
		var s lateSpec
		for _, name := range spec.Names {
			s.names = append(s.names, u.span(name))
		}
		if spec.Type != nil {
			s.typ = u.span(spec.Type)
		}
		if n := len(spec.Values); n > 0 {
			s.values = span{u.span(spec.Values[0]).start, u.span(spec.Values[n-1]).end}
		}
		v.specs = append(v.specs, s)
	}
	return v
}

func valueSpecs(decl *ast.GenDecl) (specs []*ast.ValueSpec) {
	for _, spec := range decl.Specs {
		if spec, ok := spec.(*ast.ValueSpec); ok {
			specs = append(specs, spec)
		}
	}
	return specs
}

func (u *unit) lateVarIn(c chunk) *lateVar {
	if c.late {
		for _, v := range u.lateVars {
			if c.contains(v.span.start) {
				return v
			}
		}
	}
	return nil
}

func (s lateSpec) allNames() span { return span{s.names[0].start, s.names[len(s.names)-1].end} }

func (v *lateVar) writeDeclarations(t *text) {
	for _, s := range v.specs {
		for i, name := range s.names {
			t.add(name.start, "var ")
			t.copy(name)
			t.add(name.start, " ")
			if s.inferred != nil {
				t.add(name.start, s.inferred[i])
			} else {
				t.copy(s.typ)
			}
			t.add(name.start, "\n")
		}
	}
}

func (v *lateVar) writeAssignments(t *text) {
	for _, s := range v.specs {
		s.writeAssignment(t)
	}
}

func (s lateSpec) writeAssignment(t *text) {
	if s.values != (span{}) {
		t.copy(s.allNames())
		t.add(s.values.start, " = ")
		t.copy(s.values)
		t.add(s.values.end, "\n")
	}
}

// hoistLateVars hoists the late vars that are named outside main.
func (p *Program) hoistLateVars() (changed bool) {
	own := p.own()
	if len(own.lateVars) == 0 {
		return false
	}
	wanted := p.namesOutsideMain()
	for _, stmt := range own.statements() {
		stmt, ok := stmt.(*ast.DeclStmt)
		if !ok {
			continue
		}
		i := slices.IndexFunc(own.lateVars, func(v *lateVar) bool { return v.span == own.span(stmt) })
		specs := valueSpecs(stmt.Decl.(*ast.GenDecl))
		if i < 0 || own.lateVars[i].hoisted || !slices.ContainsFunc(specs, func(s *ast.ValueSpec) bool {
			return slices.ContainsFunc(s.Names, func(id *ast.Ident) bool { return wanted[id.Name] })
		}) {
			continue
		}
		if v := own.lateVars[i]; p.inferTypes(v, specs) {
			v.hoisted, changed = true, true
		}
	}
	return changed
}

// namesOutsideMain returns the names that declarations mention and that the
// program does not declare in their scope.
func (p *Program) namesOutsideMain() map[string]bool {
	names := map[string]bool{}
	for _, u := range p.units {
		for _, decl := range u.declarations() {
			for n := range ast.Preorder(decl) {
				if id, ok := n.(*ast.Ident); ok && id.Name != "_" {
					if obj := p.Info.ObjectOf(id); obj == nil || obj.Parent() == types.Universe {
						names[id.Name] = true
					}
				}
			}
		}
	}
	return names
}

// inferTypes spells out the types that v leaves out, unless one is in error.
func (p *Program) inferTypes(v *lateVar, specs []*ast.ValueSpec) bool {
	for i, spec := range specs {
		if spec.Type != nil {
			continue
		}
		v.specs[i].inferred = nil
		for _, name := range spec.Names {
			obj := p.Info.Defs[name]
			if !hasValidType(obj) {
				p.untyped[name.Name] = true
				return false
			}
			v.specs[i].inferred = append(v.specs[i].inferred, p.spell(p.own(), obj.Type()))
		}
	}
	return true
}

// dropStrandedVars removes from used cells the late vars whose values come
// from := variables, which a used cell does not bring along.
func (p *Program) dropStrandedVars(errs []types.Error) (changed bool) {
	for _, err := range errs {
		name, undefined := strings.CutPrefix(err.Msg, "undefined: ")
		u := p.unitAt(err.Pos)
		if !undefined || u == nil || !u.used || !u.locals[name] {
			continue
		}
		for _, decl := range u.file.Decls {
			decl, ok := decl.(*ast.GenDecl)
			if !ok || !slices.ContainsFunc(u.lateVars, func(v *lateVar) bool { return v.span.contains(u.offset(decl.Pos())) }) {
				continue
			}
			for _, spec := range valueSpecs(decl) {
				if spec.Pos() <= err.Pos && err.Pos < spec.End() {
					u.dropSpec(decl, spec)
					for _, id := range spec.Names {
						u.locals[id.Name] = true
					}
					changed = true
				}
			}
		}
	}
	return changed
}
