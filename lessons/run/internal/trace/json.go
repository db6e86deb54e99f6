package trace

import "io"

// WriteSteps writes steps as encoding/json would, several times faster and a
// piece at a time. A search of the largest maze is some 20 MB.
func WriteSteps(to io.Writer, steps []Step) error {
	const piece = 256 << 10
	out := append(make([]byte, 0, min(2*piece, 128*len(steps))), '[')
	for i, step := range steps {
		if i > 0 {
			out = append(out, ',')
		}
		if out = appendStep(out, step); len(out) >= piece {
			if _, err := to.Write(out); err != nil {
				return err
			}
			out = out[:0]
		}
	}
	_, err := to.Write(append(out, ']'))
	return err
}

func appendStep(out []byte, step Step) []byte {
	out = append(out, '{')
	if step.Cell != "" {
		out = append(appendString(append(out, `"cell":`...), step.Cell), ',')
	}
	out = appendInt(append(out, `"line":`...), step.Line)
	out = appendInt(append(out, `,"depth":`...), step.Depth)
	out = append(out, `,"writes":[`...)
	for i := range step.Writes {
		w := &step.Writes[i]
		out = appendInt(append(separate(out), `{"object":`...), w.Object)
		out = append(append(out, `,"op":"`...), w.Op...)
		out = append(appendString(append(out, `","name":`...), w.Name), `,"index":[`...)
		for _, subscript := range w.Index {
			out = appendInt(separate(out), subscript)
		}
		out = append(append(append(out, `],"value":`...), w.Value...), '}')
	}
	return append(out, "]}"...)
}
