package check

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"strings"

	"github.com/mazebook/mazebook/lessons/run/internal/library"
)

// harness imports package harness, and returns its name.
func (u *unit) harness() string {
	const name = "harness" + prime
	u.inferred[name] = library.Harness
	return name
}

// readable writes a type as the reader would.
func (p *Program) readable(t types.Type) string {
	return unprimed(types.TypeString(t, func(pkg *types.Package) string {
		if pkg == p.Package {
			return ""
		}
		return pkg.Name()
	}))
}

// actsOnStream matches the library's calls that are made for what they do.
var actsOnStream = regexp.MustCompile(`^([FS]?scan|Scan|Fprint|Print|Write|Flush|Close|Sync|Unread|Discard)`)

// showLastExpression hands the value of a bare cell's last expression to the
// harness. In a replayed cell it only makes that a statement.
func (p *Program) showLastExpression() (changed bool) {
	for _, u := range p.units {
		statements := u.statements()
		for len(statements) > 0 && isEmpty(statements[len(statements)-1]) {
			statements = statements[:len(statements)-1]
		}
		if u.shown || len(statements) == 0 {
			continue
		}
		last, ok := statements[len(statements)-1].(*ast.ExprStmt)
		if !ok {
			continue
		}
		t, name := p.valueType(last.X), "_ = ("
		if t == nil {
			continue
		}
		if !u.used && !p.input.Plain && p.input.Call == "" {
			name = fmt.Sprintf("%s.Type(%q).Show(", u.harness(), p.readable(t))
		} else if _, several := t.(*types.Tuple); several {
			continue // a call, and so a statement already
		}
		start := u.offset(last.Pos())
		end := u.offsetAfter(last.End() - 1)
		u.patches[span{start, start}] += name
		u.patches[span{end, end}] += ")"
		u.shown, changed = true, true
	}
	return changed
}

func isEmpty(stmt ast.Stmt) bool { _, ok := stmt.(*ast.EmptyStmt); return ok }

// valueType returns the type of what e shows, or nil.
func (p *Program) valueType(e ast.Expr) types.Type {
	result := p.Info.Types[e]
	if !result.IsValue() || result.IsNil() || strings.Contains(result.Type.String(), "invalid type") {
		return nil
	}
	if signature, ok := result.Type.(*types.Signature); ok && signature.TypeParams() != nil {
		return nil
	}
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok {
		id, _ := ast.Unparen(call.Fun).(*ast.Ident)
		if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
			id = selector.Sel
		}
		switch callee := p.Info.Uses[id].(type) {
		case *types.Builtin:
			if callee.Name() == "copy" {
				return nil
			}
		case *types.Func:
			if callee.Pkg() != p.Package && actsOnStream.MatchString(callee.Name()) {
				return nil
			}
		}
	}
	if tuple, ok := result.Type.(*types.Tuple); ok {
		var unnamed []*types.Var
		for v := range tuple.Variables() {
			unnamed = append(unnamed, types.NewParam(token.NoPos, nil, "", v.Type()))
		}
		return types.NewTuple(unnamed...)
	}
	return types.Default(result.Type)
}

// prepareCall ends the program with a call that lacks its arguments, for the
// type checker to find the function. A main of the reader's own is not run.
func (p *Program) prepareCall() {
	if p.input.Call == "" {
		return
	}
	u := p.own()
	u.epilogue = fmt.Sprintf("%s.Return(%s())", u.harness(), p.callee())
	depth := 0
	for i, t := range u.tokens {
		if depth += nesting(t.kind); depth == 0 && t.text == "main" && kindAt(u.tokens, i-1) == token.FUNC {
			u.patches[span{t.offset, t.offset + len(t.text)}] = "_"
		}
	}
}

func (p *Program) callee() string { return cmp.Or(p.names[p.input.Call], p.input.Call) }

// completeCall gives the call its arguments, or says why there can be none.
func (p *Program) completeCall() (changed bool) {
	u := p.own()
	if u.epilogue == "" || p.called {
		return false
	}
	main := u.file.Decls[len(u.file.Decls)-1].(*ast.FuncDecl)
	_, object := p.Package.Scope().Innermost(main.Body.Rbrace).LookupParent(p.callee(), main.Body.Rbrace)
	var signature *types.Signature
	if _, isType := object.(*types.TypeName); object != nil && !isType {
		signature, _ = object.Type().Underlying().(*types.Signature)
	}
	p.called, u.epilogue = true, "return"
	switch {
	case signature == nil:
		p.callFault = &Fault{Message: "call: there is no function " + p.input.Call}
		return true
	case signature.TypeParams() != nil:
		fault := p.faultAt(object.Pos(), "call: "+p.input.Call+" is generic, so its arguments have no types to be read as")
		p.callFault = &fault
		return true
	case !hasValidType(object): // which has its own error
		return true
	}
	var args []string
	for i := range signature.Params().Len() {
		param := signature.Params().At(i)
		name := fmt.Sprintf("%s (%s)", cmp.Or(strings.Trim(param.Name(), "_"), fmt.Sprint("parameter ", i+1)), p.readable(param.Type()))
		args = append(args, fmt.Sprintf("*%s.Argument(%q, %t, new(%s)).(*%[4]s)", u.harness(), name, i == signature.Params().Len()-1, p.spell(u, param.Type())))
	}
	if u.epilogue = p.callee() + "(" + strings.Join(args, ", "); signature.Variadic() {
		u.epilogue += "..."
	}
	if u.epilogue += ")"; signature.Results().Len() > 0 {
		u.epilogue = u.harness() + ".Return(" + u.epilogue + ")"
	}
	return true
}
