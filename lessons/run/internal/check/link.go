package check

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mazebook/mazebook/lessons/run/internal/effects"
)

// prime sets the names that are made here apart from the reader's. It is a letter to Go.
const prime = "ʹ"

// A linker makes one program of the pieces that some of a notebook's cells need.
//
// Every declaration of a name is a thing of its own, so a cell that is replayed
// sees what it saw when it ran in its turn. A function is copied for each
// different meaning that its callers give to the names in it. The newest thing
// of each name keeps that name, and the others get a prime and a number.
type linker struct {
	*notebook
	instances map[instanceKey]*instance
	atView    map[viewKey]*instance
	all       []*instance
	copies    map[*piece]int
	// taken has the names that are used for something outside the notebook.
	taken map[string]bool
	// selected has the views at which each name follows a dot.
	selected map[string][]int
	// broken has the faults of the cells that are needed and do not parse.
	broken []Fault
}

// An instance is a piece with a meaning for each name that it mentions.
type instance struct {
	*piece
	view, copy int
	targets    []*instance // by mention; nil for a name from outside
	owner      *instance   // a method's type
	renamed    map[string]string
	unit       *unit
}

type (
	instanceKey struct {
		*piece
		meanings string
	}
	viewKey struct {
		*piece
		view int
	}
)

func (p *piece) isFunc() bool { return p.kind == funcPiece || p.kind == methodPiece }

// viewFor keeps the methods of a type that is declared again from seeing the new one.
func (l *linker) viewFor(p *piece, view int) int {
	if p.receiver != nil {
		for _, later := range l.declared[p.receiverName.name] {
			if later.number > p.receiver.number && later.cell != p.receiver.cell {
				return min(view, later.cell.pieces[0].number-1)
			}
		}
	}
	return view
}

// meanings lists all that a function can reach at view, through other functions too.
func (l *linker) meanings(f *piece, view int) string {
	seen := map[*piece]bool{}
	var list []byte
	var visit func(*piece)
	visit = func(p *piece) {
		if p == nil || seen[p] {
			return
		}
		seen[p], list = true, strconv.AppendInt(append(list, ' '), int64(p.number), 10)
		if !p.isFunc() {
			return
		}
		for _, w := range p.mentions {
			visit(l.lookupInFunc(w.name, l.viewFor(p, view)))
		}
		for _, w := range p.selectors {
			for _, method := range l.methodsAt(w.name, view) {
				visit(method)
			}
		}
	}
	visit(f)
	return string(list)
}

// include adds a piece and all that it mentions. The view counts only for a function.
func (l *linker) include(p *piece, view int) *instance {
	if p == nil {
		return nil
	}
	key := instanceKey{piece: p}
	if view = l.viewFor(p, view); !p.isFunc() {
		view = 0
	} else if in := l.atView[viewKey{p, view}]; in != nil {
		return in
	} else {
		key.meanings = l.meanings(p, view)
	}
	in := l.instances[key]
	if in != nil {
		l.atView[viewKey{p, view}] = in
		return in
	}
	in = &instance{piece: p, view: view, copy: l.copies[p], renamed: map[string]string{}}
	l.instances[key], l.atView[viewKey{p, view}], l.all = in, in, append(l.all, in)
	if l.copies[p]++; p.kind == brokenPiece {
		l.broken = append(l.broken, p.cell.faults...)
	}
	in.owner = l.include(p.receiver, 0)
	for _, w := range p.mentions {
		target := l.lookup(w.name, w.view)
		if p.isFunc() {
			target = l.lookupInFunc(w.name, view)
		}
		if target == nil || target.kind == importPiece {
			l.taken[w.name] = true
		}
		in.targets = append(in.targets, l.include(target, in.viewOf(w)))
	}
	for _, w := range p.selectors {
		if !slices.Contains(l.selected[w.name], in.viewOf(w)) {
			l.selected[w.name] = append(l.selected[w.name], in.viewOf(w))
		}
	}
	return in
}

func (in *instance) viewOf(w word) int {
	if in.isFunc() {
		return in.view
	}
	return w.view
}

// includeMethods adds the methods of the types so far that the program or the library may call.
func (l *linker) includeMethods() {
	for count := -1; count != len(l.all); {
		count = len(l.all)
		for _, name := range slices.Sorted(maps.Keys(l.methods)) {
			views := l.selected[name]
			if len(views) > 0 || token.IsExported(name) {
				views = append([]int{l.last}, views...)
			}
			for _, view := range views {
				for _, method := range l.methodsAt(name, view) {
					if l.copies[method.receiver] > 0 {
						l.include(method, view)
					}
				}
			}
		}
	}
}

func (l *linker) chooseNames() {
	type thing struct {
		receiver *piece
		name     string
	}
	newest := slices.Clone(l.all)
	isLatest := func(in *instance) int {
		if in.isFunc() && l.atView[viewKey{in.piece, l.viewFor(in.piece, l.last)}] == in {
			return l.last + 1
		}
		return in.view
	}
	slices.SortStableFunc(newest, func(a, b *instance) int { return cmp.Or(b.number-a.number, isLatest(b)-isLatest(a)) })
	holders, counts := map[thing]*instance{}, map[thing]int{}
	for _, in := range newest {
		if in.kind == importPiece || in.kind == brokenPiece || in.piece == in.cell.body {
			continue
		}
		for _, w := range in.names {
			key := thing{in.receiver, w.name}
			switch holder := holders[key]; {
			case w.name == "_":
			case holder == nil && (in.kind == methodPiece || !l.taken[w.name]):
				holders[key] = in
			case holder != nil && holder.cell == in.cell && holder.piece != in.piece && holder.isAtPackageLevel() && in.isAtPackageLevel():
				// Twice in one cell is an error, which the type checker words.
			default:
				counts[key]++
				in.renamed[w.name] = w.name + prime + strconv.Itoa(counts[key])
			}
		}
	}
}

func (p *piece) isAtPackageLevel() bool { return p.variable == nil || p.variable.early }

func (in *instance) nameOf(name string) string { return cmp.Or(in.renamed[name], name) }

var primed = regexp.MustCompile(`([\pL\pN_]+)` + prime + `\d+`)

// unprimed gives the reader's own names back to a text.
func unprimed(text string) string { return primed.ReplaceAllString(text, "$1") }

// link returns the program that runs the chosen cells, and has the roots too. It is yet to be checked.
func (n *notebook) link(runs []bool, input Input, roots []string) *Program {
	l := &linker{
		notebook: n, instances: map[instanceKey]*instance{}, atView: map[viewKey]*instance{}, copies: map[*piece]int{},
		taken: map[string]bool{"main": true, "init": true}, selected: map[string][]int{},
	}
	for i, c := range n.cells {
		if !runs[i] {
			continue
		}
		for _, p := range c.pieces {
			if p.kind == variablePiece || c == n.own() {
				l.include(p, c.last)
			}
		}
		l.include(c.body, 0)
	}
	p := &Program{input: input, linker: l, names: map[string]string{}}
	found := map[string]*instance{}
	for _, name := range roots {
		found[name] = l.include(n.lookup(name, n.last), n.last)
	}
	l.includeMethods()
	l.chooseNames()
	p.units = l.writeUnits(runs, !input.Plain)
	for name, in := range found {
		if in != nil {
			if p.names[name] = in.nameOf(name); in.kind == importPiece && in.cell != n.own() {
				p.own().inferred[name] = in.path
			}
		}
	}
	for _, c := range n.cells[:len(n.cells)-1] {
		if slices.ContainsFunc(l.all, func(in *instance) bool { return in.cell == c }) && !slices.Contains(p.Replayed, c.id) {
			p.Replayed = append(p.Replayed, c.id)
		}
	}
	return p
}

// cellsToRun finds the cells that change what the last one reads.
func (n *notebook) cellsToRun(input Input) []bool {
	runs := make([]bool, len(n.cells))
	for i, c := range n.cells {
		runs[i] = c == n.own() || c.faults == nil && c.hasStatements()
	}
	if !slices.Contains(runs[:len(runs)-1], true) {
		return runs
	}
	p := n.link(runs, input, []string{input.Call})
	p.prepareCall()
	for changed := true; changed; changed = p.bindMethods() {
		if p.parse() != nil {
			return runs // the real check tells why
		}
		p.typeCheck()
	}
	cells := make([]effects.Cell, len(n.cells))
	for i, c := range n.cells {
		for _, name := range c.changes {
			if in := p.linker.instances[instanceKey{piece: n.lookup(name, c.first)}]; in != nil && in.kind == variablePiece {
				if v := p.Package.Scope().Lookup(in.nameOf(name)); v != nil {
					cells[i].Changes = append(cells[i].Changes, v)
				}
			}
		}
	}
	for _, u := range p.units {
		for _, decl := range u.file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Recv == nil && f.Body != nil && (f.Name.Name == "init" || f.Name.Name == "main") {
				i := slices.Index(n.cells, u.part.cell)
				cells[i].Bodies = append(cells[i].Bodies, f.Body)
			}
		}
	}
	return effects.Needed(p.Files, p.Info, cells)
}

func (c *notebookCell) hasStatements() bool {
	return len(c.statements()) > 0 || len(c.body.names) > 0 || slices.ContainsFunc(c.pieces, func(p *piece) bool { return p.kind == variablePiece })
}

// bindMethods points each call of a method that was declared again at the one
// that it saw. Only the type checker knows whose method it is.
func (p *Program) bindMethods() (changed bool) {
	l := p.linker
	if l == nil || !slices.ContainsFunc(l.all, func(in *instance) bool { return in.kind == methodPiece && len(in.renamed) > 0 }) {
		return false
	}
	for selector, selection := range p.Info.Selections {
		method, ok := selection.Obj().(*types.Func)
		if !ok || method.Pkg() != p.Package {
			continue
		}
		u, home := p.unitAt(selector.Pos()), p.unitAt(method.Pos())
		user, declared := u.instanceAt(u.offset(selector.Sel.Pos())), home.instanceAt(home.offset(method.Pos()))
		if user == nil || declared == nil || declared.kind != methodPiece {
			continue
		}
		i := slices.IndexFunc(user.selectors, func(w word) bool { return w.start == u.offset(selector.Sel.Pos()) && w.end > 0 })
		if i < 0 || u.patches[user.selectors[i].span] != "" {
			continue
		}
		w := user.selectors[i]
		for _, seen := range l.methodsAt(w.name, user.viewOf(w)) {
			if in := l.atView[viewKey{seen, l.viewFor(seen, user.viewOf(w))}]; seen.receiver == declared.receiver && in != nil && in.renamed[w.name] != "" {
				u.patches[w.span], changed = in.renamed[w.name], true
			}
		}
	}
	return changed
}

// instanceAt returns the piece at an offset, or else the cell's statements if they run.
func (u *unit) instanceAt(offset int) (found *instance) {
	for _, in := range u.part.instances {
		if in.span.contains(offset) {
			return in
		} else if in.piece == in.cell.body {
			found = in
		}
	}
	return found
}

// writeUnits gives each cell a unit, and one more for each further copy of its functions.
func (l *linker) writeUnits(runs []bool, harnessed bool) (units []*unit) {
	byCell := map[*notebookCell][]*instance{}
	sharesLocals := false
	for _, in := range l.all {
		byCell[in.cell] = append(byCell[in.cell], in)
		sharesLocals = sharesLocals || in.isFunc() && slices.ContainsFunc(in.targets, func(t *instance) bool {
			return t != nil && t.cell == l.own() && !t.isAtPackageLevel()
		})
	}
	declared := map[string]bool{}
	for _, in := range l.all {
		for _, w := range in.names {
			declared[in.nameOf(w.name)] = declared[in.nameOf(w.name)] || in.kind != importPiece && (in.cell != l.own() || sharesLocals || in.isAtPackageLevel())
		}
	}
	replays := false
	for i, c := range l.cells {
		if c.faults != nil || byCell[c] == nil {
			continue
		}
		for copy := slices.MaxFunc(byCell[c], func(a, b *instance) int { return a.copy - b.copy }).copy; copy >= 0; copy-- {
			u := c.unit.fresh(fmt.Sprintf("cell%d.go", len(units)+1))
			u.part = &part{cell: c, runs: runs[i] && copy == 0, keepsLocals: c == l.own() && !sharesLocals}
			u.declarationsOnly, u.used = !u.part.runs, c.used || copy > 0
			for _, in := range byCell[c] {
				if in.copy == copy {
					u.add(in)
				}
			}
			slices.SortFunc(u.part.instances, func(a, b *instance) int { return a.number - b.number })
			switch {
			case !u.used && replays:
				u.part.prologue = u.harness() + ".Resume()"
			case u.used && u.part.runs && harnessed:
				u.part.prologue, replays = u.harness()+".Replay("+strconv.Quote(c.id)+")", true
			}
			u.inferImports(declared)
			units = append(units, u)
		}
	}
	units[len(units)-1].filename = "main.go"
	return units
}

// add makes an instance a part of the unit, with each name in it spelled as it is meant.
func (u *unit) add(in *instance) {
	in.unit, u.part.instances = u, append(u.part.instances, in)
	rename := func(w word, to *instance) {
		switch {
		case to == nil:
		case to.kind == importPiece && to.cell != in.cell:
			if _, imported := u.importNamed(w.name); !imported {
				u.inferred[w.name] = to.path
			}
		case to.renamed[w.name] != "":
			u.patches[w.span] = to.renamed[w.name]
		}
	}
	for _, w := range in.names {
		rename(w, in)
	}
	for i, w := range in.mentions {
		rename(w, in.targets[i])
	}
	rename(in.receiverName, in.owner)
	if v := in.variable; v != nil && v.define != (span{}) && !u.part.keepsLocals {
		u.patches[v.define] = "="
	}
}

// isOwnWork reports whether an error is about how a notebook's variables are
// declared for the moment, and not about the reader's code.
func (p *Program) isOwnWork(err types.Error) bool {
	return p.linker != nil && (strings.HasPrefix(err.Msg, "initialization cycle") || strings.HasPrefix(err.Msg, "\t") && strings.Contains(err.Msg, " refers to "))
}
