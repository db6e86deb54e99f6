package check

import "go/ast"

// Text returns the Go source that one of the program's Files was parsed from.
func (p *Program) Text(file *ast.File) string { return p.unitAt(file.FileStart).text.String() }
