// Package effects finds the earlier cells of a notebook that must run before
// the last one can: those that change what it reads, and so on upwards.
//
// It is an alias analysis by unification (Steensgaard's). Memory is divided into
// regions: a variable is one, and all that can be reached from it is another.
// Two regions become one when a pointer, slice, map or closure may flow between
// them. A cell's effects are the regions that it reads and writes, in its own
// statements and in every function that they may call. So the answer can have a
// cell too many, but never one too few.
package effects

import (
	"go/ast"
	"go/types"
	"slices"
)

// A Cell is what running one cell does.
type Cell struct {
	Bodies []*ast.BlockStmt
	// Changes has the variables that a cell which cannot be parsed seems to change.
	Changes []types.Object
}

// Needed tells for each cell whether it has to run for the last one's sake. The
// variables that cells share are at package level. The files may have type errors.
func Needed(files []*ast.File, info *types.Info, cells []Cell) []bool {
	a := newAnalysis(files, info)
	all := make([]*effects, len(cells))
	for i, cell := range cells {
		all[i] = a.run(cell)
	}
	needed, wanted := make([]bool, len(cells)), map[*region]bool{}
	for i := len(cells) - 1; i >= 0; i-- {
		if needed[i] || i < len(cells)-1 && !slices.ContainsFunc(all[i].writes, func(r *region) bool { return wanted[r.root()] }) {
			continue
		}
		needed[i] = true
		for _, r := range all[i].reads {
			wanted[r.root()] = true
		}
		if all[i].concurrent { // it goes on reading what later cells write
			i = len(cells)
		}
	}
	return needed
}

type effects struct {
	reads, writes []*region
	concurrent    bool
}

// A region is some memory. Nil is that of a value with no pointers in it.
type region struct {
	parent *region
	// funcs may be called through a value that points here.
	funcs []callee
}

func (r *region) root() *region {
	for r.parent != nil {
		if r.parent.parent != nil {
			r.parent = r.parent.parent
		}
		r = r.parent
	}
	return r
}

func (r *region) mayCall(funcs ...callee) {
	r = r.root()
	for _, f := range funcs {
		if !slices.Contains(r.funcs, f) {
			r.funcs = append(r.funcs, f)
		}
	}
}

// merge makes one region of all that are not nil.
func merge(regions ...*region) (merged *region) {
	for _, r := range regions {
		switch {
		case r == nil:
		case merged == nil:
			merged = r.root()
		case r.root() != merged:
			r = r.root()
			merged.mayCall(r.funcs...)
			r.parent, r.funcs = merged, nil
		}
	}
	return merged
}

// A regionKey names a variable's own memory, or else all that it points to.
type regionKey struct {
	owner   any // a variable, a function for its results, or a name in the library
	frame   *frame
	pointed bool
}

type analysis struct {
	info    *types.Info
	decls   map[*types.Func]*ast.FuncDecl
	methods []*types.Func
	regions map[regionKey]*region

	// The rest is about the cell at hand.
	*effects
	walked   map[visit]*frame
	indirect []*indirectCall
}

func newAnalysis(files []*ast.File, info *types.Info) *analysis {
	a := &analysis{info: info, decls: map[*types.Func]*ast.FuncDecl{}, regions: map[regionKey]*region{}}
	for _, file := range files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Body != nil {
				if f, ok := info.Defs[decl.Name].(*types.Func); ok {
					if a.decls[f] = decl; decl.Recv != nil {
						a.methods = append(a.methods, f)
					}
				}
			}
		}
	}
	return a
}

func (a *analysis) run(cell Cell) *effects {
	a.effects, a.walked = &effects{}, map[visit]*frame{}
	top := walker{analysis: a, frame: &frame{}}
	for _, body := range cell.Bodies {
		top.statements(body)
	}
	for _, v := range cell.Changes {
		own, pointed := top.variable(v)
		a.write(own, pointed)
	}
	a.finishIndirectCalls()
	// A goroutine may yet be sent a function to call.
	if a.indirect = slices.DeleteFunc(a.indirect, func(c *indirectCall) bool { return !a.concurrent && !c.lasting }); a.concurrent {
		for _, c := range a.indirect {
			c.lasting = true
		}
	}
	return a.effects
}

func (a *analysis) region(key regionKey) *region {
	if a.regions[key] == nil {
		a.regions[key] = &region{}
	}
	return a.regions[key]
}

func (a *analysis) read(r *region) {
	if r != nil {
		a.reads = append(a.reads, r)
	}
}

// write counts as a read too, since it may leave a part as it was.
func (a *analysis) write(regions ...*region) {
	for _, r := range regions {
		if r != nil {
			a.reads, a.writes = append(a.reads, r), append(a.writes, r)
		}
	}
}

// hasPointers reports whether a copy of a t can share memory with the original.
func hasPointers(t types.Type) bool {
	if t == nil {
		return true
	}
	if tuple, ok := t.(*types.Tuple); ok {
		return slices.ContainsFunc(slices.Collect(tuple.Variables()), func(v *types.Var) bool { return hasPointers(v.Type()) })
	}
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Kind() == types.Invalid
	case *types.Array:
		return hasPointers(t.Elem())
	case *types.Struct:
		for field := range t.Fields() {
			// The library's declarations do not tell the types of hidden fields.
			if !field.Exported() && inLibrary(field) || hasPointers(field.Type()) {
				return true
			}
		}
		return false
	}
	return true
}

func inLibrary(object types.Object) bool { return object.Pkg() != nil && object.Pkg().Path() != "main" }
