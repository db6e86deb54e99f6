package shape

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"strings"
)

// maxNumber bounds every value, so that the sum of two never overflows.
const maxNumber = 4e18

// A scope holds the numbers that an input has named so far.
type scope map[string]int

// An expr is arithmetic on whole numbers and names, such as N-1.
type expr struct {
	text  string
	names []string
	eval  func(scope) int
}

func literal(n int) expr { return expr{text: strconv.Itoa(n), eval: func(scope) int { return n }} }

func (e expr) mentions(name string) bool { return slices.Contains(e.names, name) }

// parseExpr reads an expression that may use the known names.
func parseExpr(text string, known []string) (expr, *Error) {
	e := expr{text: text}
	if tree, err := parser.ParseExpr(text); err == nil {
		e.eval = e.compile(tree)
	}
	if e.eval == nil {
		return e, errorf("%.40q is not a number, a name or arithmetic such as N-1", "%.40q: 수나 이름, 또는 N-1 같은 식이어야 합니다", text)
	}
	for _, name := range e.names {
		if !slices.Contains(known, name) {
			return e, errorf("no number before this is named %.40s", "앞에 나온 수 가운데 이름이 %.40s인 것이 없습니다", name)
		}
	}
	return e, nil
}

var operations = map[string]func(a, b int) int{
	"+":   func(a, b int) int { return a + b },
	"-":   func(a, b int) int { return a - b },
	"*":   times,
	"/":   quotient,
	"min": func(a, b int) int { return min(a, b) },
	"max": func(a, b int) int { return max(a, b) },
}

// times stops at maxNumber instead of overflowing.
func times(a, b int) int {
	if product := float64(a) * float64(b); product > maxNumber || product < -maxNumber {
		return int(max(-maxNumber, min(product, maxNumber)))
	}
	return a * b
}

func quotient(a, b int) int {
	if b == 0 {
		return 0
	}
	return a / b
}

// compile returns nil for Go that is not part of the language.
func (e *expr) compile(node ast.Expr) func(scope) int {
	apply := func(name string, left, right ast.Expr) func(scope) int {
		op, a, b := operations[name], e.compile(left), e.compile(right)
		if op == nil || a == nil || b == nil {
			return nil
		}
		return func(sc scope) int { return max(-maxNumber, min(op(a(sc), b(sc)), maxNumber)) }
	}
	switch node := node.(type) {
	case *ast.BasicLit:
		// Go would read 010 as eight, and take long over 1e99999999.
		if len(node.Value) > 1 && node.Value[0] == '0' || node.Kind == token.FLOAT && len(node.Value) > 6 || node.Kind > token.FLOAT {
			return nil
		}
		if n, exact := constant.Int64Val(constant.ToInt(constant.MakeFromLiteral(node.Value, node.Kind, 0))); exact && n <= maxNumber {
			return literal(int(n)).eval
		}
	case *ast.Ident:
		e.names = append(e.names, node.Name)
		return func(sc scope) int { return sc[node.Name] }
	case *ast.ParenExpr:
		return e.compile(node.X)
	case *ast.UnaryExpr:
		if node.Op == token.SUB {
			return apply("-", &ast.BasicLit{Kind: token.INT, Value: "0"}, node.X)
		}
	case *ast.BinaryExpr:
		return apply(node.Op.String(), node.X, node.Y)
	case *ast.CallExpr:
		if name, ok := node.Fun.(*ast.Ident); ok && len(node.Args) == 2 {
			return apply(name.Name, node.Args[0], node.Args[1])
		}
	}
	return nil
}

// A span is a range with both ends included.
type span struct{ lo, hi expr }

func (s span) eval(sc scope) (lo, hi int) { return s.lo.eval(sc), s.hi.eval(sc) }

// parseSpan reads LO..HI, or one value.
func parseSpan(text string, known []string) (s span, err *Error) {
	lo, hi, isRange := strings.Cut(text, "..")
	if !isRange {
		hi = lo
	}
	if s.lo, err = parseExpr(lo, known); err != nil {
		return s, err
	}
	if s.hi, err = parseExpr(hi, known); err != nil {
		return s, err
	}
	if len(s.lo.names)+len(s.hi.names) == 0 && s.lo.eval(nil) > s.hi.eval(nil) {
		return s, emptyRange(text)
	}
	return s, nil
}

func emptyRange(text string) *Error {
	return errorf("the range %.40s is empty: put the smaller end first", "범위가 비어 있습니다(%.40s). 작은 쪽을 먼저 쓰세요", text)
}
