package trace

// AppendSteps writes steps as encoding/json would, several times faster. A
// search of the largest maze is some 30 MB.
func AppendSteps(out []byte, steps []Step) []byte {
	out = append(out, '[')
	for _, step := range steps {
		out = append(separate(out), '{')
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
		out = append(out, "]}"...)
	}
	return append(out, ']')
}
