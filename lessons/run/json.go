package run

import (
	"encoding/binary"
	"encoding/json"
	"io"

	"github.com/mazebook/mazebook/lessons/internal/trace"
)

// WriteJSON writes what encoding/json makes of a result. For one with a long
// trace it is several times faster, and never holds all of the text.
func (result Result) WriteJSON(w io.Writer) error {
	t := result.Trace
	if t == nil {
		return json.NewEncoder(w).Encode(result)
	}
	type allButSteps struct {
		*Trace
		Steps *Steps `json:"steps,omitempty"`
	}
	head, err := json.Marshal(struct {
		Result
		Trace allButSteps `json:"trace"`
	}{result, allButSteps{Trace: t}})
	if err != nil {
		return err
	}
	const end = "}}" // of the trace, which is the last field, and of the result
	if _, err := w.Write(append(head[:len(head)-len(end)], `,"steps":`...)); err != nil {
		return err
	}
	if err := trace.WriteSteps(w, t.Steps); err != nil {
		return err
	}
	_, err = io.WriteString(w, end+"\n")
	return err
}

// WriteCompact writes a result for the book's own pages, in a form that may
// change in any release: the trace's steps as they are stored, then the rest as
// JSON, then the length of that in four bytes.
func (result Result) WriteCompact(w io.Writer) error {
	rest := struct {
		Result
		Tables *trace.Tables `json:"tables,omitempty"`
	}{Result: result}
	var steps Steps
	if result.Trace != nil {
		t := *result.Trace
		steps, rest.Tables = t.Steps, new(trace.TablesOf(t.Steps, t.Objects, t.Aliases))
		t.Steps, t.Objects, t.Aliases, rest.Trace = Steps{}, nil, nil, &t
	}
	marshalled := make(chan []byte, 1)
	go func() { marshalled <- marshal(rest) }() // meanwhile the steps are compressed and sent
	if err := trace.WriteCompact(w, steps); err != nil {
		return err
	}
	text := <-marshalled
	_, err := w.Write(binary.LittleEndian.AppendUint32(text, uint32(len(text))))
	return err
}
