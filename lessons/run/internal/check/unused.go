package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// useUnusedVars adds "_ = x" for each unused variable among a bare cell's
// statements, so that the program is one that Go accepts. A declared func is
// finished code, and keeps Go's rule.
func (p *Program) useUnusedVars(errs []types.Error) (changed bool) {
	unused := map[token.Pos]bool{}
	for _, err := range errs {
		unused[err.Pos] = unused[err.Pos] || strings.Contains(err.Msg, "declared and not used")
	}
	for _, u := range p.units {
		if u.form != bare || len(unused) == 0 {
			continue
		}
		declarations := len(u.declarations())
		for i, decl := range u.file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && i < declarations && !u.text.isAdded(int(f.Pos()-u.file.FileStart)) {
				continue
			}
			ast.PreorderStack(decl, nil, func(n ast.Node, stack []ast.Node) bool {
				if id, ok := n.(*ast.Ident); ok && unused[id.Pos()] && !u.mended[u.offset(id.Pos())] {
					u.mended[u.offset(id.Pos())] = true
					if after, before := scopeStart(stack); after.IsValid() {
						at := u.offsetAfter(after)
						u.patches[span{at, at}] += before + "_ = " + id.Name + ";"
						changed = true
					}
				}
				return true
			})
		}
	}
	return changed
}

// scopeStart finds the first place for a statement that can see the variable
// declared inside the last of path. It returns the byte to write after, and what to write first.
func scopeStart(path []ast.Node) (after token.Pos, before string) {
	for i, n := range slices.Backward(path) {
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
			if path[i+1] == n.Comm {
				return n.Colon, ""
			}
			return path[i+1].End() - 1, ";"
		case *ast.BlockStmt, *ast.CaseClause:
			return path[i+1].End() - 1, ";"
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
