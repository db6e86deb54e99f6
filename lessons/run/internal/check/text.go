package check

import (
	"sort"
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
	// hidden marks code that has no place in a trace or a stack.
	hidden bool
	// replaces is where the text ends that a patch stands for.
	replaces int
}

// add writes code that the reader did not, standing for the source offset from.
func (t *text) add(from int, code string) {
	t.segments = append(t.segments, segment{at: t.Len(), from: from})
	t.WriteString(code)
}

// hide writes code that stands for nothing in the source.
func (t *text) hide(code string) {
	t.segments = append(t.segments, segment{at: t.Len(), from: len(t.source), hidden: true})
	t.WriteString(code)
}

// copy writes a part of the source with its patches applied.
func (t *text) copy(s span) {
	verbatim := func(end int) {
		t.segments = append(t.segments, segment{at: t.Len(), from: s.start, copied: true})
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
		s.start, t.segments[len(t.segments)-1].replaces = patch.end, patch.end
	}
	verbatim(s.end)
}

func (t *text) segmentAt(offset int) segment {
	i := sort.Search(len(t.segments), func(i int) bool { return t.segments[i].at > offset })
	return t.segments[max(i-1, 0)]
}

func (t *text) sourceOffset(offset int) int {
	s := t.segmentAt(offset)
	if !s.copied {
		return s.from
	}
	return min(max(s.from+offset-s.at, 0), len(t.source))
}

func (t *text) isAdded(offset int) bool { return !t.segmentAt(offset).copied }
