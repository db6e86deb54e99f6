package trace

import "strconv"

// AppendSteps writes steps as encoding/json would, several times faster. A
// search of the largest maze is some 30 MB.
func AppendSteps(out []byte, steps []Step) []byte {
	out = append(out, '[')
	for _, step := range steps {
		out = append(separate(out), '{')
		if step.Cell != "" {
			out = append(appendString(append(out, `"cell":`...), step.Cell), ',')
		}
		out = strconv.AppendInt(append(out, `"line":`...), int64(step.Line), 10)
		out = strconv.AppendInt(append(out, `,"depth":`...), int64(step.Depth), 10)
		out = append(out, `,"writes":[`...)
		for i := range step.Writes {
			w := &step.Writes[i]
			out = strconv.AppendInt(append(separate(out), `{"object":`...), int64(w.Object), 10)
			out = append(append(out, `,"op":"`...), w.Op...)
			out = append(appendString(append(out, `","name":`...), w.Name), `,"index":[`...)
			for _, subscript := range w.Index {
				out = strconv.AppendInt(separate(out), int64(subscript), 10)
			}
			out = append(append(append(out, `],"value":`...), w.Value...), '}')
		}
		out = append(out, "]}"...)
	}
	return append(out, ']')
}
