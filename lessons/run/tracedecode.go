package run

import (
	"encoding/json"

	"github.com/mazebook/mazebook/lessons/run/internal/trace"
)

// addTrace gives a result the trace that its run delivered, if one was wanted.
func (result *Result) addTrace(req Request, encoded []byte) error {
	if !req.Trace || result.Status == CompileError || result.Status == Unsupported {
		return nil
	}
	// A run that is stopped before its trace is full delivers none.
	decoded := trace.Trace{Truncated: true, Steps: []Step{}, Objects: []Object{}}
	if encoded != nil {
		var err error
		if decoded, err = trace.Decode(encoded); err != nil {
			return err
		}
	}
	result.Trace = newTrace(decoded, req.Stdin)
	return nil
}

// MarshalJSON gives the JSON that the fields' tags describe, quickly.
func (t *Trace) MarshalJSON() ([]byte, error) {
	rest, err := json.Marshal(struct {
		Truncated bool     `json:"truncated"`
		Objects   []Object `json:"objects"`
		Scene     Scene    `json:"scene"`
	}{t.Truncated, t.Objects, t.Scene})
	if err != nil {
		return nil, err
	}
	const typicalStep = 100
	out := append(make([]byte, 0, len(rest)+typicalStep*len(t.Steps)), rest[:len(rest)-1]...)
	return append(trace.AppendSteps(append(out, `,"steps":`...), t.Steps), '}'), nil
}
