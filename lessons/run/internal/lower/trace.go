package lower

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// A traced program tells the host of each line it reaches and each address it
// reads or writes. It only adds reports, so it cannot change what the program
// does, and they stop once the host answers that the trace is full.

// An Event describes one OpTrace. The host is given the call depth and the
// addresses of its operands, of which the first has the Import's Type.
type Event struct {
	Kind     EventKind
	Operands int
	// Function is the declaration or literal that it is in, and Entry means that
	// it is the first event of a call.
	Function ast.Node
	Entry    bool
	// Name is the variable as the reader wrote it, without subscripts.
	Name string
	// Declared is where that is declared, unless it is reached through a pointer.
	// Local means in this very function.
	Declared token.Pos
	Local    bool
	// Shared means that pointers may lead to what is written.
	Shared bool
	// Element means that the address is inside an array or slice.
	Element bool
	// Edit means that a slice was assigned its own append or reslice.
	Edit bool
	// Shift means that what it dropped was its front, and the rest was moved down.
	Shift bool
	// Prepend means that a slice was assigned itself with more in front.
	Prepend bool
	// Final means that the variable is never assigned again, or that a node has its values.
	Final bool
	// Begins means that a read stands for its line's event too.
	Begins bool
}

// An EventKind says what an Event's operands are.
type EventKind int

const (
	LineEvent    EventKind = iota // none
	WriteEvent                    // what was just written
	MaybeEvent                    // a pointer, slice or map that compiled code may have written through
	HeadEvent                     // the element at a queue's head index
	ListEvent                     // a *list.List, just after its method Text was called
	EntryEvent                    // a map, and the key just written or deleted
	ChannelEvent                  // a channel just used, and what it may have been sent
	NodeEvent                     // a new struct that can point to its own type

	ReadEvent   // what is about to be loaded
	RowEvent    // the same for a string, of which only a byte is wanted
	ByteEvent   // a string, and the index of a byte
	LookupEvent // a map, and the key that it is asked for
)

type traceState struct {
	// depth is the variable that holds this call's depth, or "".
	depth string
	// tracedLine is the line last reported, and lastLines that at each block's end.
	tracedLine int
	lastLines  map[*ssa.BasicBlock]int
	blockPos   token.Pos
	// latest is the last report, and latestEnd the count of lines just after it.
	latest    *Import
	latestEnd int
	// indexedInPlace is the row of the g[r][c] that is being written out.
	indexedInPlace ssa.Value
}

// A call costs yaegi ten times a conversion, which the host can hook. So a program
// with one goroutine reports an operand by converting it to its own type, or its
// address to the host's type Address.

// An operand is an address, or a place and its type.
type operand struct{ text, typ string }

func pointee(pointer expr) operand { return operand{text: pointer.text} }

// operandOf takes a variable, or in a program with one goroutine any place.
func (f *function) operandOf(place expr, t types.Type) operand {
	// yaegi does not ask the hook about pointer types that it has built itself.
	if typ := f.typeOf(t); !f.concurrent && typ[0] != '*' {
		return operand{place.text, typ}
	}
	return operand{text: "&" + place.text}
}

// SiteName is the variable that the host reads at such a conversion. It holds the
// call depth in its low DepthBits, and above them the Number of the OpTrace.
const (
	SiteName  = "Site"
	DepthBits = 32
)

const traceVariables = "var Tracing bool = true\nvar depth, " + SiteName + " int\n"

func (f *function) reportText(imp *Import, operands []operand) string {
	imp.Op, imp.Pos, imp.Number = OpTrace, cmp.Or(imp.Pos, f.readerPos()), len(f.out.Imports)
	imp.Event.Operands = len(operands)
	if imp.Pos.IsValid() {
		imp.Function, imp.Event.Function = displayName(f.ssa), f.ssa.Syntax()
	}
	name, depth := f.addImport(imp), cmp.Or(f.depth, "depth")
	if f.concurrent {
		for _, o := range operands {
			depth += ", " + o.text
		}
		return fmt.Sprintf("if Tracing { Tracing = %s(%s) }", name, depth+strings.Repeat(", 0", 2-len(operands)))
	}
	if len(operands) == 0 {
		operands = []operand{{depth, "int"}}
	}
	text := fmt.Sprintf("if Tracing { %s = %s + %d", SiteName, depth, imp.Number<<DepthBits)
	for _, o := range operands {
		text += fmt.Sprintf("; %s(%s)", cmp.Or(o.typ, "Address"), o.text)
	}
	return text + " }"
}

// report writes an event that begins a step at its line.
func (f *function) report(imp *Import, operands ...operand) {
	imp.Event.Entry = f.latest == nil && f.depth != "" && f.block != nil && f.block.Index == 0
	f.emit("%s", f.reportText(imp, operands))
	if f.latest, f.latestEnd = imp, len(f.lines); imp.Pos.IsValid() {
		f.tracedLine = f.lineOf(imp.Pos)
	}
}

// reportRead begins no step, unless it can take the place of a report that does.
func (f *function) reportRead(imp *Import, operands ...operand) {
	if last := f.latest; last != nil && f.latestEnd == len(f.lines) && last.Event.Kind == LineEvent {
		imp.Pos, imp.Event.Begins, imp.Event.Entry = last.Pos, true, last.Event.Entry
		f.lines, f.latest = f.lines[:len(f.lines)-1], imp
	}
	f.emit("%s", f.reportText(imp, operands))
}

// lineOf gives a line a number that no line of another cell has.
func (f *function) lineOf(pos token.Pos) int {
	file := f.main.Prog.Fset.File(pos)
	return file.Base() + file.PositionFor(pos, false).Line
}

func (f *function) traceEntry() {
	switch {
	case !f.Trace || !f.isReaders():
	case f.ssa == f.main.Func("init"):
		for _, name := range f.main.Pkg.Scope().Names() {
			if global := f.main.Var(name); global != nil {
				f.at(global)
				f.traceWrite(global, nil)
			}
		}
	case f.ssa.Syntax() == nil:
	case f.Checked: // a panic or another goroutine may leave the count wrong
		f.depth = f.variable(intType)
		f.emit("%s = depth + 1", f.depth)
		f.emit("depth = %s", f.depth)
	default:
		f.depth = "depth"
		f.emit("depth = depth + 1")
	}
}

func (f *function) traceExit() {
	if f.depth != "" {
		f.emit("depth = %s - 1", f.depth)
	}
}

// traceLine comes before each instruction, and reports those with an effect.
func (f *function) traceLine(instr ssa.Instruction) {
	if !f.Trace || !f.isReaders() {
		return
	}
	if instr == f.block.Instrs[0] {
		f.tracedLine, f.blockPos = f.lineOnEntry(), token.NoPos
	}
	if instr.Pos().IsValid() {
		f.blockPos = instr.Pos()
	}
	wanted := false
	switch instr := instr.(type) {
	case *ssa.IndexAddr, *ssa.Index, *ssa.Slice, *ssa.FieldAddr, *ssa.BinOp, *ssa.TypeAssert:
		// A write will report the line, unless a panic comes first.
		literal, _ := root(instr.(ssa.Value)).(*ssa.Alloc)
		_, isOpen := f.literals[literal]
		wanted = f.Checked && !isOpen
	case *ssa.Call:
		wanted = !isPure(instr)
	case *ssa.If, *ssa.Return, *ssa.MapUpdate, *ssa.Panic, *ssa.Send, *ssa.Go, *ssa.Defer:
		wanted = true
	}
	// Even a function that starts with a loop has to say that it was called.
	if isKindOf[*ssa.Jump](instr) && f.block.Index == 0 && f.latest == nil && f.depth != "" {
		wanted, f.blockPos = true, cmp.Or(f.blockPos, f.ssa.Pos())
	}
	if wanted && f.blockPos.IsValid() && f.lineOf(f.blockPos) != f.tracedLine {
		f.report(&Import{Event: &Event{Kind: LineEvent}})
	}
	if f.runsOtherLines(instr) {
		f.tracedLine = 0
	}
	if f.lastLines == nil {
		f.lastLines = map[*ssa.BasicBlock]int{}
	}
	f.lastLines[f.block] = f.tracedLine
}

func (f *function) runsOtherLines(instr ssa.Instruction) bool {
	if call, ok := instr.(*ssa.Call); ok && builtinName(call) == "" {
		callee := call.Call.StaticCallee()
		return callee == nil || hasBody(callee)
	}
	return f.defers && isKindOf[*ssa.RunDefers](instr)
}

// traceReturn reports the line again after a call that may have edited its copy
// of a slice, so that the trace goes back to the caller's at once. A call that
// returns a slice is probably handing the edit back.
func (f *function) traceReturn(signature *types.Signature) {
	hasSlice := func(list *types.Tuple) bool { return slices.ContainsFunc(tupleTypes(list), isKind[*types.Slice]) }
	if f.Trace && f.depth != "" && hasSlice(signature.Params()) && !hasSlice(signature.Results()) {
		f.report(&Import{Event: &Event{Kind: LineEvent}})
		f.lastLines[f.block] = f.tracedLine
	}
}

// lineOnEntry returns the line that every way into the block has just reported, or 0.
func (f *function) lineOnEntry() int {
	line := 0
	for i, from := range f.block.Preds {
		last := f.lastLine(from)
		if i > 0 && last != line {
			return 0
		}
		line = last
	}
	return line
}

// lastLine returns the line that a block reports last, or 0. For one that is yet
// to be lowered, it is known only if it ends in a test, as each part of a && b does.
func (f *function) lastLine(block *ssa.BasicBlock) int {
	line, isLowered := f.lastLines[block]
	if isLowered || !isKindOf[*ssa.If](block.Instrs[len(block.Instrs)-1]) {
		return line
	}
	for _, instr := range slices.Backward(block.Instrs) {
		if instr.Pos().IsValid() {
			return f.lineOf(instr.Pos())
		}
	}
	return 0
}
