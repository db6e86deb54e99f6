package scene

import (
	"math/bits"
	"slices"

	"github.com/mazebook/mazebook/lessons/internal/trace"
)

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
				value, ok := numberOf(w.Value)
				switch gained := value &^ held; {
				case !ok, value != next && (value&held != held || gained&(gained-1) != 0 || value>>s.Keys != 0):
					v.against = true
				case value == held:
					v.held |= 1 << held
				}
			}
		}
	}
}
