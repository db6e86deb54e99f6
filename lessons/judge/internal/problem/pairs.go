package problem

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// A Pair is an input and its answer, as an author wrote them.
type Pair struct{ Name, Stdin, Want string }

// ofPairs runs the shortest input first, so the first failure is the smallest.
func ofPairs(id string, pairs []Pair) *Problem {
	p := &Problem{ID: id}
	for _, pair := range slices.SortedFunc(slices.Values(pairs), func(a, b Pair) int {
		return cmp.Or(cmp.Compare(len(a.Stdin), len(b.Stdin)), cmp.Compare(a.Name, b.Name))
	}) {
		p.Cases = append(p.Cases, Case{pair.Name, func() Input { return Written{pair} }})
	}
	return p
}

func (p *Problem) agreesWith(pairs []Pair) bool {
	return !slices.ContainsFunc(pairs, func(pair Pair) bool {
		in, err := p.Parse(pair.Stdin)
		return err != nil || !SameOutput(in.Answer(), pair.Want)
	})
}

// Written is the input of a pair. Nothing is known of its rules, so it cannot
// shrink, and its Work is a guess.
type Written struct{ pair Pair }

func (w Written) String() string { return w.pair.Stdin }
func (w Written) Answer() string { return w.pair.Want }
func (w Written) Size() int      { return len(w.pair.Stdin) }
func (w Written) Work() int      { return len(strings.TrimSpace(w.pair.Stdin)) }

func (w Written) Parts() []Input { return []Input{w} }
func (Written) Draw() Drawing    { return Drawing{} }

func (Written) Smaller() iter.Seq[Input] { return func(func(Input) bool) {} }
