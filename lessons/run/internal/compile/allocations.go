package compile

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
)

// largeAllocation follows package support, which cannot be imported here.
const largeAllocation = 4 << 10

// announce has the program tell package support before it makes a large value.
func (r *rewriter) announce(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.BlockStmt:
		r.announceFixed(n.List)
	case *ast.CaseClause:
		r.announceFixed(n.Body)
	case *ast.CommClause:
		r.announceFixed(n.Body)
	case *ast.CallExpr:
		if size, count := r.made(n); size > 0 && r.Info.Types[count].Value == nil {
			r.wrap(count, fmt.Sprintf("%s.Making(%d, ", r.support, size))
			r.wrap(count, r.support+".Int(")
		}
	}
	return true
}

// announceFixed puts a call before each statement whose values have a known,
// large size. Their expressions stay as written, so that the compiler can still
// keep them on the stack.
func (r *rewriter) announceFixed(statements []ast.Stmt) {
	for _, statement := range statements {
		var largest int64
		ast.Inspect(statement, func(n ast.Node) bool {
			switch n.(type) {
			case *ast.BlockStmt, *ast.CaseClause, *ast.CommClause:
				return false // their own statements are announced
			}
			largest = max(largest, r.fixedSize(n))
			return true
		})
		if largest > largeAllocation {
			r.insert(statement.Pos(), fmt.Sprintf("%s.Making(%d, 1); ", r.support, largest))
		}
	}
}

// fixedSize returns how many bytes n itself makes, if its source says so.
func (r *rewriter) fixedSize(n ast.Node) int64 {
	switch n := n.(type) {
	case *ast.Ident:
		if v, ok := r.Info.Defs[n].(*types.Var); ok && v.Kind() == types.LocalVar {
			return sizeOf(v.Type())
		}
	case *ast.CompositeLit:
		return sizeOf(r.Info.TypeOf(n))
	case *ast.CallExpr:
		if r.calls(n, "new") {
			return sizeOf(r.Info.TypeOf(n.Args[0]))
		}
		if size, count := r.made(n); size > 0 && r.Info.Types[count].Value != nil {
			items, _ := constant.Int64Val(constant.ToInt(r.Info.Types[count].Value))
			return times(items, size)
		}
	}
	return 0
}

// made returns the size and the number of the items for which a call of make
// asks room. The size is 0 for any other call.
func (r *rewriter) made(call *ast.CallExpr) (size int64, count ast.Expr) {
	if !r.calls(call, "make") || len(call.Args) < 2 {
		return 0, nil
	}
	size = 16 // a guess, for a map, a channel or a type parameter
	if slice, ok := r.Info.TypeOf(call).Underlying().(*types.Slice); ok {
		size = sizeOf(slice.Elem())
	}
	return size, call.Args[len(call.Args)-1]
}

func (r *rewriter) calls(call *ast.CallExpr, builtin string) bool {
	return variable(r.Program, call.Fun) == types.Universe.Lookup(builtin)
}

// sizeOf is rough. Unlike types.Sizes it takes type parameters, as interfaces.
func sizeOf(t types.Type) (size int64) {
	switch t := t.Underlying().(type) {
	case *types.Array:
		return times(t.Len(), sizeOf(t.Elem()))
	case *types.Struct:
		for field := range t.Fields() {
			size += sizeOf(field.Type())
		}
		return size
	default:
		return types.SizesFor("gc", "amd64").Sizeof(types.Default(t))
	}
}

// times stops short of overflow.
func times(count, size int64) int64 {
	const pastAnyLimit = 1 << 41
	return size * min(count, max(pastAnyLimit/max(size, 1), 1))
}
