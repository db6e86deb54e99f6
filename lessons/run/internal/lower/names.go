package lower

import (
	"fmt"
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// readerPos returns the place at hand, unless that is in the library's source.
func (f *function) readerPos() token.Pos {
	if f.isReaders() {
		return f.pos
	}
	return token.NoPos
}

func (f *function) isReaders() bool { return f.IsReaders(f.ssa) }

// displayName returns the name that Go's own stack traces give a function.
func displayName(fn *ssa.Function) string {
	if parent := fn.Parent(); parent != nil {
		number := 0
		for _, sibling := range parent.AnonFuncs {
			if sibling.Synthetic == fn.Synthetic {
				number++
			}
			if sibling == fn {
				break
			}
		}
		kind := ".func"
		if fn.Synthetic != "" {
			kind = "-range"
		} else if parent.Parent() != nil && parent.Synthetic == "" {
			kind = "."
		}
		return fmt.Sprint(displayName(parent), kind, number)
	}
	name, _, generic := strings.Cut(fn.Name(), "[")
	if base, n, isInit := strings.Cut(name, "#"); isInit {
		number, _ := strconv.Atoi(n)
		name = fmt.Sprint(base, ".", number-1)
	}
	receiver := fn.Signature.Recv()
	if receiver == nil {
		if generic {
			name += "[...]"
		}
		return "main." + name
	}
	owner, _, generic := strings.Cut(types.TypeString(receiver.Type(), func(*types.Package) string { return "" }), "[")
	if generic {
		owner += "[...]"
	}
	if owner[0] == '*' {
		owner = "(" + owner + ")"
	}
	return "main." + owner + "." + name
}
