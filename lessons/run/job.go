package run

import (
	"encoding/binary"
	"slices"
)

// A job is what a worker is sent.
type job struct {
	Request
	task task
	// line and column are the cursor's, for completeTask.
	line, column int
}

type task byte

const (
	runTask      task = iota
	prepareTask       // write the program's source for the compiler
	checkTask         // only find its faults
	completeTask      // list the names that fit at the cursor
)

// A job travels as numbers and then strings, each after its length. JSON
// would change bytes that are not UTF-8, and gob is slow to start.
func (j job) encode() []byte {
	data := []byte{byte(j.task), 0, 0, 0}
	for i, flag := range []bool{j.Trace, j.Standalone, j.inNotebook()} {
		if flag {
			data[1+i] = 1
		}
	}
	data = binary.AppendUvarint(binary.AppendUvarint(data, uint64(j.line)), uint64(j.column))
	texts := []string{j.Source, j.Stdin, j.Lang, j.Shape, j.Call}
	for _, cell := range slices.Concat(j.Uses, j.Above) { // one of them is empty
		texts = append(texts, cell.ID, cell.Source)
	}
	for _, text := range texts {
		data = append(binary.AppendUvarint(data, uint64(len(text))), text...)
	}
	return data
}

func decodeJob(data []byte) (j job) {
	j.task, j.Trace, j.Standalone = task(data[0]), data[1] == 1, data[2] == 1
	cells := &j.Uses
	if data[3] == 1 {
		j.Above, cells = []Cell{}, &j.Above
	}
	data = data[4:]
	number := func() int {
		n, width := binary.Uvarint(data)
		data = data[width:]
		return int(n)
	}
	next := func() string {
		size := number()
		text := data[:size]
		data = data[size:]
		return string(text)
	}
	j.line, j.column = number(), number()
	j.Source, j.Stdin, j.Lang, j.Shape, j.Call = next(), next(), next(), next(), next()
	for len(data) > 0 {
		*cells = append(*cells, Cell{next(), next()})
	}
	return j
}
