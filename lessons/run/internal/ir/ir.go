// Package ir answers the questions about a program in SSA form, and about its
// types, that both lowering and instrumenting ask.
package ir

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A Program tells what the reader wrote from the library, and from what go/ssa invents.
type Program struct {
	Main *ssa.Package
	// Declared holds the positions of the reader's own names.
	Declared map[token.Pos]bool
}

// IsReaders reports whether the reader wrote fn.
func (p Program) IsReaders(fn *ssa.Function) bool {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	if fn.Origin() != nil {
		fn = fn.Origin()
	}
	return fn.Pkg == p.Main
}

// IsDeclared reports whether alloc is a variable of the reader's.
func (p Program) IsDeclared(alloc *ssa.Alloc) bool {
	return p.Declared[alloc.Pos()] && p.IsReaders(alloc.Parent())
}

// IsMadeFor reports whether go/ssa invented alloc for one of these purposes.
func (p Program) IsMadeFor(alloc *ssa.Alloc, purposes ...string) bool {
	return slices.Contains(purposes, alloc.Comment) && !p.IsDeclared(alloc)
}

// IsLiteral matches a composite literal, or the arguments of a variadic call.
func (p Program) IsLiteral(alloc *ssa.Alloc) bool {
	return p.IsMadeFor(alloc, "complit", "slicelit", "varargs")
}

// FirstStore returns the store that sets all of a variable before any other use.
// Places has the index of each instruction in the variable's block.
func FirstStore(alloc *ssa.Alloc, places map[ssa.Instruction]int) *ssa.Store {
	var first ssa.Instruction
	for _, user := range *alloc.Referrers() {
		if user.Block() == alloc.Block() && (first == nil || places[user] < places[first]) {
			first = user
		}
	}
	if store, ok := first.(*ssa.Store); ok && store.Addr == alloc {
		return store
	}
	return nil
}

// OnlyUser returns the instruction that uses v, if there is just one.
func OnlyUser(v ssa.Value) ssa.Instruction {
	if users := *v.Referrers(); len(users) == 1 {
		return users[0]
	}
	return nil
}

// LoadedFrom returns the address of which v is a load, or nil.
func LoadedFrom(v ssa.Value) ssa.Value {
	if load, ok := v.(*ssa.UnOp); ok && load.Op == token.MUL {
		return load.X
	}
	return nil
}

// TakesByte reports whether instr is s[i] or s[i:j] of a string.
func TakesByte(instr ssa.Instruction, s ssa.Value) bool {
	part, isSlice := instr.(*ssa.Slice)
	return IsBasic(s.Type(), types.IsString) && (IsKindOf[*ssa.Index](instr) || isSlice && part.Low != nil && part.High != nil)
}

// IsKindOf reports whether node is a T.
func IsKindOf[T, Node any](node Node) bool {
	_, ok := any(node).(T)
	return ok
}

// Root returns the value from which an address is derived.
func Root(address ssa.Value) ssa.Value {
	switch a := address.(type) {
	case *ssa.FieldAddr:
		return Root(a.X)
	case *ssa.IndexAddr:
		return Root(a.X)
	}
	return address
}

// BuiltinName is empty for a call of anything else.
func BuiltinName(call *ssa.Call) string {
	if builtin, ok := call.Call.Value.(*ssa.Builtin); ok {
		return builtin.Name()
	}
	return ""
}

// ConstantInt returns the value of an integer constant.
func ConstantInt(v ssa.Value) (int64, bool) {
	if c, ok := v.(*ssa.Const); ok && c.Value != nil && IsBasic(c.Type(), types.IsInteger) {
		return constant.Int64Val(constant.ToInt(c.Value))
	}
	return 0, false
}

// IsPure reports whether v is an expression that runs no other code and never waits.
func IsPure(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.UnOp:
		return v.Op != token.ARROW
	case *ssa.Lookup:
		return !v.CommaOk
	case *ssa.Call:
		return slices.Contains([]string{"len", "cap", "append"}, BuiltinName(v))
	case *ssa.BinOp, *ssa.Convert, *ssa.ChangeType, *ssa.ChangeInterface, *ssa.MakeInterface,
		*ssa.Field, *ssa.FieldAddr, *ssa.Index, *ssa.IndexAddr, *ssa.Slice:
		return true
	}
	return false
}

// HasBody reports whether fn is interpreted, and builds it if need be.
func HasBody(fn *ssa.Function) bool {
	if declaration, ok := fn.Syntax().(*ast.FuncDecl); ok && declaration.Body != nil && fn.Blocks == nil && fn.Pkg != nil {
		fn.Pkg.Build()
	}
	return fn.Blocks != nil
}

// AnyInstruction reports whether one of the function's matches.
func AnyInstruction(fn *ssa.Function, match func(ssa.Instruction) bool) bool {
	return slices.ContainsFunc(fn.Blocks, func(block *ssa.BasicBlock) bool { return slices.ContainsFunc(block.Instrs, match) })
}

// Reaches reports whether a path of one or more edges leads to the goal.
func Reaches[T comparable](from, goal T, edges func(T) []T) bool {
	seen := map[T]bool{}
	for queue := []T{from}; len(queue) > 0; queue = queue[1:] {
		for _, next := range edges(queue[0]) {
			if next == goal {
				return true
			}
			if !seen[next] {
				seen[next] = true
				queue = append(queue, next)
			}
		}
	}
	return false
}

// InLoop reports whether a block can run twice in one call.
func InLoop(block *ssa.BasicBlock) bool {
	return Reaches(block, block, func(b *ssa.BasicBlock) []*ssa.BasicBlock { return b.Succs })
}
