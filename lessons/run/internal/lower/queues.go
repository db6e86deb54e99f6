package lower

import (
	"cmp"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/mazebook/mazebook/lessons/run/internal/ir"
)

// A queue is suspect past these lengths. A slice with a head index also keeps
// all that was taken from it.
const (
	LongQueue       = 20_000
	longWithItsPast = 500_000
)

// watchIfQueue lets the host see a slice that is appended to and taken from,
// so that a time limit can be explained.
func (f *function) watchIfQueue(v ssa.Value) {
	if !f.isReaders() || !ir.IsKind[*types.Slice](ir.Elem(v.Type())) {
		return
	}
	appended, limit := false, 0
	for _, block := range f.ssa.Blocks {
		for _, instr := range block.Instrs {
			load, ok := instr.(*ssa.UnOp)
			if !ok || load.X != v {
				continue
			}
			for _, user := range *load.Referrers() {
				switch user := user.(type) {
				case *ssa.Call:
					appended = appended || ir.BuiltinName(user) == "append"
				case *ssa.Slice:
					limit = LongQueue
				case *ssa.IndexAddr:
					// With a head index the slice also keeps all that was taken.
					limit = cmp.Or(limit, longWithItsPast)
				}
			}
		}
	}
	if appended && limit > 0 && (!f.inLoop() || limit < longWithItsPast) {
		f.host(&Import{Op: OpWatchQueue, Number: limit}, nil, f.pointerArg(v))
	}
}

// watchGlobalQueues does the same for the package's variables.
func (f *function) watchGlobalQueues() {
	for _, name := range f.Main.Pkg.Scope().Names() {
		if global := f.Main.Var(name); global != nil && !f.mayRecurse() {
			f.at(global)
			f.watchIfQueue(global)
		}
	}
}
