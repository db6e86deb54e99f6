package run

import "github.com/mazebook/mazebook/lessons/run/internal/harness"

// A Status says how a run ended.
type Status string

const (
	OK           Status = "ok"
	CompileError Status = "compile_error"
	// Unsupported is valid Go that the engine will not run.
	Unsupported  Status = "unsupported"
	RuntimeError Status = "runtime_error"
	TimeLimit    Status = "time_limit"
	MemoryLimit  Status = "memory_limit"
	OutputLimit  Status = "output_limit"
)

// A Result is what a program did. A failed program is a Result, not an error.
type Result struct {
	Status Status `json:"status"`
	Stdout string `json:"stdout"`
	Stderr string `json:"stderr"`
	// Order is there if some of Stdout was printed after some of Stderr, and the
	// interpreter ran the program. It has how many characters (code points) of
	// Stdout came first, then of Stderr, then of Stdout, and so on. The rest follows.
	Order []int `json:"order,omitempty"`
	// ExitCode is the program's own, 2 after a panic, and -1 when the program
	// was not started or was stopped at a limit.
	ExitCode int     `json:"exitCode"`
	Engine   Engine  `json:"engine"`
	Millis   float64 `json:"millis"`
	// Diagnostics is never nil.
	Diagnostics []Diagnostic `json:"diagnostics"`
	// Value is there if the source ends in an expression, and the run reached it.
	Value *Value `json:"value,omitempty"`
	// Replayed has the ids of the cells above that the run depended on, for a
	// declaration or for their statements, in order.
	Replayed []string `json:"replayed,omitempty"`
	// Trace is there if it was asked for and the program started.
	Trace *Trace `json:"trace,omitempty"`
}

type (
	// A Value is that of a cell's last expression: its Type and Text, and perhaps a Table.
	Value = harness.Value
	// A Table is the top left corner of a value in rows and columns.
	Table = harness.Table
)

// A Diagnostic is a message about one place in the reader's code.
type Diagnostic struct {
	// Cell is the id of a used or replayed cell, or empty for the request's own source.
	Cell string `json:"cell,omitempty"`
	// Line and Column count from 1 within the cell, columns in code points.
	// Both are 0 when the message has no place, as for a time limit.
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
	Hint    string `json:"hint,omitempty"`
}
