package check

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/mazebook/mazebook/lessons/run/internal/library"
)

// Standalone returns the program as one formatted file.
func (p *Program) Standalone() (string, []Fault) {
	var head, body strings.Builder
	imports, paths := map[string]bool{}, map[string]string{}
	for _, u := range p.units {
		for _, spec := range u.file.Imports {
			name, path := importName(spec), importPath(spec)
			if other, taken := paths[name]; taken && other != path && name != "_" && name != "." {
				return "", []Fault{p.faultAt(spec.Pos(), fmt.Sprintf("%s names both %q and %q, so these cells do not fit in one file", name, other, path))}
			}
			paths[name] = path
			line := strconv.Quote(path)
			if name != library.Name(path) {
				line = name + " " + line
			}
			imports[line] = true
		}
		headerEnd := u.file.Name.End()
		for _, decl := range u.file.Decls {
			if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.IMPORT {
				headerEnd = decl.End()
			}
		}
		code := u.text.String()
		if !u.used {
			head.WriteString(code[:u.file.Package-u.file.FileStart])
		}
		rest := code[headerEnd-u.file.FileStart:]
		if tokens := scan(rest); kindAt(tokens, 0) == token.SEMICOLON {
			rest = rest[tokens[0].offset+1:]
		}
		body.WriteString("\n" + rest + "\n")
	}
	head.WriteString("package main\n")
	if lines := slices.Sorted(maps.Keys(imports)); len(lines) == 1 {
		head.WriteString("import " + lines[0] + "\n")
	} else if len(lines) > 1 {
		head.WriteString("import (\n" + strings.Join(lines, "\n") + "\n)\n")
	}
	formatted, err := format.Source([]byte(head.String() + body.String()))
	if err != nil {
		return "", []Fault{{Message: "cannot join these cells into one file: " + err.Error()}}
	}
	return string(formatted), nil
}
