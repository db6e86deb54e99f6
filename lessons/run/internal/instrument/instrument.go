// Package instrument decides what a traced program reports. It is a pass over
// each function's instructions, and writes no code: package lower puts the planned
// events into the program, and package record turns them into a trace.
//
//	event.go    the events, and the types that a trace can show
//	outline.go  what the program's text says of its variables and loops
//	writes.go   stores, and the reader's names for what they change
//	reads.go    the elements that the program looks at
//	queues.go   the pops and pushes that only the source gives away
package instrument

import (
	"golang.org/x/tools/go/ssa"

	"github.com/mazebook/mazebook/lessons/run/internal/ir"
)

// A Plan has the events of one function.
type Plan struct {
	// Instructions has the event of each that reports. That of a range is for every turn.
	Instructions map[ssa.Instruction]Event
	// Variables has the write that shows all of a variable, as when it is declared.
	Variables map[ssa.Value]Event

	ir.Program
	fn               *ssa.Function
	outline          *Outline
	isReaders, reads bool
	// places has the index of each instruction in its block.
	places map[ssa.Instruction]int
}

// NewPlan plans a function, of a program that has goroutines if concurrent is set.
func NewPlan(program ir.Program, outline *Outline, fn *ssa.Function, concurrent bool) *Plan {
	p := &Plan{
		Instructions: map[ssa.Instruction]Event{}, Variables: map[ssa.Value]Event{},
		Program: program, fn: fn, outline: outline, isReaders: program.IsReaders(fn), places: map[ssa.Instruction]int{},
	}
	p.reads = p.isReaders && !concurrent
	if fn == p.Main.Func("init") {
		for _, member := range p.Main.Members {
			if global, ok := member.(*ssa.Global); ok {
				p.planVariable(global)
			}
		}
	}
	for _, block := range fn.Blocks {
		for i, instr := range block.Instrs {
			p.places[instr] = i
		}
	}
	for _, block := range fn.Blocks {
		for _, instr := range block.Instrs {
			p.plan(instr)
		}
	}
	return p
}

func (p *Plan) plan(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.Alloc:
		p.planVariable(instr)
	case *ssa.Store:
		if p.isTraced(instr.Addr) {
			p.Instructions[instr] = p.writeEvent(instr.Addr, instr)
		}
	case *ssa.IndexAddr:
		if p.isReaders {
			p.planHead(instr)
		}
	}
	if p.reads {
		p.planRead(instr)
	}
}

func (p *Plan) planVariable(address ssa.Value) {
	if p.isTraced(address) {
		p.Variables[address] = p.writeEvent(address, nil)
	}
}
