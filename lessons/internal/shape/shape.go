// Package shape says what an input means. A shape describes an input in a few
// lines:
//
//	N:2..100 M:2..100
//	grid N M joined 1=floor 0=wall
//	start 0 0
//	goal N-1 M-1
//
// From it the package reads, checks, writes, draws, generates and shrinks
// inputs, for the judge, the pictures and the painter alike. The language is
// described in content/docs/shapes.md.
package shape

import "fmt"

// MaxBytes bounds the text of a shape.
const MaxBytes = 8 << 10

// A Shape describes a set of inputs. It never changes, so it may be shared.
type Shape struct {
	text  string
	rules []*rule
	kind  string
	call  *call // nil unless the input is a function's arguments
	// degrees has the numbers that size something: 1 for a length, 2 for a side of
	// a grid, 3 for one of a box, or caseCount.
	degrees map[string]int
	// onlyNumbers is whether the rules have no list, grid, graph or the like.
	onlyNumbers bool
}

// String returns the text that the shape was read from.
func (s *Shape) String() string { return s.text }

// A form is what a line of a shape describes.
type form int

const (
	numbersForm form = iota // named numbers on one line
	listForm
	wordForm
	gridForm
	matrixForm
	edgesForm
	repeatForm
	// The rest stand for no text in the input.
	boardForm // an empty board
	lineForm  // a number line
	placeForm // a start, a goal, a wall or a floor on the board above
)

// A rule is one line of a shape. Its form says which fields it uses.
type rule struct {
	form form
	line int

	// names and ranges are those of a line of numbers.
	names  []string
	ranges []span

	// count is the length of a list, the number of edges or of repeats, or the last
	// number of a number line.
	count expr
	// values bounds a list's items, an edge's weight or a word's length.
	values           span
	sorted, distinct bool

	// A matrix has the same rows and cols. floors is 1 unless it is given.
	rows, cols, floors expr
	symbols            []symbol
	spaced, cost       bool
	// walled makes an empty board all walls.
	walled bool

	nodes                                          span
	directed, weighted, simple, connected, acyclic bool

	body []*rule

	// role is what a place puts at the coordinates at, on the board of the rule on.
	role Role
	at   []expr
	on   *rule
	// open forbids a wall there.
	open bool
}

// An Error says where a shape cannot be read, or where an input does not fit one.
type Error struct {
	// Line and Word count from 1. They are 0 if the fault has no such place.
	Line, Word int
	en, ko     string
}

// errorf formats both wordings with the same arguments.
func errorf(en, ko string, args ...any) *Error {
	return &Error{en: fmt.Sprintf(en, args...), ko: fmt.Sprintf(ko, args...)}
}

func (e *Error) at(line, word int) *Error {
	e.Line, e.Word = line, word
	return e
}

func (e *Error) Error() string { return e.In("en") }

// Reason is the English message without its place.
func (e *Error) Reason() string { return e.en }

// In words the error in Korean for "ko", and otherwise in English.
func (e *Error) In(lang string) string {
	message, line, word := e.en, "line %d: %s", "line %d, word %d: %s"
	if lang == "ko" {
		message, line, word = e.ko, "%d번째 줄: %s", "%d번째 줄 %d번째 단어: %s"
	}
	switch {
	case e.Word > 0:
		return fmt.Sprintf(word, e.Line, e.Word, message)
	case e.Line > 0:
		return fmt.Sprintf(line, e.Line, message)
	}
	return message
}
