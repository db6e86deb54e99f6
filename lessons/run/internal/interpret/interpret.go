// Package interpret runs a checked program on yaegi.
package interpret

import (
	"go/ast"
	"go/token"
	"go/types"
	"io"
)

// A Program has passed the type check, with an Info from library.NewInfo.
type Program struct {
	Fset    *token.FileSet
	Files   []*ast.File
	Package *types.Package
	Info    *types.Info
}

// Env is all that a program can reach. Its functions may be nil, and they and
// the writers may be called from any goroutine.
type Env struct {
	Stdin          []byte
	Stdout, Stderr io.Writer
	// Restart says that the output so far is void, because the program starts
	// again with explicit checks, which are slower. It is called at most once.
	Restart func()
	// QueueGrowing says whether a queue, declared at the given place, has
	// been growing without end. It is called when the answer changes, and
	// token.NoPos means that none is.
	QueueGrowing func(declared token.Pos)
}

// An Outcome is how a program ended.
type Outcome struct {
	ExitCode int
	// Crash is set when the program ended in a panic or a fatal error.
	Crash *Crash
	// Refusal is set when the program cannot be run faithfully.
	Refusal *Refusal
	// InputRanOut is the place of a scan that found the input at its end.
	InputRanOut token.Pos
	// Unflushed is where a bufio.Writer that still holds output was made.
	Unflushed token.Pos
}

// A Crash is what Go would print on standard error before it exits with 2.
type Crash struct {
	// Message starts with "panic: " or "fatal error: ".
	Message string
	// Stack has the reader's own functions, innermost first. It may be empty.
	Stack []Frame
	// Omitted counts the outer frames that Stack leaves out.
	Omitted int
}

// A Frame is a function, such as "main.bfs", and the place it had reached.
type Frame struct {
	Function string
	Pos      token.Pos
}

// A Refusal names a construct and a way to write it instead. Pos may be NoPos.
type Refusal struct {
	Pos     token.Pos
	Message string
}
