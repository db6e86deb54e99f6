package run

import "github.com/mazebook/mazebook/lessons/run/internal/trace"

// A Trace is what a program did, step by step. Replaying its writes by object
// gives the program's arrays at any step.
type Trace struct {
	// Truncated means that the program went on after the last step.
	Truncated bool     `json:"truncated"`
	Steps     []Step   `json:"steps"`
	Objects   []Object `json:"objects"`
}

type (
	// A Step is one visit to a line, and what it wrote.
	Step = trace.Step
	// A Write is one change to an object. Its Op is "new", "set", "push",
	// "popFront" or "popBack".
	Write = trace.Write
	// An Object is one variable, array or queue. Its Kind is "scalar", "list",
	// "grid", "queue" or "stack".
	Object = trace.Object
)
