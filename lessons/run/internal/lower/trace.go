package lower

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A traced program tells the host of each line it reaches and each address it
// writes. It only adds reports, so it cannot change what the program does, and
// they stop once the host answers that the trace is full.

// An Event describes one OpTrace. Its function takes the call depth and one
// operand, and returns whether to go on tracing.
type Event struct {
	Kind EventKind
	// Name is the variable as the reader wrote it, without subscripts.
	Name string
	// Variable is where a local variable is declared, if the event is about one.
	Variable token.Pos
	// Shared means that pointers may lead to what is written.
	Shared bool
	// Element means that the address is inside an array or slice.
	Element bool
	// Edit means that a slice was assigned its own append or reslice.
	Edit bool
	// Shift means that what it dropped was its front, and the rest was moved down.
	Shift bool
	// Final means that the variable is never assigned again.
	Final bool
}

// An EventKind says what an Event's operand is.
type EventKind int

const (
	LineEvent  EventKind = iota // nothing that matters
	IntEvent                    // the new value of a local int
	WriteEvent                  // a pointer to the Import's Type, which was just written
	// MaybeEvent has a pointer, slice or map that compiled code may have written through.
	MaybeEvent
	HeadEvent  // a pointer to the element at a queue's head index
	ListEvent  // a *list.List, just after its method Text was called
	EntryEvent // a map, and as a second operand the key just written or deleted
)

type traceState struct {
	// depth is the variable that holds this call's depth, or "".
	depth string
	// tracedLine is the line last reported, and lastLines that at each block's end.
	tracedLine int
	lastLines  map[*ssa.BasicBlock]int
	blockPos   token.Pos
}

func (f *function) report(imp *Import, operand string) {
	imp.Op, imp.Pos = OpTrace, f.readerPos()
	if imp.Pos.IsValid() {
		imp.Function = displayName(f.ssa)
		f.tracedLine = f.lineOf(imp.Pos)
	}
	imp.Number = len(f.out.Imports)
	name, depth := f.addImport(imp), cmp.Or(f.depth, "depth")
	carrier, isFrequent := carriers[imp.Event.Kind]
	if f.Checked || !isFrequent {
		f.emit("if Tracing { Tracing = %s(%s, %s) }", name, depth, cmp.Or(operand, "0"))
		return
	}
	f.emit("if Tracing { %s = %s + %d; %s(%s) }", SiteName, depth, imp.Number<<DepthBits, carrier, cmp.Or(operand, depth))
}

// A call costs yaegi ten times a conversion, which the host can hook. So an
// unchecked program, which has one goroutine, reports its frequent events by
// converting the operand to one of these types of the host's.
var carriers = map[EventKind]string{LineEvent: "Signal", IntEvent: "Signal", WriteEvent: "Address", HeadEvent: "Address"}

// SiteName is the variable that the host reads at such a conversion. It holds the
// call depth in its low DepthBits, and above them the Number of the OpTrace.
const (
	SiteName  = "Site"
	DepthBits = 32
)

const traceVariables = "var Tracing bool = true\nvar depth, " + SiteName + " int\n"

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
	if wanted && f.blockPos.IsValid() && f.lineOf(f.blockPos) != f.tracedLine {
		f.report(&Import{Event: &Event{Kind: LineEvent}}, "")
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
		f.report(&Import{Event: &Event{Kind: LineEvent}}, "")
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
