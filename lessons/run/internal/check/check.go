// Package check turns a cell and the cells that it uses into one type-checked
// Go program, or says in the compiler's words why Go would reject it.
//
// Each cell becomes one file of package main. A cell has one of three forms:
//
//   - A whole program has a package clause, and Go's own rules stand.
//   - A headless program has a func main and no package clause. Its imports
//     are inferred.
//   - Any other cell is bare: declarations and statements in any order. Its
//     statements are the body of main, its imports are inferred, and an unused
//     import, or variable outside a declared func, is no error. A var that
//     follows a statement is initialised where it is written.
//
// A used cell gives its declarations, never its main or its statements, nor a
// var that is computed from its := variables. A later cell's declaration
// replaces an earlier one of the same name, and a replaced type takes its
// earlier methods with it.
//
// With the cells above it in a notebook in place of used ones, a cell sees their
// variables too. The program then begins with the statements of those that it
// depends on; link.go has the rules.
package check

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"github.com/mazebook/mazebook/lessons/run/internal/library"
)

// A Cell is an earlier cell whose declarations a program uses.
type Cell struct{ ID, Source string }

// A Place is a position in the reader's code. Cell is empty for the program's
// own source, and Column counts code points. The zero Place is no place.
type Place struct {
	Cell         string
	Line, Column int
}

// A Fault is one reason why a program cannot run.
type Fault struct {
	Place
	Message string
	// Unsupported marks valid Go that is outside the library. The faults of
	// one program are all unsupported, or none is.
	Unsupported bool
	// LineText is the reader's line, for hints that the message cannot decide.
	LineText string
	// MainLocal says that the undefined name is a := variable of some cell.
	MainLocal bool
	// Language is "Java", "C++" or "Python" if the cell seems to be written in it.
	Language string
}

// A Program is a valid package main.
type Program struct {
	Fset *token.FileSet
	// Files has the used cells in order, then the program's own source.
	Files   []*ast.File
	Package *types.Package
	Info    *types.Info
	// Replayed has the ids of the cells above that the program has a part of.
	Replayed []string

	input Input
	units []*unit
	// linker is set for a notebook, and names then has the program's names for some of the reader's.
	linker *linker
	names  map[string]string
	// called is set once the function to call has been looked for.
	called    bool
	callFault *Fault
	// untyped names the late vars that stay local because their values are in error.
	untyped map[string]bool
}

// An Input is all that a program is made from.
type Input struct {
	Source string
	// Above, unless it is nil, makes the source a notebook's cell, and Uses is then ignored.
	Uses, Above []Cell
	// Call names a function to call in place of main.
	Call string
	// Plain leaves package harness out: no value is shown, and no replay is silent.
	Plain bool
}

// Check assembles source with the cells that it uses. It returns either a
// program or at least one fault. A hostile source can make it run very long.
func Check(source string, uses []Cell) (*Program, []Fault) {
	p, faults := Assemble(Input{Source: source, Uses: uses, Plain: true})
	if faults != nil {
		return nil, faults
	}
	return p, nil
}

// Assemble is like Check for any input. With faults, the program has only Replayed.
func Assemble(input Input) (*Program, []Fault) {
	p, faults := join(input, func(n *notebook) *Program {
		return n.link(n.cellsToRun(input), input, []string{input.Call})
	})
	if faults == nil && p.linker != nil {
		faults = p.linker.broken
	}
	if faults != nil {
		return p, faults[:min(len(faults), maxFaults)]
	}
	p.prepareCall()
	// Only the type checker knows which names are unused or out of scope, so
	// check and mend in turn. No mend is made twice, which ends the loop.
	for {
		if faults := p.parse(); faults != nil {
			return p, faults
		}
		if errs := p.typeCheck(); !p.mend(errs) {
			return p, p.faults(errs)
		}
	}
}

// join makes the units of a program. Its faults are syntax errors.
func join(input Input, link func(*notebook) *Program) (*Program, []Fault) {
	p := &Program{input: input, untyped: map[string]bool{}}
	own := newUnit(Cell{Source: input.Source}, "main.go", false)
	if input.Above != nil && own.form != whole {
		n := readNotebook(input.Above, own)
		if faults := n.own().faults; faults != nil {
			return p, faults
		}
		return link(n), nil
	}
	for i, cell := range input.Uses {
		p.units = append(p.units, newUnit(cell, fmt.Sprintf("cell%d.go", i+1), true))
	}
	p.units = append(p.units, own)
	if faults := p.parse(); faults != nil {
		return p, faults
	}
	for _, u := range p.units {
		u.findLateVars()
	}
	declared := p.replaceDeclarations()
	for _, u := range p.units {
		u.inferImports(declared)
	}
	return p, nil
}

// Replays reports whether the program begins with the statements of other cells.
func (p *Program) Replays() bool { return p.linker != nil && p.own().part.prologue != "" }

// Place returns where the reader wrote what is at pos, if they did.
func (p *Program) Place(pos token.Pos) Place {
	u := p.unitAt(pos)
	if u == nil || u.text.segmentAt(int(pos-u.file.FileStart)).hidden {
		return Place{}
	}
	return u.place(u.offset(pos))
}

// Text returns the Go source that one of the program's Files was parsed from.
func (p *Program) Text(file *ast.File) string { return p.unitAt(file.FileStart).text.String() }

func (p *Program) own() *unit { return p.units[len(p.units)-1] }

func (p *Program) unitAt(pos token.Pos) *unit {
	for _, u := range p.units {
		if u.file.FileStart <= pos && pos <= u.file.FileEnd {
			return u
		}
	}
	return nil
}

func (p *Program) parse() (faults []Fault) {
	p.Fset, p.Files = token.NewFileSet(), nil
	for _, u := range p.units {
		faults = append(faults, u.parse(p.Fset)...)
		p.Files = append(p.Files, u.file)
	}
	return faults
}

func (p *Program) typeCheck() (errs []types.Error) {
	p.Info = library.NewInfo()
	config := types.Config{
		GoVersion: "go1.26",
		Importer:  library.Importer(),
		Sizes:     types.SizesFor("gc", "amd64"),
		Error: func(err error) {
			if err := err.(types.Error); !p.isOwnWork(err) {
				errs = append(errs, err)
			}
		},
	}
	p.Package, _ = config.Check("main", p.Fset, p.Files, p.Info) // errs has every error
	return errs
}

func (p *Program) mend(errs []types.Error) bool {
	// A var that moves changes what is unused, so vars settle first.
	if p.bindMethods() || p.hoistLateVars() || p.dropStrandedVars(errs) {
		return true
	}
	// These may add imports, which look unused until the next round.
	spelled, shown, called := p.spellTypes(), p.showLastExpression(), p.completeCall()
	usedVars := p.useUnusedVars(errs)
	return spelled || shown || called || p.dropUnusedImports() || usedVars
}
