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
	if faults == nil && p.callFault != nil {
		return []Fault{*p.callFault}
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
		message := inHarness.ReplaceAllString(p.relocate(err), "")
		// Two types of one name, from two cells, must not look the same.
		if !strings.HasPrefix(message, "cannot use") && !strings.Contains(message, "mismatched types") {
			message = unprimed(message)
		}
		name, undefined := strings.CutPrefix(message, "undefined: ")
		switch {
		case undefined && p.untyped[name] && slices.ContainsFunc(errs, func(other types.Error) bool {
			return !p.untyped[strings.TrimPrefix(other.Msg, "undefined: ")]
		}): // follows from that other error
		case strings.HasPrefix(message, "\t") && faults != nil: // continues the error before it
			faults[len(faults)-1].Message += "\n\t" + p.Place(err.Pos).String() + ": " + message[1:]
		case strings.HasPrefix(message, "could not import "):
			path, _, _ := strings.Cut(strings.TrimPrefix(message, "could not import "), " ")
			faults = append(faults, p.faultAt(err.Pos, "package "+path+" is not in std"))
		default:
			fault := p.faultAt(err.Pos, message)
			fault.MainLocal = undefined && slices.ContainsFunc(p.units, func(u *unit) bool { return u.locals[name] })
			faults = append(faults, fault)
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
	inHarness    = regexp.MustCompile(` in argument to harness` + prime + `.*\.Show`)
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
	if err.Msg == "break not in for, switch, or select statement" {
		return "break is not in a loop, switch, or select" // the compiler checks this itself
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
