package instrument

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/mazebook/mazebook/lessons/run/internal/ir"
)

// An Outline is what a trace takes from the program's text, not from its run.
type Outline struct {
	// Variables has the reader's, by where each is declared.
	Variables map[token.Pos]*Variable
	Loops     []ast.Node
	// elements has the types that lists and maps hold, or hold pointers to.
	elements typeutil.Map
}

// A Variable is one that the reader declared.
type Variable struct {
	// ScopeEnd is NoPos for a global.
	ScopeEnd token.Pos
	// Parameter is its place among its function's, from 1, or else 0.
	Parameter int
	// Bits means that it is used with masks or shifts.
	Bits bool
	// isMoves is true of a constant table such as {1, 0, -1, 0}, and isBuffer of
	// what is lent to a bufio.Scanner.
	isMoves, isBuffer bool
}

type outliner struct {
	*Outline
	info *types.Info
	// copies has the two sides of each assignment, and changed the variables
	// whose elements are assigned.
	copies  [][2]ast.Expr
	changed []*Variable
}

// NewOutline reads the reader's files.
func NewOutline(files []*ast.File, info *types.Info) *Outline {
	o := outliner{Outline: &Outline{Variables: map[token.Pos]*Variable{}}, info: info}
	for _, defined := range info.Defs {
		if v, ok := defined.(*types.Var); ok && v.Parent() != nil {
			o.Variables[v.Pos()] = &Variable{ScopeEnd: v.Parent().End()}
		}
	}
	for _, implicit := range info.Implicits { // as in `switch v := x.(type)`
		if v, ok := implicit.(*types.Var); ok && v.Kind() == types.LocalVar {
			o.Variables[v.Pos()] = &Variable{ScopeEnd: v.Parent().Parent().End()}
		}
	}
	for _, file := range files {
		ast.Inspect(file, o.visit)
	}
	for _, v := range o.changed {
		v.isMoves = false
	}
	for range 2 { // enough for `next := keys` before and after `next |= bit`
		for _, sides := range o.copies {
			if to, from := o.variable(sides[0]), o.variable(sides[1]); to.Bits || from.Bits {
				to.Bits, from.Bits = true, true
			}
		}
	}
	return o.Outline
}

// variable returns the variable that e is, or else one of no account.
func (o *outliner) variable(e ast.Expr) *Variable {
	if name, ok := o.bare(e).(*ast.Ident); ok && o.info.ObjectOf(name) != nil {
		if v := o.Variables[o.info.ObjectOf(name).Pos()]; v != nil {
			return v
		}
	}
	return &Variable{}
}

// bare strips parentheses and conversions.
func (o *outliner) bare(e ast.Expr) ast.Expr {
	e = ast.Unparen(e)
	if call, ok := e.(*ast.CallExpr); ok && o.info.Types[call.Fun].IsType() {
		return o.bare(call.Args[0])
	}
	return e
}

// owner returns the variable that e is a part of.
func (o *outliner) owner(e ast.Expr) *Variable {
	switch e := ast.Unparen(e).(type) {
	case *ast.IndexExpr:
		return o.owner(e.X)
	case *ast.SliceExpr:
		return o.owner(e.X)
	case *ast.SelectorExpr:
		return o.owner(e.X)
	}
	return o.variable(e)
}

func (o *outliner) visit(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.ForStmt, *ast.RangeStmt:
		o.Loops = append(o.Loops, node)
	case *ast.FuncDecl:
		o.numberParameters(node.Recv, node.Type.Params)
	case *ast.FuncLit:
		o.numberParameters(node.Type.Params)
	case *ast.ArrayType, *ast.MapType:
		if container, ok := o.info.TypeOf(node.(ast.Expr)).(interface{ Elem() types.Type }); ok {
			element := container.Elem()
			if ir.IsKind[*types.Pointer](element) {
				element = ir.Elem(element)
			}
			o.elements.Set(element, true)
		}
	case *ast.TypeSpec: // linked nodes are a list of what they point to
		if t := o.info.TypeOf(node.Name); t != nil && IsNode(t) {
			for field := range t.Underlying().(*types.Struct).Fields() {
				if ir.IsKind[*types.Pointer](field.Type()) {
					o.elements.Set(ir.Elem(field.Type()), true)
				}
			}
		}
	case *ast.ValueSpec:
		for i := 0; len(node.Names) == len(node.Values) && i < len(node.Names); i++ {
			o.assigned(node.Names[i], node.Values[i])
		}
	case *ast.AssignStmt:
		for i := 0; len(node.Lhs) == len(node.Rhs) && i < len(node.Lhs); i++ {
			if node.Tok != token.DEFINE {
				o.changed = append(o.changed, o.owner(node.Lhs[i]))
			}
			if node.Tok == token.DEFINE || node.Tok == token.ASSIGN {
				o.assigned(node.Lhs[i], node.Rhs[i])
			} else {
				o.markBits(&ast.BinaryExpr{X: node.Lhs[i], Op: node.Tok - token.ADD_ASSIGN + token.ADD, Y: node.Rhs[i]})
			}
		}
	case *ast.IncDecStmt:
		o.changed = append(o.changed, o.owner(node.X))
	case *ast.BinaryExpr:
		o.markBits(node)
	case *ast.CallExpr:
		if callee := typeutil.StaticCallee(o.info, node); callee != nil && callee.FullName() == "(*bufio.Scanner).Buffer" {
			o.owner(node.Args[0]).isBuffer = true
		}
	}
	return true
}

func (o *outliner) numberParameters(lists ...*ast.FieldList) {
	place := 0
	for _, list := range lists {
		for i := 0; list != nil && i < len(list.List); i++ {
			for _, name := range list.List[i].Names {
				place++
				o.variable(name).Parameter = place
			}
		}
	}
}

func (o *outliner) assigned(to, from ast.Expr) {
	o.copies = append(o.copies, [2]ast.Expr{to, from})
	if operation, ok := o.bare(from).(*ast.BinaryExpr); ok && o.isMasking(operation) {
		o.variable(to).Bits = true
	}
	if table, ok := from.(*ast.CompositeLit); ok {
		sum, lowest, isTable := o.sumOfMoves(table, 32)
		o.variable(to).isMoves = isTable && sum == 0 && lowest < 0
	}
}

// sumOfMoves adds up a table of numbers from -2 to 2, or of pairs or triples of them.
func (o *outliner) sumOfMoves(e ast.Expr, longest int) (sum, lowest int64, ok bool) {
	table, ok := e.(*ast.CompositeLit)
	if !ok {
		if value := o.info.Types[e].Value; value != nil && value.Kind() == constant.Int {
			sum, ok = constant.Int64Val(value)
		}
		return sum, sum, ok && -2 <= sum && sum <= 2
	}
	for _, item := range table.Elts {
		if field, isKeyed := item.(*ast.KeyValueExpr); isKeyed {
			item = field.Value
		}
		more, low, fits := o.sumOfMoves(item, 3)
		sum, lowest, ok = sum+more, min(lowest, low), ok && fits
	}
	return sum, lowest, ok && len(table.Elts) <= longest
}

// isMasking matches &, |, ^ or &^ with no constant side. So n&1 is parity, not a mask.
func (o *outliner) isMasking(e *ast.BinaryExpr) bool {
	isBitwise := e.Op == token.AND || e.Op == token.OR || e.Op == token.XOR || e.Op == token.AND_NOT
	return isBitwise && o.info.Types[e.X].Value == nil && (o.info.Types[e.Y].Value == nil || o.shift(e.Y, token.SHL) != nil)
}

func (o *outliner) shift(e ast.Expr, op token.Token) *ast.BinaryExpr {
	if shift, ok := o.bare(e).(*ast.BinaryExpr); ok && shift.Op == op {
		return shift
	}
	return nil
}

func (o *outliner) markBits(e *ast.BinaryExpr) {
	if o.isMasking(e) {
		o.variable(e.X).Bits, o.variable(e.Y).Bits = true, true
	}
	if shift := o.shift(e.X, token.SHR); shift != nil && e.Op == token.AND { // keys>>k & 1
		o.variable(shift.X).Bits = true
	}
}
