package trace

import (
	"encoding/binary"
	"encoding/json"
	"errors"
)

// Decode reads what a Recorder delivered. The trace shares data's memory.
func Decode(data []byte) (trace Trace, err error) {
	defer func() {
		if recover() != nil {
			trace, err = Trace{}, errors.New("the trace is damaged")
		}
	}()
	end := len(data) - 5
	start := end - int(binary.LittleEndian.Uint32(data[end:]))
	var h header
	if err := json.Unmarshal(data[start:end], &h); err != nil {
		return Trace{}, err
	}
	// Whatever is out of range panics here, so that reading a step cannot.
	c, starts := cursor{records: data[:start:start]}, make([]int32, 0, min(h.Steps, start)+1)
	for c.at < start {
		at := c.at
		if op := c.next(); op == 0 {
			starts = append(starts, int32(at))
			_ = h.Lines[c.next()]
			c.skip(1)
		} else {
			_, _, _ = ops[op], h.Objects[c.next()-1], h.Names[c.next()]
			c.skip(c.next())
			c.value()
		}
	}
	return Trace{IsTruncated(data), Steps{c.records, append(starts, int32(start)), h.Lines, h.Names}, h.Objects, nil}, nil
}

// A cursor reads records.
type cursor struct {
	records []byte
	at      int
}

func (c *cursor) next() (n int) {
	for shift := 0; ; shift += 7 {
		b := c.records[c.at]
		c.at++
		if n |= int(b&0x7f) << shift; b < 0x80 {
			return n
		}
	}
}

func (c *cursor) skip(numbers int) {
	for ; numbers > 0; c.at++ {
		if c.records[c.at] < 0x80 {
			numbers--
		}
	}
}

func (c *cursor) value() []byte {
	size := c.next()
	c.at += size
	return c.records[c.at-size : c.at : c.at]
}

func (c *cursor) write(names []string) Write {
	w := Write{Op: ops[c.next()], Object: c.next(), Name: names[c.next()], Index: []int{}}
	if count := c.next(); count > 0 {
		w.Index = make([]int, count)
		for axis := range w.Index {
			w.Index[axis] = c.next()
		}
	}
	w.Value = c.value()
	return w
}

func (c *cursor) skipWrite() {
	c.skip(3)
	c.skip(c.next())
	c.value()
}
