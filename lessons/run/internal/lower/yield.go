package lower

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

func (f *function) yieldNowAndThen() string {
	return "calls = calls + 1; if calls > 50 { calls = 0; " + f.hostCall(&Import{Op: OpYield}, nil) + " }"
}

// yieldInRecursion keeps the JavaScript stack short: a pause empties it.
func (f *function) yieldInRecursion() {
	if f.Yield && f.mayRecurse() {
		f.emit("%s", f.yieldNowAndThen())
	}
}

// yieldInLoop lets other goroutines run, since WebAssembly preempts none.
func (f *function) yieldInLoop() {
	if !f.Yield || !f.Checked || !slices.ContainsFunc(f.block.Preds, f.block.Dominates) {
		return
	}
	statement := f.yieldNowAndThen()
	f.lines = append(f.lines, line{late: func() string {
		if f.out.Concurrent {
			return statement
		}
		return "_ = calls" // yaegi needs a statement between a label and a jump
	}})
}

// pulseInLoop pauses more rarely, as it has only to let the browser look in.
func (f *function) pulseInLoop() {
	if f.loopHeads[f.block] {
		f.emit("turns = turns + 1; if turns > 2000 { turns = 0; %s }", f.hostCall(&Import{Op: OpYield}, nil))
	}
}

// loopHeads returns a block of every loop, even of one that gotos enter at two places.
func loopHeads(entry *ssa.BasicBlock) map[*ssa.BasicBlock]bool {
	heads, isOnPath := map[*ssa.BasicBlock]bool{}, map[*ssa.BasicBlock]bool{}
	var visit func(*ssa.BasicBlock)
	visit = func(block *ssa.BasicBlock) {
		if onPath, seen := isOnPath[block]; seen {
			heads[block] = heads[block] || onPath
			return
		}
		isOnPath[block] = true
		for _, next := range block.Succs {
			visit(next)
		}
		isOnPath[block] = false
	}
	visit(entry)
	return heads
}
