package check

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// render writes the unit as a Go file.
func (u *unit) render() *text {
	t := &text{source: u.source, patches: u.patches}
	t.patched = slices.SortedFunc(maps.Keys(u.patches), func(a, b span) int {
		return cmp.Or(a.start-b.start, a.end-b.end)
	})
	if u.form == whole {
		t.copy(span{0, len(u.source)})
		return t
	}
	t.add(0, "package main\n")
	for _, path := range slices.Sorted(maps.Keys(u.inferred)) {
		t.add(0, "import "+strconv.Quote(path)+"\n")
	}
	var imports, declarations, statements []chunk
	chunks, unclosed := u.chunks, []chunk(nil)
	if u.unclosed {
		chunks, unclosed = chunks[:len(chunks)-1], chunks[len(chunks)-1:]
	}
	for _, c := range chunks {
		switch {
		case c.kind == importDecl:
			imports = append(imports, c)
		case u.form == bare && (c.kind == statement || c.late && !u.declarationsOnly):
			statements = append(statements, c)
		default:
			declarations = append(declarations, c)
		}
	}
	write := func(chunks []chunk) {
		for _, c := range chunks {
			if v := u.lateVarIn(c); v != nil && v.hoisted {
				v.writeAssignments(t)
			} else {
				t.copy(c.span)
			}
			if c.end == len(u.source) && !u.unclosed && !strings.HasSuffix(u.source, "\n") {
				t.add(c.end, "\n")
			}
		}
	}
	write(imports)
	write(declarations)
	for _, v := range u.lateVars {
		if v.hoisted {
			v.writeDeclarations(t)
		}
	}
	if u.form == bare && !u.declarationsOnly && (unclosed == nil || unclosed[0].kind == statement) {
		t.add(0, "\nfunc main() {\n")
		write(statements)
		if unclosed == nil {
			t.add(len(u.source), "}\n")
		}
	}
	write(unclosed) // last, so that the parser meets the end of the cell where the reader does
	return t
}
