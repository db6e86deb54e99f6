package compile

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/mazebook/mazebook/lessons/run/internal/check"
)

// watch sends print and println through package support, and has it watch
// what the interpreter watches for hints.
func (r *rewriter) watch(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.FuncDecl:
		if n.Recv == nil && n.Name.Name == "main" && n.Body != nil {
			r.insert(n.Body.Lbrace+1, "defer "+r.support+".End();")
		}
	case *ast.Ident:
		if _, builtin := r.Info.Uses[n].(*types.Builtin); builtin && strings.HasPrefix(n.Name, "print") {
			r.insertions = append(r.insertions, insertion{n.Pos(), r.support + ".P", len("p")})
		}
	case *ast.BlockStmt:
		r.watchPushes(n.List)
	case *ast.CaseClause:
		r.watchPushes(n.Body)
	case *ast.ExprStmt:
		r.watchRead(n.X, true)
	case *ast.AssignStmt:
		if len(n.Rhs) == 1 && isBlank(n.Lhs[len(n.Lhs)-1]) {
			r.watchRead(n.Rhs[0], isBlank(n.Lhs[0]))
		}
	case *ast.CallExpr:
		switch name := r.nameOf(n.Fun); {
		case name == "os.Exit":
			r.wrap(n.Fun, r.support+".Exit(")
		case strings.HasPrefix(name, "bufio.NewWriter") && r.nameOf(n.Args[0]) == "os.Stdout":
			r.wrap(n, r.support+".Writer("+r.site(n.Lparen)+", ")
		}
	}
	return true
}

func isBlank(x ast.Expr) bool {
	id, ok := x.(*ast.Ident)
	return ok && id.Name == "_"
}

// nameOf returns a name such as "os.Exit" or "(*bufio.Scanner).Scan", or "".
func (r *rewriter) nameOf(x ast.Expr) string {
	id, _ := x.(*ast.Ident)
	if selector, ok := x.(*ast.SelectorExpr); ok {
		id = selector.Sel
	}
	switch object := r.Info.Uses[id].(type) {
	case *types.Func:
		return object.FullName()
	case *types.Var:
		return object.Pkg().Path() + "." + object.Name()
	}
	return ""
}

// watchRead takes an expression whose last result, or all, the program ignores.
// A program that checks them handles the end of its input, and needs no hint.
func (r *rewriter) watchRead(x ast.Expr, allIgnored bool) {
	call, ok := x.(*ast.CallExpr)
	if !ok {
		return
	}
	switch name := r.nameOf(call.Fun); {
	case allIgnored && (strings.HasPrefix(name, "fmt.Scan") || strings.HasPrefix(name, "fmt.Fscan")):
		r.wrap(call, r.site(call.Lparen)+".Scanned(")
	case name == "(*bufio.Reader).ReadString":
		r.wrap(call, r.site(call.Lparen)+".Line(")
	case name == "(*bufio.Scanner).Scan":
		if receiver := call.Fun.(*ast.SelectorExpr).X; len(call.Args) == 0 && r.Info.TypeOf(receiver).String() == "*bufio.Scanner" {
			r.wrap(receiver, r.site(call.Lparen)+".Scanner(")
		}
	}
}

// A queue is suspect from these lengths, which are powers of two. A slice with
// a head index also keeps all that was taken from it.
const (
	longQueue        = 1 << 16
	longIndexedQueue = 1 << 22
)

// findQueues returns the slices and lists that are taken from at the front,
// with the length from which each is suspect.
func findQueues(p *check.Program) map[types.Object]int {
	queues := map[types.Object]int{}
	for _, file := range p.Files {
		for n := range ast.Preorder(file) {
			switch n := n.(type) {
			case *ast.SliceExpr:
				if n.Low != nil {
					queues[variable(p, n.X)] = longQueue
				}
			case *ast.SelectorExpr:
				if n.Sel.Name == "Front" {
					queues[variable(p, n.X)] = longQueue
				}
			case *ast.IndexExpr:
				if v := variable(p, n.X); queues[v] == 0 {
					queues[v] = longIndexedQueue
				}
			}
		}
	}
	delete(queues, nil)
	return queues
}

func variable(p *check.Program, x ast.Expr) types.Object {
	id, _ := x.(*ast.Ident)
	return p.Info.Uses[id]
}

// watchPushes follows each "q = append(q, …)" and "q.PushBack(…)" with a look at q.
func (r *rewriter) watchPushes(statements []ast.Stmt) {
	for _, statement := range statements {
		var queue types.Object
		var length string
		switch s := statement.(type) {
		case *ast.AssignStmt:
			call, _ := s.Rhs[0].(*ast.CallExpr)
			if call != nil && s.Tok == token.ASSIGN && r.calls(call, "append") {
				queue, length = variable(r.Program, s.Lhs[0]), "len(%s)"
			}
		case *ast.ExprStmt:
			if call, _ := s.X.(*ast.CallExpr); call != nil && r.nameOf(call.Fun) == "(*container/list.List).PushBack" {
				queue, length = variable(r.Program, call.Fun.(*ast.SelectorExpr).X), "%s.Len()"
			}
		}
		if step := r.queues[queue]; step > 0 && r.canMeasure(queue, statement.Pos()) {
			r.insert(statement.End(), fmt.Sprintf("; %s.Grew("+length+", %d)", r.site(queue.Pos()), queue.Name(), step))
		}
	}
}

func (r *rewriter) canMeasure(queue types.Object, at token.Pos) bool {
	if slices.Contains([]string{"*container/list.List", "container/list.List"}, queue.Type().String()) {
		return true
	}
	_, length := r.Package.Scope().Innermost(at).LookupParent("len", at)
	_, isSlice := queue.Type().Underlying().(*types.Slice)
	return isSlice && length == types.Universe.Lookup("len")
}

// Noted returns the place that a program's note names. The notes are "input",
// for a read past its end, "unflushed" and "queue".
func (s *Source) Noted(notes map[string]string, name string) (check.Place, bool) {
	var site int
	if _, err := fmt.Sscan(notes[name], &site); err != nil || site < 0 || site >= len(s.Sites) {
		return check.Place{}, false
	}
	return s.Sites[site], true
}
