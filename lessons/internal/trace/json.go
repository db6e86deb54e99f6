package trace

import (
	"bytes"
	"io"
)

// MarshalJSON gives a list of {cell?, line, depth, writes}.
func (s Steps) MarshalJSON() ([]byte, error) {
	var out bytes.Buffer
	err := WriteSteps(&out, s)
	return out.Bytes(), err
}

// WriteSteps writes their JSON a piece at a time. A search of the largest maze is some 20 MB.
func WriteSteps(to io.Writer, steps Steps) error {
	const piece = 256 << 10
	out := append(make([]byte, 0, min(2*piece, 128*steps.Len())), '[')
	for i := range steps.Len() {
		if i > 0 {
			out = append(out, ',')
		}
		if out = steps.appendStep(out, i); len(out) >= piece {
			if _, err := to.Write(out); err != nil {
				return err
			}
			out = out[:0]
		}
	}
	_, err := to.Write(append(out, ']'))
	return err
}

func (s Steps) appendStep(out []byte, i int) []byte {
	step := s.At(i)
	out = append(out, '{')
	if step.Cell != "" {
		out = append(AppendString(append(out, `"cell":`...), step.Cell), ',')
	}
	out = AppendInt(append(out, `"line":`...), step.Line)
	out = AppendInt(append(out, `,"depth":`...), step.Depth)
	out = append(out, `,"writes":[`...)
	for w := range s.Writes(i) {
		out = AppendInt(append(Separate(out), `{"object":`...), w.Object)
		out = append(append(out, `,"op":"`...), w.Op...)
		out = append(AppendString(append(out, `","name":`...), w.Name), `,"index":[`...)
		for _, subscript := range w.Index {
			out = AppendInt(Separate(out), subscript)
		}
		out = append(append(append(out, `],"value":`...), w.Value...), '}')
	}
	return append(out, "]}"...)
}
