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
}

// A Program is a valid package main.
type Program struct {
	Fset *token.FileSet
	// Files has the used cells in order, then the program's own source.
	Files   []*ast.File
	Package *types.Package
	Info    *types.Info

	units []*unit
	// untyped names the late vars that stay local because their values are in error.
	untyped map[string]bool
}

// Check assembles source with the cells that it uses. It returns either a
// program or at least one fault. A hostile source can make it run very long.
func Check(source string, uses []Cell) (*Program, []Fault) {
	p := &Program{untyped: map[string]bool{}}
	for i, cell := range uses {
		p.units = append(p.units, newUnit(cell, fmt.Sprintf("cell%d.go", i+1), true))
	}
	p.units = append(p.units, newUnit(Cell{Source: source}, "main.go", false))
	if faults := p.parse(); faults != nil {
		return nil, faults
	}
	for _, u := range p.units {
		u.findLateVars()
	}
	declared := p.replaceDeclarations()
	for _, u := range p.units {
		u.inferImports(declared)
	}
	// Only the type checker knows which names are unused or out of scope, so
	// check and mend in turn. No mend is made twice, which ends the loop.
	for {
		if faults := p.parse(); faults != nil {
			return nil, faults
		}
		errs := p.typeCheck()
		if p.mend(errs) {
			continue
		}
		if faults := p.faults(errs); faults != nil {
			return nil, faults
		}
		return p, nil
	}
}

// Place returns where the reader wrote what is at pos.
func (p *Program) Place(pos token.Pos) Place {
	u := p.unitAt(pos)
	if u == nil {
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
		Error:     func(err error) { errs = append(errs, err.(types.Error)) },
	}
	p.Package, _ = config.Check("main", p.Fset, p.Files, p.Info) // errs has every error
	return errs
}

func (p *Program) mend(errs []types.Error) bool {
	// A var that moves changes what is unused, so vars settle first.
	if p.hoistLateVars() || p.dropStrandedVars(errs) {
		return true
	}
	usedVars := p.useUnusedVars(errs)
	return p.dropUnusedImports() || usedVars
}
