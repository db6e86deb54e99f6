package scene

import (
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/mazebook/mazebook/lessons/internal/trace"
)

var holdsNumbers = regexp.MustCompile(`^map\[.*\w\]u?int\d*$`)

// hasNegativeKeys is true of a map whose cells no board from (0, 0) holds.
func (t *table) hasNegativeKeys() bool {
	return slices.ContainsFunc(t.marks, func(m mark) bool { return slices.Min(m.index[:]) < 0 })
}

// asArray rewrites the writes to a map as those to an array with the key's
// numbers for subscripts. A value that is no number only says "visited".
func asArray(object trace.Object, notes []note) (rewritten []note) {
	absent := "false"
	if holdsNumbers.MatchString(object.Type) {
		absent = strconv.Itoa(math.MinInt32)
	}
	var keys [][]int // by slot
	write := func(n note, index []int, value []byte) {
		rewritten = append(rewritten, note{n.moment, &trace.Write{Object: n.Object, Op: trace.Set, Index: index, Value: value}})
	}
	put := func(n note, entry []byte) (key []int) {
		pair := elementsOf(entry)
		if len(pair) != 2 {
			return nil
		}
		f, count := fieldsOf(pair[0])
		value := pair[1]
		if _, ok := numberOf(value); !ok {
			value = []byte("true")
		}
		write(n, f[:count], value)
		return f[:count]
	}
	for _, n := range notes {
		switch {
		case n.Op == trace.Push:
			keys = append(keys, put(n, n.Value))
		case len(n.Index) == 0:
			keys = nil
			write(n, nil, []byte("["+absent+"]"))
			for _, entry := range elementsOf(n.Value) {
				keys = append(keys, put(n, entry))
			}
		case put(n, n.Value) == nil && n.Index[0] < len(keys):
			write(n, keys[n.Index[0]], []byte(absent))
		}
	}
	return rewritten
}
