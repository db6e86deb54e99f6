// Package problem holds the problems: for each, one file with its reference
// solver and its fixed cases. Reading, writing, making, shrinking and drawing its
// inputs come from its shape, in content/problems.
package problem

import (
	"hash/fnv"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
)

// All lists the built-in problems in the order of the course.
var All = []*Problem{maze, maze7, knight, keys, islands, spread, wall, line}

// A Problem is a set of valid inputs, each with one right answer.
type Problem struct {
	ID string
	// Counts says what the answer counts, if it is the length of something.
	Counts Unit
	// Cases run in order, so the cheap ones come first.
	Cases []Case
	// Parse is the validator. It and the rest are nil for a problem of pairs.
	Parse func(text string) (Input, error)
	// Tiny lists the smallest inputs, smallest first.
	Tiny iter.Seq[Input]
	// Random makes a valid input of about the given Size, or less.
	Random func(rng *rand.Rand, size int) Input
}

// A Unit is what an answer counts.
type Unit int

const (
	Cells Unit = iota + 1
	Moves
	Days
)

// A Case is a fixed input. It is made when needed, since it may be large.
type Case struct {
	Name string
	Make func() Input
}

// An Input is one valid input of a problem.
type Input interface {
	// String is the text that a program reads.
	String() string
	// Answer is the text that it must print.
	Answer() string
	// Size is how much a reader has to look at; for a grid, its cells.
	Size() int
	// Work is about how many states an ordinary solution visits.
	Work() int
	// Smaller lists valid inputs that are simpler, the boldest changes first.
	Smaller() iter.Seq[Input]
	// Parts lists an input's cases, which are answered a line each, or else the input.
	Parts() []Input
	// Draw draws the first of them.
	Draw() Drawing
}

// A Drawing is a board, a shortest route, both or neither. Its fields are those
// of a counterexample.
type Drawing struct {
	Kind                 string
	Board                []string
	Starts, Goals, Route [][2]int
}

// Find returns the problem of an id that has these pairs, or nil if there is none.
func Find(id string, pairs []Pair) *Problem {
	i := slices.IndexFunc(All, func(p *Problem) bool { return p.ID == id })
	switch {
	case i >= 0 && All[i].agreesWith(pairs):
		return All[i]
	case len(pairs) > 0:
		return ofPairs(id, pairs)
	}
	return nil
}

// Lines splits an output as judges do, without trailing spaces and line ends.
func Lines(output string) []string {
	const blank = " \t\r\n"
	lines := strings.Split(strings.TrimRight(output, blank), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, blank)
	}
	return lines
}

// SameOutput reports whether two outputs are the same answer.
func SameOutput(a, b string) bool { return slices.Equal(Lines(a), Lines(b)) }

// Seeded returns a generator that gives the same numbers for a name on every machine.
func Seeded(name string) *rand.Rand {
	h := fnv.New64a()
	h.Write([]byte(name))
	return rand.New(rand.NewPCG(h.Sum64(), 0))
}
