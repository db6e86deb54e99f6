package lower

import "slices"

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
