package scene

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/mazebook/mazebook/lessons/internal/trace"
)

// layersAreKeySets reports whether each layer has only the bits of the board's keys.
func (b *board) layersAreKeySets() bool {
	keys := keysOn(b.Cells)
	for v := range b.visits {
		if int(b.layout.cell(b.node(v))[2])&^keys != 0 {
			return false
		}
	}
	return b.form.rank == 3
}

func keysOn(cells []string) (keys int) {
	for _, tile := range []byte(strings.Join(cells, "")) {
		if 'a' <= tile && tile <= 'f' {
			keys |= 1 << (tile - 'a')
		}
	}
	return keys
}

func (b *board) setKeys(count int) {
	b.Keys = count
	if axis := b.layout.layer; b.starts[0].list != nil {
		if axis < 0 {
			axis = b.layout.axes[2]
		}
		b.MaskField = b.form.fields[axis]
	}
}

// letterAt returns a cell's key or door, or 0.
func (b *board) letterAt(cell point) byte {
	if symbol := b.layout.block.symbol(b.flat(cell)); len(symbol) == 1 && strings.Contains("abcdefABCDEF", symbol) {
		return symbol[0]
	}
	return 0
}

// findKeys takes letters for keys and doors if the run bears that out: each small one
// adds its bit to the layer, nothing else does, and no capital is entered without its bit.
func (b *board) findKeys() {
	l := b.layout
	if l.block == nil || b.form.rank != 3 || l.size[2] > 0 {
		return
	}
	picksUp := false
	for _, m := range b.moves() {
		from, to := l.cell(m.from), l.cell(m.to)
		if _, isMarked := b.marked[m.to]; !isMarked || !l.holds(to) {
			continue
		}
		held := from[2]
		if letter := b.letterAt(to); letter >= 'a' {
			held, picksUp = held|1<<(letter-'a'), true
		} else if letter > 0 && held&(1<<(letter-'A')) == 0 {
			return
		}
		if to[2] != held {
			return
		}
	}
	if !picksUp {
		return
	}
	count := 0
	for i := range b.numbers {
		if letter := b.letterAt(b.cellAt(i)); letter > 0 {
			count = max(count, int((letter|0x20)-'a')+1)
		}
	}
	b.setKeys(count)
}

// masksOf finds the scalars that hold the key sets of a search's layers.
func masksOf(t trace.Trace, searches []Search) []int {
	votes := make([]vote, len(t.Objects)+1)
	for _, object := range t.Objects {
		votes[object.ID].against = object.Kind != trace.Scalar || object.Type == "bool"
	}
	for _, s := range searches {
		if s.Keys > 0 {
			voteByLayers(t, s, votes)
		}
	}
	masks := []int{}
	for id, v := range votes {
		if !v.against && bits.OnesCount64(v.held) > 1 { // a constant may equal one set by chance
			masks = append(masks, id)
		}
	}
	return masks
}

// A vote is what is known of one object.
type vote struct {
	against bool
	held    uint64 // a bit for each key set that it had while the search did
}

// voteByLayers looks for the scalars that always have the keys of the entry
// being looked at, or one more.
func voteByLayers(t trace.Trace, s Search, votes []vote) {
	pops := slices.DeleteFunc(slices.Clone(s.Events), func(e Event) bool { return e.Op() != PopFront && e.Op() != PopBack })
	for i := 0; i+1 < len(pops); i++ {
		// A variable may be read from the queue just before the pop or just after.
		held, next := pops[i].Place()[2], pops[i+1].Place()[2]
		for step := pops[i].Step(); step < pops[i+1].Step(); step++ {
			for w := range t.Steps.Writes(step) {
				v := &votes[w.Object]
				if v.against {
					continue
				}
				value, err := strconv.Atoi(string(w.Value))
				switch gained := value &^ held; {
				case err != nil, value != next && (value&held != held || gained&(gained-1) != 0 || value>>s.Keys != 0):
					v.against = true
				case value == held:
					v.held |= 1 << held
				}
			}
		}
	}
}
