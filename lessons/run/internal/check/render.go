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
		clauseEnd := 0
		if len(u.inferred) > 0 {
			clauseEnd = u.tokens[1].offset + len(u.tokens[1].text)
		}
		t.copy(span{0, clauseEnd})
		u.writeInferred(t, "; ", "")
		t.copy(span{clauseEnd, len(u.source)})
		u.addMain(t)
		return t
	}
	t.add(0, "package main\n")
	u.writeInferred(t, "", "\n")
	defer u.addMain(t)
	if u.part != nil {
		u.renderPart(t)
		return t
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
			u.endMain(t)
		}
	}
	write(unclosed) // last, so that the parser meets the end of the cell where the reader does
	return t
}

func (u *unit) writeInferred(t *text, before, after string) {
	for _, name := range slices.Sorted(maps.Keys(u.inferred)) {
		t.add(0, before+"import "+name+" "+strconv.Quote(u.inferred[name])+after)
	}
}

// endMain closes the function that has a bare cell's statements.
func (u *unit) endMain(t *text) {
	if u.epilogue != "" {
		t.hide("\n" + u.epilogue + "\n")
	} else if !strings.HasSuffix(t.String(), "\n") {
		t.add(len(u.source), "\n")
	}
	t.add(len(u.source), "}\n")
}

// addMain gives the epilogue a main of its own, unless the cell is bare.
func (u *unit) addMain(t *text) {
	if u.epilogue != "" && u.form != bare {
		t.hide("\nfunc main() {\n" + u.epilogue + "\n}\n")
	}
}
