package run

import (
	"encoding/binary"
	"io"
	"slices"

	"github.com/mazebook/mazebook/lessons/internal/trace"
)

// The compact form is for the book's own pages (web/src/engine/compact.ts), and may
// change in any release. It has the trace's steps as they are stored, the events
// of its boards, the rest as JSON, and the lengths of those two in four bytes each.

// WriteCompactSteps begins the compact form of a result that has a trace.
func WriteCompactSteps(w io.Writer, steps Steps) error { return trace.WriteCompact(w, steps) }

// WriteCompactRest writes all of the compact form that follows the steps.
func (result Result) WriteCompactRest(w io.Writer) error {
	rest := struct {
		Result
		Tables *trace.Tables `json:"tables,omitempty"`
	}{Result: result}
	var events []byte
	if result.Trace != nil {
		t := *result.Trace
		rest.Tables = new(trace.TablesOf(t.Steps, t.Objects, t.Aliases))
		t.Steps, t.Objects, t.Aliases, t.Scene.Searches, rest.Trace = Steps{}, nil, nil, slices.Clone(t.Scene.Searches), &t
		for i := range t.Scene.Searches {
			search := &t.Scene.Searches[i]
			events = appendEvents(events, search)
			search.Events, search.Parents = nil, nil
		}
	}
	text := marshal(rest)
	all := binary.LittleEndian.AppendUint32(append(events, text...), uint32(len(events)))
	_, err := w.Write(binary.LittleEndian.AppendUint32(all, uint32(len(text))))
	return err
}

// appendEvents adds their count and then seven signed varints for each. Its step
// counts from the one before and its parent from itself, which keeps both short.
func appendEvents(out []byte, search *Search) []byte {
	out = binary.AppendVarint(slices.Grow(out, 10*len(search.Events)), int64(len(search.Events)))
	step := 0
	for i, e := range search.Events {
		for _, n := range [...]int{e.Step() - step, e[1], e[2], e[3], e[4], e[5], i - search.Parents[i]} {
			out = binary.AppendVarint(out, int64(n))
		}
		step = e.Step()
	}
	return out
}
