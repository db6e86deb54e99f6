package effects

import (
	"go/types"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/mazebook/mazebook/lessons/run/internal/library"
)

// A library function is taken to change and tie together all that it is given,
// unless it is one of these, which only read it.
var onlyReads = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + strings.Join([]string{
		`(math|math/bits|unicode|cmp|regexp|image)\.\w+`,
		`strings\.(Join|Map|\w+Func|NewRe\w+)`,
		`bytes\.(Equal|Compare|Contains|Count|Index|IndexByte|Join|Clone|HasPrefix|HasSuffix|TrimSpace|Fields|Split)`,
		`slices\.(All|Values|Backward|Collect|Sorted|Clone|Concat|Repeat|Contains|Index|Equal|Compare|Max|Min|BinarySearch|IsSorted)(Func)?`,
		`maps\.(All|Keys|Values|Clone|Collect|Equal)`,
		`sort\.(Search\w*|\w+AreSorted)`,
		`\(\*container/list\.\w+\)\.(Len|Front|Back|Next|Prev)`,
		`\(\*(strings\.Builder|bytes\.Buffer|math/big\.\w+)\)\.(Len|String|Cmp|Sign|Int64)`,
		`\(\*regexp\.Regexp\)\.(Find|Match|Replace|Split|String)\w*`,
		`\(time\.\w+\)\.(Sub|Before|After|String)|time\.Since`,
	}, "|") + `)$`)
})

func (w walker) libraryVariable(name string) (own, pointed *region) {
	own, pointed = w.region(regionKey{owner: name}), w.region(regionKey{owner: name, pointed: true})
	if name == "os.Stdout" || name == "os.Stderr" {
		pointed = &region{} // no cell reads what another has printed
	}
	return own, pointed
}

// stateOf returns the hidden state that a function of the library changes, or nil.
func (w walker) stateOf(f *types.Func) *region {
	path, name := f.Pkg().Path(), f.Name()
	switch {
	case f.Signature().Recv() != nil:
	case path == "fmt" && strings.HasPrefix(name, "Scan"), path == library.Harness && name == "Return": // a call reads its arguments
		own, stdin := w.libraryVariable("os.Stdin")
		w.read(own)
		return stdin
	case strings.HasPrefix(path, "math/rand") && !strings.HasPrefix(name, "New"), path == "log" && name != "New":
		return w.region(regionKey{owner: path})
	}
	return nil
}

func (w walker) library(f *types.Func, args []operand) *region {
	if f.Pkg() == nil { // the Error method of an error
		return nil
	}
	state := w.stateOf(f)
	w.write(state)
	if f.Pkg().Path() == "fmt" && f.Signature().Recv() == nil {
		return w.format(f.Name(), args, state)
	}
	all := merge(regionOf(args), &region{})
	if f.Pkg().Path() == "log" { // which keeps its writer
		all = merge(all, state)
	}
	if !onlyReads().MatchString(f.FullName()) {
		w.write(all)
		for _, arg := range args {
			all.mayCall(w.methodsIn(arg.typ, (*types.Func).Exported)...)
		}
	}
	for result := range f.Signature().Results().Variables() {
		if _, ok := underlying(result.Type()).(*types.Signature); ok {
			all.mayCall(callee{function: f, bound: true})
		}
	}
	w.concurrent = w.concurrent || f.Name() == "AfterFunc" || f.Name() == "Go"
	w.callBack(all)
	return all
}

// format is for package fmt, which keeps nothing, so its operands stay apart.
func (w walker) format(name string, args []operand, stdin *region) *region {
	w.callBack(stdin)
	for i, arg := range args {
		isDestination := i == 0 && (strings.HasPrefix(name, "Fprint") || strings.HasPrefix(name, "Append"))
		if arg.region != nil && (isDestination || strings.Contains(strings.ToLower(name), "scan")) {
			w.write(arg.region)
			arg.mayCall(w.methodsIn(arg.typ, (*types.Func).Exported)...)
			w.callBack(arg.region)
		}
		w.printed(arg)
	}
	if name == "Errorf" || strings.HasPrefix(name, "Append") {
		return regionOf(args)
	}
	return nil
}

func (w walker) printed(value operand) {
	for _, method := range w.methodsIn(value.typ, func(m *types.Func) bool {
		return slices.Contains([]string{"String", "Error", "GoString", "Format"}, m.Name())
	}) {
		w.inContext().invoke(method, []operand{value})
	}
}

// methodsIn returns those of the reader's methods that a t or a part of it may have.
func (w walker) methodsIn(t types.Type, wanted func(*types.Func) bool) (found []callee) {
	if !slices.ContainsFunc(w.methods, wanted) {
		return nil
	}
	owners, anyOwner := map[*types.TypeName]bool{}, false
	seen := map[types.Type]bool{}
	var visit func(types.Type)
	visit = func(t types.Type) {
		if t == nil || len(seen) > 1000 { // a generic type can unfold without end
			anyOwner = true
			return
		}
		if t = types.Unalias(t); seen[t] {
			return
		}
		seen[t] = true
		if named, ok := t.(*types.Named); ok {
			owners[named.Obj()] = true
		}
		switch t := t.Underlying().(type) {
		case *types.Interface:
			anyOwner = true
		case *types.Tuple:
			for v := range t.Variables() {
				visit(v.Type())
			}
		case *types.Struct:
			for field := range t.Fields() {
				visit(field.Type())
			}
		case *types.Map:
			visit(t.Key())
			visit(t.Elem())
		case interface{ Elem() types.Type }:
			visit(t.Elem())
		}
	}
	visit(t)
	for _, method := range w.methods {
		if wanted(method) && (anyOwner || owners[ownerOf(method)]) {
			found = append(found, callee{function: method, bound: true})
		}
	}
	return found
}

func ownerOf(method *types.Func) *types.TypeName {
	receiver := method.Signature().Recv()
	if receiver == nil {
		return nil
	}
	t := types.Unalias(receiver.Type())
	if pointer, ok := t.(*types.Pointer); ok {
		t = types.Unalias(pointer.Elem())
	}
	if named, ok := t.(*types.Named); ok {
		return named.Obj()
	}
	return nil
}
