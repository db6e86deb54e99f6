package run

import (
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
