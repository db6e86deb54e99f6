// Package trace is what a program did, line by line, as data. The record crosses
// from the worker in a compact form (wire.go), and stays in it behind a Trace's Steps.
package trace

import "encoding/json"

// A Trace is a run as a list of steps.
type Trace struct {
	// Truncated means that the program went on after the last step.
	Truncated bool     `json:"truncated"`
	Steps     Steps    `json:"steps"`
	Objects   []Object `json:"objects"`
	// Loops has every for statement of the reader's.
	Loops []Loop `json:"-"`
}

// A Loop is the lines of a for statement.
type Loop struct {
	Cell        string
	First, Last int
}

// An Op is a kind of write.
type Op string

const (
	// New gives an object its whole value, first or anew.
	New Op = "new"
	// Set replaces the part of an object at Index, or all of it.
	Set Op = "set"
	// Push adds Value at the end of the list at Index.
	Push Op = "push"
	// PopFront and PopBack take Value from one end of the list at Index.
	PopFront Op = "popFront"
	PopBack  Op = "popBack"
)

// Only [Records] shows these.
const (
	// Read is a load of the element at Index, or of the key Value of a map.
	Read = Op("read")
	// PushFront adds Value at the front of a list.
	PushFront = Op("pushFront")
)

// A Write is one change to an object.
type Write struct {
	// Object is an ID, the same through every alias.
	Object int `json:"object"`
	Op     Op  `json:"op"`
	// Name is the variable as the reader wrote it there, such as "g.dist".
	Name string `json:"name"`
	// Index holds subscripts. Those of a queue count from its present front.
	Index []int `json:"index"`
	// Value is a number, bool or string, an array of values, or an object with
	// a struct's fields in their order.
	Value json.RawMessage `json:"value"`
}

// A Kind says what an object is, going by its type and what was done to it.
type Kind string

const (
	// Scalar is a basic value, or a struct of them.
	Scalar Kind = "scalar"
	// List is any other array or slice of one dimension.
	List Kind = "list"
	// Grid has two or more dimensions, or is rows of strings.
	Grid Kind = "grid"
	// Queue was pushed to and popped at the front, Stack only at the back.
	Queue Kind = "queue"
	Stack Kind = "stack"
	// Map is a list of [key, value] entries, with null for one that was deleted.
	Map Kind = "map"
)

// An Object is one variable, array or queue.
type Object struct {
	// ID is the object's place in Trace.Objects, plus one.
	ID   int    `json:"id"`
	Kind Kind   `json:"kind"`
	Name string `json:"name"` // the first that it had
	// Type is its underlying type's shape, such as "[][]uint8" or "[]main.pos".
	Type string `json:"type"`
	// Function and Depth say where a scalar or a small array is in scope: calls
	// of one function at one depth share it. They are "" and 0 for a global or
	// a field, and for other objects say where it was made.
	Function string `json:"function"`
	Depth    int    `json:"depth"`
}
