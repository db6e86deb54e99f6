package check

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mazebook/mazebook/lessons/run/internal/library"
)

// maxFaults is where the compiler stops too.
const maxFaults = 10

// faults returns what keeps the checked program from running, in reading order.
func (p *Program) faults(errs []types.Error) []Fault {
	// Nothing is known about a package outside the library, so the type
	// errors of a program that uses one cannot be trusted.
	faults := p.unsupported()
	if faults == nil {
		faults = append(p.typeFaults(errs), p.compilerFaults()...)
	}
	order := func(f Fault) int {
		return slices.IndexFunc(p.units, func(u *unit) bool { return u.id == f.Cell })
	}
	slices.SortStableFunc(faults, func(a, b Fault) int {
		return cmp.Or(order(a)-order(b), a.Line-b.Line, a.Column-b.Column)
	})
	faults = slices.Compact(faults)
	return faults[:min(len(faults), maxFaults)]
}

func (p *Program) faultAt(pos token.Pos, message string) Fault {
	u := p.unitAt(pos)
	if u == nil {
		return Fault{Message: message}
	}
	return u.fault(u.offset(pos), message)
}

func (p *Program) typeFaults(errs []types.Error) (faults []Fault) {
	for _, err := range errs {
		message := p.relocate(err)
		switch {
		case strings.HasPrefix(message, "\t") && faults != nil: // continues the error before it
			faults[len(faults)-1].Message += "\n\t" + p.Place(err.Pos).String() + ": " + message[1:]
		case strings.HasPrefix(message, "could not import "):
			path, _, _ := strings.Cut(strings.TrimPrefix(message, "could not import "), " ")
			faults = append(faults, p.faultAt(err.Pos, "package "+path+" is not in std"))
		default:
			faults = append(faults, p.faultAt(err.Pos, message))
		}
	}
	return faults
}

// String gives a place as the compiler does, with main.go for the program's own source.
func (p Place) String() string {
	return fmt.Sprintf("%s:%d:%d", cmp.Or(p.Cell, "main.go"), p.Line, p.Column)
}

var (
	filePosition = regexp.MustCompile(`\b(main\.go|cell\d+\.go):(\d+):(\d+)`)
	gotoLine     = regexp.MustCompile(`^(goto .* at line )(\d+)$`)
)

// relocate rewrites the positions inside an error's text as the reader's own.
func (p *Program) relocate(err types.Error) string {
	place := func(u *unit, lineText, columnText string) Place {
		line, _ := strconv.Atoi(lineText) // a number out of range is clamped below
		column, _ := strconv.Atoi(columnText)
		file := p.Fset.File(u.file.FileStart)
		return u.place(u.offset(file.LineStart(min(max(line, 1), file.LineCount())) + token.Pos(min(column, file.Size())-1)))
	}
	if m, u := gotoLine.FindStringSubmatch(err.Msg), p.unitAt(err.Pos); m != nil && u != nil {
		return m[1] + strconv.Itoa(place(u, m[2], "1").Line)
	}
	return filePosition.ReplaceAllStringFunc(err.Msg, func(position string) string {
		m := filePosition.FindStringSubmatch(position)
		for _, u := range p.units {
			if u.filename == m[1] {
				return place(u, m[2], m[3]).String()
			}
		}
		return position
	})
}

// compilerFaults returns what the compiler and linker reject but go/types does not.
func (p *Program) compilerFaults() (faults []Fault) {
	for _, file := range p.Files {
		if file.Name.Name != "main" {
			return []Fault{p.faultAt(file.Name.Pos(), "package "+file.Name.Name+" is not a main package")}
		}
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Body == nil && f.Type.TypeParams == nil {
				faults = append(faults, p.faultAt(f.Name.Pos(), "missing function body"))
			}
		}
	}
	if p.Package.Scope().Lookup("main") == nil {
		faults = append(faults, p.faultAt(p.own().file.Name.Pos(), "function main is undeclared in the main package"))
	}
	return faults
}

// unsupported returns the uses of packages and names that the library leaves out.
func (p *Program) unsupported() (faults []Fault) {
	add := func(pos token.Pos, what string) {
		fault := p.faultAt(pos, what+" is not available in this playground")
		fault.Unsupported = true
		faults = append(faults, fault)
	}
	for _, u := range p.units {
		for _, spec := range u.file.Imports {
			path := importPath(spec)
			host, _, _ := strings.Cut(path, "/")
			exists := library.IsStandard(path) || path == "C" || strings.Contains(strings.Trim(host, "."), ".")
			if exists && !slices.Contains(library.Packages(), path) {
				add(spec.Path.Pos(), "package "+path)
			}
		}
		for n := range ast.Preorder(u.file) {
			selector, ok := n.(*ast.SelectorExpr)
			if !ok {
				continue
			}
			if pkg, name := p.missingMember(selector); pkg != nil && library.Withheld(pkg.Path(), name) {
				add(selector.Sel.Pos(), pkg.Name()+"."+name)
			}
			id, ok := selector.X.(*ast.Ident)
			if !ok {
				continue
			}
			switch obj := p.Info.Uses[id].(type) {
			case *types.PkgName:
				if p.Info.Uses[selector.Sel] == nil && library.Withheld(obj.Imported().Path(), selector.Sel.Name) {
					add(id.Pos(), obj.Imported().Name()+"."+selector.Sel.Name)
				}
			case nil:
				if path := p.uninferredPackage(u, id); path != "" && selector.Sel.IsExported() {
					add(id.Pos(), "package "+path)
				}
			}
		}
	}
	return faults
}

// uninferredPackage returns the standard package that id would have imported
// if the library had it.
func (p *Program) uninferredPackage(u *unit, id *ast.Ident) string {
	if u.form == whole {
		return ""
	}
	if scope := p.Package.Scope().Innermost(id.Pos()); scope != nil {
		if _, obj := scope.LookupParent(id.Name, id.Pos()); obj != nil {
			return ""
		}
	}
	for _, parent := range []string{"", "container/", "encoding/", "io/", "math/", "net/", "os/", "path/", "runtime/", "sync/", "text/", "unicode/"} {
		if path := parent + id.Name; library.IsStandard(path) && !slices.Contains(library.Packages(), path) {
			return path
		}
	}
	return ""
}

// missingMember returns the package and a name such as "File.Stat" when
// selector asks a named type for something that it does not have.
func (p *Program) missingMember(selector *ast.SelectorExpr) (*types.Package, string) {
	t := types.Unalias(p.Info.TypeOf(selector.X))
	if pointer, ok := t.(*types.Pointer); ok {
		t = types.Unalias(pointer.Elem())
	}
	named, ok := t.(*types.Named)
	if !ok || p.Info.Uses[selector.Sel] != nil {
		return nil, ""
	}
	return named.Obj().Pkg(), named.Obj().Name() + "." + selector.Sel.Name
}
