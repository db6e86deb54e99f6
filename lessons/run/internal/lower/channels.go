package lower

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/mazebook/mazebook/lessons/run/internal/ir"
)

// yaegi's select shares its cases between goroutines, and the host has to see
// who waits in order to report a deadlock.

func isReceive(v ssa.Value) bool {
	operation, ok := v.(*ssa.UnOp)
	return ok && operation.Op == token.ARROW
}

func (f *function) receive(v *ssa.UnOp) {
	f.channelOperation(&Import{Op: OpReceive}, v, v.X)
}

func (f *function) channelStatement(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.MakeChan:
		f.channelOperation(&Import{Op: OpBuiltin, Text: "make"}, instr, instr.Size)
	case *ssa.Send:
		f.channelOperation(&Import{Op: OpSend}, nil, instr.Chan, instr.X)
	case *ssa.Select:
		imp := &Import{Op: OpSelect}
		var operands []ssa.Value
		for _, state := range instr.States {
			if state.Dir == types.SendOnly {
				imp.Text, operands = imp.Text+"s", append(operands, state.Chan, state.Send)
			} else {
				imp.Text, operands = imp.Text+"r", append(operands, state.Chan)
			}
		}
		if !instr.Blocking {
			imp.Text += "d"
		}
		f.channelOperation(imp, instr, operands...)
	}
}

func (f *function) channelOperation(imp *Import, result ssa.Value, operands ...ssa.Value) {
	args := f.args(operands)
	f.beforeCall()
	var results []string
	if result != nil {
		imp.Results, results = ir.TupleTypes(result.Type()), f.bind(result)
	}
	reports := f.trace.channels(map[Op]string{OpSend: "s", OpReceive: "r", OpSelect: imp.Text}[imp.Op], operands, args)
	f.host(f.mayPanic(imp), results, args...)
	reports.write()
}
