package effects

import (
	"go/ast"
	"go/token"
	"go/types"
)

// A walker notes the effects of one function's code.
type walker struct {
	*analysis
	frame *frame
	// context holds the locals of the declared functions that are called from
	// here. It is nil among a cell's own statements, where each call gets a new
	// one, so that show(a) and show(b) do not tie a to b.
	context *frame
	results *region
}

// A frame tells one call's local variables from another's.
type frame struct {
	// literal is nil unless the frame is a closure's, which sees its parent's too.
	literal *ast.FuncLit
	parent  *frame
}

func (w walker) variable(v types.Object) (own, pointed *region) {
	key := regionKey{owner: v}
	switch {
	case inLibrary(v):
		return w.libraryVariable(v.Pkg().Path() + "." + v.Name())
	case v.Pkg() != nil && v.Parent() != v.Pkg().Scope():
		key.frame = w.frame
		for f := w.frame; f.literal != nil && (v.Pos() < f.literal.Pos() || v.Pos() >= f.literal.End()); f = f.parent {
			key.frame = f.parent
		}
	}
	if own, key.pointed = w.region(key), true; hasPointers(v.Type()) {
		pointed = w.region(key)
	}
	return own, pointed
}

func (w walker) statements(root ast.Node) {
	ast.Inspect(root, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.AssignStmt:
			w.assignAll(n.Lhs, n.Rhs)
		case *ast.ValueSpec:
			names := make([]ast.Expr, len(n.Names))
			for i, name := range n.Names {
				names[i] = name
			}
			w.assignAll(names, n.Values)
		case *ast.IncDecStmt:
			w.assign(n.X, nil)
		case *ast.SendStmt:
			w.write(merge(w.value(n.Chan), w.value(n.Value)))
		case *ast.ReturnStmt:
			for _, result := range n.Results {
				merge(w.results, w.value(result))
			}
		case *ast.GoStmt:
			w.concurrent = true
			return true
		case *ast.ExprStmt: // the last one is shown
			w.printed(w.operand(n.X))
		case *ast.RangeStmt:
			w.rangeOver(n)
		case *ast.TypeSwitchStmt:
			w.typeSwitch(n)
		case ast.Expr:
			w.value(n)
		default:
			return true
		}
		return false
	})
}

func (w walker) assignAll(left, right []ast.Expr) {
	values := make([]*region, len(right))
	for i, e := range right {
		values[i] = w.value(e)
	}
	for i, e := range left {
		if len(values) == len(left) {
			w.assign(e, values[i])
		} else {
			w.assign(e, merge(values...))
		}
	}
}

func (w walker) assign(to ast.Expr, value *region) {
	if id, ok := to.(*ast.Ident); to == nil || ok && id.Name == "_" {
		return
	}
	own, pointed := w.location(to)
	if w.write(own); hasPointers(w.info.TypeOf(to)) {
		merge(pointed, value)
	}
}

func (w walker) rangeOver(n *ast.RangeStmt) {
	over := w.value(n.X)
	switch underlying(w.info.TypeOf(n.X)).(type) {
	case *types.Basic, *types.Slice, *types.Array, *types.Pointer, *types.Map:
	case *types.Signature:
		w.callBack(over)
	default: // a channel, or a type parameter that may be either
		w.write(over)
		w.callBack(over)
	}
	w.assign(n.Key, over)
	w.assign(n.Value, over)
	w.statements(n.Body)
}

func (w walker) typeSwitch(n *ast.TypeSwitchStmt) {
	if n.Init != nil {
		w.statements(n.Init)
	}
	if assignment, ok := n.Assign.(*ast.AssignStmt); ok {
		value := w.value(assignment.Rhs[0])
		for _, clause := range n.Body.List {
			if v := w.info.Implicits[clause]; v != nil {
				if _, pointed := w.variable(v); pointed != nil {
					merge(pointed, value)
				}
			}
		}
	} else {
		w.statements(n.Assign)
	}
	w.statements(n.Body)
}

func underlying(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	return t.Underlying()
}

// location returns the memory that e stands for, and what that may point to.
func (w walker) location(e ast.Expr) (own, pointed *region) {
	var whole ast.Expr
	var key *region
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if v, ok := w.info.ObjectOf(e).(*types.Var); ok {
			return w.variable(v)
		}
		return nil, nil
	case *ast.SelectorExpr:
		selection := w.info.Selections[e]
		if v, ok := w.info.Uses[e.Sel].(*types.Var); ok && !v.IsField() {
			return w.variable(v)
		}
		if whole = e.X; selection != nil && selection.Indirect() { // perhaps through an embedded pointer
			pointed = w.value(whole)
			return pointed, pointed
		}
	case *ast.IndexExpr:
		whole, key = e.X, w.value(e.Index)
	case *ast.StarExpr:
		whole = e.X
	default:
		pointed = merge(w.value(e), &region{})
		return pointed, pointed
	}
	switch underlying(w.info.TypeOf(whole)).(type) {
	case *types.Array, *types.Struct:
		return w.location(whole)
	case *types.Slice, *types.Map, *types.Pointer:
		pointed = merge(w.value(whole), key)
	default: // a type parameter, or a type in error
		pointed = merge(w.address(whole), key)
	}
	return pointed, pointed
}

func (w walker) address(e ast.Expr) *region {
	r := merge(w.location(e))
	w.read(r)
	return r
}

// value returns what the value of e may point to.
func (w walker) value(e ast.Expr) *region {
	if e == nil || w.info.Types[e].IsType() {
		return nil
	}
	r := w.evaluate(e)
	if !hasPointers(w.info.TypeOf(e)) {
		return nil
	}
	return merge(r, &region{})
}

func (w walker) evaluate(e ast.Expr) *region {
	switch e := e.(type) {
	case *ast.Ident:
		switch object := w.info.ObjectOf(e).(type) {
		case *types.Var:
			if !object.IsField() {
				own, pointed := w.variable(object)
				w.read(own)
				w.read(pointed)
				return pointed
			}
		case *types.Func:
			return &region{funcs: []callee{{function: object}}}
		}
	case *ast.SelectorExpr:
		switch selection := w.info.Selections[e]; {
		case selection == nil || selection.Kind() == types.MethodExpr:
			return merge(w.value(e.X), w.evaluate(e.Sel))
		case selection.Kind() == types.MethodVal:
			bound := merge(w.receiver(e, selection), &region{})
			bound.mayCall(callee{function: selection.Obj().(*types.Func), bound: true})
			return bound
		}
		return w.value(e.X)
	case *ast.FuncLit:
		return &region{funcs: []callee{{literal: e, captured: w.frame}}}
	case *ast.CompositeLit:
		var all *region
		for _, element := range e.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok {
				all, element = merge(all, w.value(pair.Key)), pair.Value
			}
			all = merge(all, w.value(element))
		}
		return all
	case *ast.CallExpr:
		return w.call(e)
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return w.address(e.X)
		}
		operand := w.value(e.X)
		if e.Op == token.ARROW {
			w.write(operand)
		}
		return operand
	case *ast.SliceExpr:
		w.value(e.Low)
		w.value(e.High)
		w.value(e.Max)
		switch underlying(w.info.TypeOf(e.X)).(type) {
		case *types.Slice, *types.Basic, *types.Pointer:
			return w.value(e.X)
		}
		return w.address(e.X)
	case *ast.BinaryExpr:
		w.value(e.X)
		w.value(e.Y)
	case *ast.IndexExpr:
		w.value(e.Index)
		return w.value(e.X)
	case *ast.IndexListExpr:
		return w.value(e.X)
	case *ast.ParenExpr:
		return w.value(e.X)
	case *ast.StarExpr:
		return w.value(e.X)
	case *ast.TypeAssertExpr:
		return w.value(e.X)
	}
	return nil
}
