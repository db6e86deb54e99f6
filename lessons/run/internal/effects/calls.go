package effects

import (
	"go/ast"
	"go/types"
)

// A callee is a declared function, the reader's or the library's, or a closure.
type callee struct {
	function *types.Func
	// bound means that a method has its receiver already, in the same region.
	bound    bool
	literal  *ast.FuncLit
	captured *frame
}

// An operand is an argument. Its type may be nil, for any.
type operand struct {
	*region
	typ types.Type
}

func (w walker) operand(e ast.Expr) operand { return operand{w.value(e), w.info.TypeOf(e)} }

// An indirectCall goes through a value. What that may be is known only later.
type indirectCall struct {
	walker
	through, result *region
	// args is nil when the library makes the call, with anything that it has.
	args    []operand
	tried   map[callee]bool
	lasting bool
}

// A visit is one function's code in one context.
type visit struct {
	code              ast.Node
	captured, context *frame
}

func (w walker) call(e *ast.CallExpr) *region {
	args := []operand{}
	for _, arg := range e.Args {
		args = append(args, w.operand(arg))
	}
	if w.info.Types[e.Fun].IsType() {
		return regionOf(args)
	}
	name := ast.Unparen(e.Fun)
	switch generic := name.(type) {
	case *ast.IndexExpr:
		name = generic.X
	case *ast.IndexListExpr:
		name = generic.X
	}
	id, _ := name.(*ast.Ident)
	selector, _ := name.(*ast.SelectorExpr)
	if selector != nil {
		id = selector.Sel
	}
	switch object := w.info.Uses[id].(type) {
	case *types.Builtin:
		return w.builtin(object.Name(), args, e.Ellipsis.IsValid())
	case *types.Func:
		if selection := w.info.Selections[selector]; selection != nil && selection.Kind() == types.MethodVal {
			args = append([]operand{{w.receiver(selector, selection), selection.Recv()}}, args...)
		}
		return w.inContext().invoke(callee{function: object}, args)
	}
	c := &indirectCall{walker: w.inContext(), through: merge(w.value(e.Fun), &region{}), args: args, result: &region{}}
	w.indirect = append(w.indirect, c)
	return c.result
}

func regionOf(operands []operand) (all *region) {
	for _, o := range operands {
		all = merge(all, o.region)
	}
	return all
}

func (w walker) inContext() walker {
	if w.context == nil {
		w.context = &frame{}
	}
	return w
}

func (w walker) receiver(e *ast.SelectorExpr, selection *types.Selection) *region {
	_, wantsPointer := types.Unalias(selection.Obj().(*types.Func).Signature().Recv().Type()).(*types.Pointer)
	if _, isPointer := underlying(selection.Recv()).(*types.Pointer); wantsPointer && !isPointer {
		return w.address(e.X)
	}
	return w.value(e.X)
}

func (w walker) builtin(name string, args []operand, spread bool) *region {
	if len(args) == 0 {
		return w.region(regionKey{owner: "panic"}) // for recover
	}
	switch name {
	case "append", "copy":
		w.write(args[0].region) // append may fill spare room that another slice sees
		if slice, ok := underlying(args[0].typ).(*types.Slice); ok && !hasPointers(slice.Elem()) && (spread || name == "copy") {
			return args[0].region
		}
		return regionOf(args)
	case "clear", "delete", "close":
		w.write(args[0].region)
	case "new":
		return args[0].region
	case "panic":
		merge(w.region(regionKey{owner: "panic"}), args[0].region)
	}
	return nil
}

// callBack notes that the library may call any function in r, with anything in r.
func (w walker) callBack(r *region) {
	if r != nil {
		w.indirect = append(w.indirect, &indirectCall{walker: w.inContext(), through: r, result: r})
	}
}

func (a *analysis) finishIndirectCalls() {
	for news := true; news; {
		news = false
		for i := 0; i < len(a.indirect); i++ {
			c := a.indirect[i]
			for _, f := range c.through.root().funcs {
				if c.tried[f] || c.args == nil && f.function != nil && inLibrary(f.function) && c.triedInRegion(f) {
					continue
				}
				if news = true; c.tried == nil {
					c.tried = map[callee]bool{}
				}
				c.tried[f] = true
				args := c.args
				if args == nil {
					args = []operand{{region: c.through}}
				} else if f.bound {
					args = append([]operand{{region: c.through}}, args...)
				}
				merge(c.result, c.invoke(f, args))
			}
		}
	}
}

// triedInRegion ends the round in which a library function calls back into itself.
func (c *indirectCall) triedInRegion(f callee) bool {
	for _, other := range c.indirect {
		if other.args == nil && other.tried[f] && other.through.root() == c.through.root() {
			return true
		}
	}
	return false
}

// invoke takes any receiver as the first argument, and returns what the results may point to.
func (w walker) invoke(f callee, args []operand) *region {
	if f.literal != nil {
		signature, _ := w.info.TypeOf(f.literal).(*types.Signature)
		return w.enter(visit{f.literal, f.captured, w.context}, signature, f.literal.Body, args)
	}
	function := f.function.Origin()
	if decl := w.decls[function]; decl != nil {
		return w.enter(visit{code: decl, context: w.context}, function.Signature(), decl.Body, args)
	}
	var results *region
	if receiver := function.Signature().Recv(); receiver != nil && types.IsInterface(receiver.Type()) {
		for _, method := range w.methods {
			if method.Name() == function.Name() {
				results = merge(results, w.invoke(callee{function: method}, args))
			}
		}
		if !function.Exported() { // so the library has no such method
			return results
		}
	}
	return merge(results, w.library(function, args))
}

func (w walker) enter(v visit, signature *types.Signature, body *ast.BlockStmt, args []operand) *region {
	if signature == nil {
		return nil
	}
	known := w.walked[v]
	if w.frame = known; known == nil {
		if w.frame = v.context; v.captured != nil {
			w.frame = &frame{v.code.(*ast.FuncLit), v.captured}
		}
		w.walked[v] = w.frame
	}
	w.results = w.region(regionKey{owner: v.code, frame: w.frame})
	var params []*types.Var
	if receiver := signature.Recv(); receiver != nil {
		params = append(params, receiver)
	}
	for param := range signature.Params().Variables() {
		params = append(params, param)
	}
	for i, param := range params {
		_, pointed := w.variable(param)
		switch {
		case pointed == nil:
		case len(args) != len(params): // a tuple, a variadic call, or one that the library makes
			merge(pointed, regionOf(args))
		default:
			merge(pointed, args[i].region)
		}
	}
	if known == nil {
		for result := range signature.Results().Variables() {
			_, pointed := w.variable(result)
			merge(w.results, pointed)
		}
		w.statements(body)
	}
	return w.results
}
