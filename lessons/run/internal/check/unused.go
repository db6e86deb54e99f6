package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/astutil"
)

// useUnusedVars adds "_ = x" for each unused variable among a bare cell's
// statements, so that the program is one that Go accepts. A declared func is
// finished code, and keeps Go's rule.
func (p *Program) useUnusedVars(errs []types.Error) (changed bool) {
	for _, err := range errs {
		u := p.unitAt(err.Pos)
		if u == nil || u.form != bare || !strings.Contains(err.Msg, "declared and not used") || u.mended[u.offset(err.Pos)] {
			continue
		}
		u.mended[u.offset(err.Pos)] = true
		path, _ := astutil.PathEnclosingInterval(u.file, err.Pos, err.Pos+1)
		id, ok := path[0].(*ast.Ident)
		if !ok || u.isInDeclaredFunc(path) {
			continue
		}
		if after, before := scopeStart(path); after.IsValid() {
			at := u.offset(after) + 1
			u.patches[span{at, at}] += before + "_ = " + id.Name + ";"
			changed = true
		}
	}
	return changed
}

func (u *unit) isInDeclaredFunc(path []ast.Node) bool {
	function, ok := path[len(path)-2].(*ast.FuncDecl) // the last is the file
	return ok && slices.Contains(u.declarations(), ast.Decl(function))
}

// scopeStart finds the first place for a statement that can see the variable
// declared at path[0]. It returns the byte to write after, and what to write first.
func scopeStart(path []ast.Node) (after token.Pos, before string) {
	for i, n := range path {
		switch n := n.(type) {
		case *ast.IfStmt:
			return n.Body.Lbrace, ""
		case *ast.ForStmt:
			return n.Body.Lbrace, ""
		case *ast.RangeStmt:
			return n.Body.Lbrace, ""
		case *ast.SwitchStmt:
			return firstClause(n.Body)
		case *ast.TypeSwitchStmt:
			return firstClause(n.Body)
		case *ast.CommClause:
			if path[i-1] == n.Comm {
				return n.Colon, ""
			}
			return path[i-1].End() - 1, ";"
		case *ast.BlockStmt, *ast.CaseClause:
			return path[i-1].End() - 1, ";"
		}
	}
	return token.NoPos, ""
}

func firstClause(body *ast.BlockStmt) (after token.Pos, before string) {
	if len(body.List) == 0 {
		return body.Lbrace, "default:"
	}
	return body.List[0].(*ast.CaseClause).Colon, ""
}
