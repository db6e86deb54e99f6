// Package interpret runs a checked program on yaegi, as Go would run it.
//
// Package lower rewrites the program and package host supports it. The first
// attempt has no explicit checks, so a program that succeeds pays for none. If
// it panics it starts again with them, which gives Go's message and the line.
package interpret

import (
	"go/ast"
	"go/token"
	"go/types"
	"io"

	"github.com/mazebook/mazebook/lessons/run/internal/harness"
	"github.com/mazebook/mazebook/lessons/run/internal/host"
	"github.com/mazebook/mazebook/lessons/run/internal/lower"
	"github.com/mazebook/mazebook/lessons/run/internal/record"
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
	// Pulse is lower.Options.Pulse.
	Pulse bool
	// Recursing is given, as the program starts, a function that tells at any
	// time which recursive call is most often on the stack, or token.NoPos.
	Recursing func(deepest func() token.Pos)
	// Trace, if not nil, asks for a trace. A restart voids one already delivered.
	Trace *record.Config
	// Replaying is told the id of each earlier cell as its replay begins, and ""
	// after the last. Show takes the value of a last expression. A program that
	// imports package harness needs both.
	Replaying func(cell string)
	Show      func(harness.Value)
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
type Crash = host.Report

// A Frame is one line of a Crash's stack.
type Frame = host.Frame

// A Refusal names a construct and a way to write it instead. Pos may be NoPos.
type Refusal = lower.Unsupported
