package scene

import (
	"math/bits"
	"slices"

	"github.com/mazebook/mazebook/lessons/run/internal/trace"
)

// masksOf finds the scalars that hold key sets.
func masksOf(t trace.Trace, searches []Search) []int {
	// What is known of each object: nothing yet, that it looks like a mask, or that it is none.
	votes := make([]vote, len(t.Objects)+1)
	for _, object := range t.Objects {
		if object.Kind != trace.Scalar || object.Type == "bool" {
			votes[object.ID] = against
		}
	}
	if len(searches) == 0 {
		voteByBits(t, votes)
	}
	for _, s := range searches {
		if s.Keys > 0 {
			voteByLayers(t, s, votes)
		}
	}
	masks := []int{}
	for id, v := range votes {
		if v == inFavour {
			masks = append(masks, id)
		}
	}
	return masks
}

type vote int8

const (
	inFavour vote = iota + 1
	against
)

// voteByLayers finds the scalars that always have the keys of the entry being
// looked at, or one more.
func voteByLayers(t trace.Trace, s Search, votes []vote) {
	pops := slices.DeleteFunc(slices.Clone(s.Events), func(e Event) bool { return e.Op() != PopFront && e.Op() != PopBack })
	for i := 0; i+1 < len(pops); i++ {
		// A variable may be read from the queue just before the pop or just after.
		held, next := pops[i].Place()[2], pops[i+1].Place()[2]
		for _, step := range t.Steps[pops[i].Step():pops[i+1].Step()] {
			for _, w := range step.Writes {
				if votes[w.Object] == against {
					continue
				}
				value, ok := numberOf(w.Value)
				switch gained := value &^ held; {
				case !ok, value != next && (value&held != held || gained&(gained-1) != 0 || value>>s.Keys != 0):
					votes[w.Object] = against
				case held != 0 && value == held:
					votes[w.Object] = inFavour
				}
			}
		}
	}
}

// voteByBits finds the scalars that start empty and change one bit at a time,
// until they hold a set that counting or summing would not give.
func voteByBits(t trace.Trace, votes []vote) {
	last := make([]int, len(votes))
	for _, step := range t.Steps {
		for _, w := range step.Writes {
			if votes[w.Object] == against {
				continue
			}
			value, ok := numberOf(w.Value)
			switch {
			case !ok, value>>keyCount != 0, value != 0 && bits.OnesCount(uint(value^last[w.Object])) > 1:
				votes[w.Object] = against
			case value > 3 && bits.OnesCount(uint(value)) > 1:
				votes[w.Object] = inFavour
			}
			last[w.Object] = value
		}
	}
}
