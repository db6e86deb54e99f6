package check

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"strconv"
	"strings"
)

// A text is a Go file that remembers where in the cell each byte came from.
type text struct {
	strings.Builder
	source   string
	patches  map[span]string
	patched  []span // the keys of patches, in order
	segments []segment
}

// A segment is a run of bytes copied from the source, or of added bytes,
// which all stand for one place in it.
type segment struct {
	at, from int
	copied   bool
}

// add writes code that the reader did not, standing for the source offset from.
func (t *text) add(from int, code string) {
	t.segments = append(t.segments, segment{t.Len(), from, false})
	t.WriteString(code)
}

// copy writes a part of the source with its patches applied.
func (t *text) copy(s span) {
	verbatim := func(end int) {
		t.segments = append(t.segments, segment{t.Len(), s.start, true})
		t.WriteString(t.source[s.start:end])
	}
	first := sort.Search(len(t.patched), func(i int) bool { return t.patched[i].start >= s.start })
	for _, patch := range t.patched[first:] {
		if patch.start > s.end || patch.start == s.end && s.end < len(t.source) {
			break
		}
		if patch.start < s.start || patch.end > s.end {
			continue // inside a larger patch, or around s
		}
		verbatim(patch.start)
		t.add(patch.start, t.patches[patch])
		s.start = patch.end
	}
	verbatim(s.end)
}

func (t *text) sourceOffset(offset int) int {
	i := sort.Search(len(t.segments), func(i int) bool { return t.segments[i].at > offset })
	s := t.segments[max(i-1, 0)]
	if !s.copied {
		return s.from
	}
	return min(max(s.from+offset-s.at, 0), len(t.source))
}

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
