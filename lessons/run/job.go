package run

import "encoding/binary"

// A job is what a worker is sent.
type job struct {
	Request
	// prepare asks for the program's source for the compiler, and no run.
	prepare bool
}

// A job travels as three flags and then strings, each after its length. JSON
// would change bytes that are not UTF-8, and gob is slow to start.
func (j job) encode() []byte {
	data := []byte{0, 0, 0}
	for i, flag := range []bool{j.prepare, j.Trace, j.Standalone} {
		if flag {
			data[i] = 1
		}
	}
	texts := []string{j.Source, j.Stdin, j.Lang, j.Shape}
	for _, cell := range j.Uses {
		texts = append(texts, cell.ID, cell.Source)
	}
	for _, text := range texts {
		data = append(binary.AppendUvarint(data, uint64(len(text))), text...)
	}
	return data
}

func decodeJob(data []byte) (j job) {
	j.prepare, j.Trace, j.Standalone, data = data[0] == 1, data[1] == 1, data[2] == 1, data[3:]
	next := func() string {
		size, width := binary.Uvarint(data)
		text := data[width:][:size]
		data = data[width+len(text):]
		return string(text)
	}
	j.Source, j.Stdin, j.Lang, j.Shape = next(), next(), next(), next()
	for len(data) > 0 {
		j.Uses = append(j.Uses, Cell{next(), next()})
	}
	return j
}
