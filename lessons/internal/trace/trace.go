// Package trace is what a program did, line by line, as data. The record crosses
// from the worker in a compact form (wire.go), and stays in it behind a Trace's Steps.
package trace

import "encoding/json"

// A Trace is a run as a list of steps.
type Trace struct {
	// Truncated means that the program went on after the last step.
	Truncated bool
	Steps     Steps
	Objects   []Object
	Aliases   []Alias
	Functions []Function
	// Loops has every for statement of the reader's.
	Loops []Loop
	// Repeats is where a run that was cut short went round and round.
	Repeats *Lines
	// Recursive means that a function was called while a call of it was under way.
	Recursive bool
}

// Lines are some lines of one cell, both ends included.
type Lines struct {
	// Cell is the id of a used cell, or empty for the request's own source.
	Cell  string `json:"cell,omitempty"`
	First int    `json:"first"`
	Last  int    `json:"last"`
}

// A Loop is the lines of a for statement.
type Loop = Lines

// A Function is one of the reader's functions, methods or func literals.
type Function struct {
	// Name is as in a stack trace: "main.dfs", "main.(*Queue).Push" or "main.main.func1".
	Name string `json:"name"`
	Lines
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
	// Function and Depth say which call made it. A scalar or a small array is
	// shared by the calls of one function at one depth. They are "" and 0 for a
	// global, and for a scalar that is reached through a pointer.
	Function string `json:"function"`
	Depth    int    `json:"depth"`
	// Scope is where Name can be used, by the call at Depth and its func literals.
	// A global has none, nor has what was made through a pointer. Of the objects
	// and aliases with one name, scope and depth, the one that began last counts.
	Scope *Lines `json:"scope,omitempty"`
	// Parameter is its place among its function's parameters, from 1, if it is
	// one. A method's receiver comes first.
	Parameter int `json:"parameter,omitempty"`
	// Bits means that the program uses it as a set of bits, with masks or shifts.
	Bits bool `json:"bits,omitempty"`
}

// An Alias says that from some step on a variable stands for an object made under
// another name or by another call, as a slice parameter does. It is not repeated
// while it holds, so it serves later calls at the same depth too. The fields that
// an Object has mean the same.
type Alias struct {
	// Step is an index into the trace's steps.
	Step int `json:"step"`
	// Object is an ID, or 0 once the variable is nil or only a part of an object.
	Object    int    `json:"object"`
	Name      string `json:"name"`
	Function  string `json:"function"`
	Depth     int    `json:"depth"`
	Scope     *Lines `json:"scope,omitempty"`
	Parameter int    `json:"parameter,omitempty"`
}
