// Package problem holds the problems. A built-in one has a file with its reference
// solver and its fixed cases, and any other is an [Own]. Reading, writing, making,
// shrinking and drawing inputs come from a problem's shape.
package problem

import (
	"hash/fnv"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/mazebook/mazebook/lessons/internal/shape"
)

// All lists the built-in problems in the order of the course.
var All = []*Problem{maze, maze7, knight, keys, islands, spread, wall, line}

// A Problem is a set of valid inputs, each with an answer.
type Problem struct {
	ID string
	// Counts says what the answer counts, if it is the length of something.
	Counts Unit
	// Cases run in order, so the cheap ones come first.
	Cases []Case
	// Shape is nil if nothing is known of what an input means.
	Shape *shape.Shape
	// Own is nil for a built-in problem.
	Own *Own
	// Parse is the validator. It and the rest are nil for a problem of pairs.
	Parse func(text string) (Input, error)
	// Tiny lists the smallest inputs, smallest first.
	Tiny iter.Seq[Input]
	// Random makes an input of about the given Size, or less. An Own's reference may refuse it.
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

// ByHand is the largest Size that a reader can check by hand.
const ByHand = 30

// BuiltIn returns the problem of an id, if there is one that agrees with the pairs.
func BuiltIn(id string, pairs []Pair) *Problem {
	if i := slices.IndexFunc(All, func(p *Problem) bool { return p.ID == id }); i >= 0 && All[i].agreesWith(pairs) {
		return All[i]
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
