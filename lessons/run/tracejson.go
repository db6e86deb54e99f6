package run

import (
	"encoding/json"

	"github.com/mazebook/mazebook/lessons/run/internal/trace"
)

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
