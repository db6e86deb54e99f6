package trace

import (
	"bufio"
	"bytes"
	"io"
)

// MarshalJSON gives a list of {cell?, line, depth, call?, writes}. Call is the
// place in the trace's functions, from 1, of the call that begins there.
func (s Steps) MarshalJSON() ([]byte, error) {
	var out bytes.Buffer
	err := WriteSteps(&out, s)
	return out.Bytes(), err
}

// WriteSteps writes their JSON a piece at a time. A search of the largest maze is some 20 MB.
func WriteSteps(to io.Writer, steps Steps) error {
	out := bufio.NewWriterSize(to, min(256<<10, 128*steps.Len()))
	out.WriteByte('[')
	for i := range steps.Len() {
		if i > 0 {
			out.WriteByte(',')
		}
		if err := steps.writeStep(out, i); err != nil {
			return err
		}
	}
	out.WriteByte(']')
	return out.Flush()
}

func (s Steps) writeStep(to *bufio.Writer, i int) error {
	step := s.At(i)
	out := append(to.AvailableBuffer(), '{')
	if step.Cell != "" {
		out = append(AppendString(append(out, `"cell":`...), step.Cell), ',')
	}
	out = AppendInt(append(out, `"line":`...), step.Line)
	out = AppendInt(append(out, `,"depth":`...), step.Depth)
	if function := CallAt(s, i); function >= 0 {
		out = AppendInt(append(out, `,"call":`...), function+1)
	}
	out = append(out, `,"writes":[`...)
	for w, hasRuns := range s.stored(i) {
		out = AppendInt(append(Separate(out), `{"object":`...), w.Object)
		out = append(append(out, `,"op":"`...), w.Op...)
		out = append(AppendString(append(out, `","name":`...), w.Name), `,"index":[`...)
		for _, subscript := range w.Index {
			out = AppendInt(Separate(out), subscript)
		}
		if to.Write(append(out, `],"value":`...)); hasRuns {
			expand(to, w.Value)
		} else {
			to.Write(w.Value)
		}
		out = append(to.AvailableBuffer(), '}')
	}
	_, err := to.Write(append(out, "]}"...))
	return err
}

// expand writes a stored value as plain JSON. The writer has to keep its own error.
func expand(to io.Writer, value []byte) {
	starts, written := []int{0}, 0 // of the item at hand in each open array or object
	for at := 0; at < len(value); at++ {
		switch value[at] {
		case '"': // a quote inside a string is \u0022
			at += 1 + bytes.IndexByte(value[at+1:], '"')
		case '[', '{':
			starts = append(starts, at+1)
		case ']', '}':
			starts = starts[:len(starts)-1]
		case ',':
			starts[len(starts)-1] = at + 1
		case '*':
			to.Write(value[written:at])
			item, copies := append([]byte{','}, value[starts[len(starts)-1]:at]...), 0
			for ; value[at+1] != ',' && value[at+1] != ']'; at++ {
				copies = 10*copies + int(value[at+1]-'0')
			}
			written = at + 1
			isPlain := !bytes.ContainsRune(item, '*')
			for range copies - 1 {
				if isPlain {
					to.Write(item)
				} else {
					expand(to, item)
				}
			}
		}
	}
	to.Write(value[written:])
}
