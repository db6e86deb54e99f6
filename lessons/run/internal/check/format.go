package check

import (
	"go/ast"
	"go/format"
	"go/token"
	"strings"
)

// Format lays out a cell of any form as gofmt does. A cell with a syntax
// error comes back unchanged, with the fault.
func Format(source string) (string, []Fault) {
	u := newUnit(Cell{Source: source}, "main.go", false)
	if faults := u.parse(token.NewFileSet()); faults != nil {
		return source, faults
	}
	if pos := tooDeep(u.file); pos.IsValid() {
		return source, []Fault{u.fault(u.offset(pos), "this code is nested too deeply to format")}
	}
	clean := cleanSource(source) // the unit's offsets, with the reader's directives left alone
	var out strings.Builder
	for _, part := range u.formatParts() {
		code := clean[part.start:part.end]
		trimmed := strings.TrimSpace(code)
		if trimmed == "" {
			continue
		}
		formatted, err := u.formatPart(trimmed, part.kind)
		if err != nil {
			return source, []Fault{u.fault(part.start, "cannot format this code: "+err.Error())}
		}
		if out.Len() > 0 && strings.Contains(code[:strings.Index(code, trimmed)], "\n") {
			out.WriteByte('\n')
		}
		out.WriteString(strings.TrimSpace(formatted) + "\n")
	}
	return out.String(), nil
}

// maxFormatDepth bounds go/printer, whose time and output grow with the square
// of the depth, because Format runs under no other limit.
const maxFormatDepth = 200

func tooDeep(file *ast.File) (pos token.Pos) {
	ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
		if !pos.IsValid() && len(stack) > maxFormatDepth {
			pos = n.Pos()
		}
		return !pos.IsValid()
	})
	return pos
}

func (u *unit) formatPart(code string, kind chunkKind) (string, error) {
	var header string
	switch {
	case u.form == whole:
	case strings.Contains(code, "+build") || strings.Contains(code, "//go:build"):
		return code, nil // go/format would move that comment out of a partial file, and garble the rest
	case kind != statement:
		header = "package p\n\n" // go/format's own header shares the first line, which upsets its layout
	}
	formatted, err := format.Source([]byte(header + code + "\n"))
	return strings.TrimPrefix(string(formatted), header), err
}

// formatParts joins the chunks into runs that go/format takes: imports,
// declarations or statements.
func (u *unit) formatParts() (parts []chunk) {
	if u.form == whole {
		return []chunk{{span: span{0, len(u.source)}}}
	}
	for _, c := range u.chunks {
		if c.kind == varDecl {
			c.kind = otherDecl
		}
		if n := len(parts); n > 0 && parts[n-1].kind == c.kind {
			parts[n-1].end = c.end
		} else {
			parts = append(parts, c)
		}
	}
	return parts
}
