package run

// An Engine is a way to run a checked program.
type Engine string

const (
	// Auto starts on Yaegi, and moves to Go when a run proves long or needs it.
	Auto Engine = "auto"
	// Yaegi interprets, so it starts at once.
	Yaegi Engine = "yaegi"
	// Go compiles with the installed toolchain.
	Go Engine = "go"
)

// A Cell is an earlier cell whose declarations a program uses.
type Cell struct {
	ID     string `json:"id"`
	Source string `json:"source"`
}

// A Request is one program and its input.
type Request struct {
	// Source is a whole program, or declarations and bare statements.
	Source string `json:"source"`
	Stdin  string `json:"stdin"`
	// Uses is flat and in order: a later declaration replaces an earlier one.
	Uses []Cell `json:"uses,omitempty"`
	// Above has a notebook's earlier cells in order, in place of Uses. The source
	// sees all that they declare, and those that it depends on are replayed first,
	// silently. It is empty, not missing, for a notebook's first cell.
	Above []Cell `json:"above,omitzero"`
	// Call names a function to call in place of main. Stdin has one JSON value a
	// line for its arguments, and its result is printed as JSON.
	Call string `json:"call,omitempty"`
	// Engine defaults to the runner's own. A trace always comes from Yaegi, so
	// with one Go means Auto.
	Engine Engine `json:"engine,omitempty"`
	Trace  bool   `json:"trace,omitempty"`
	// OnSteps, if set, may be given the trace's steps ahead of the result, so that
	// they can be sent while the scene is being found. It must not wait.
	OnSteps func(Steps) `json:"-"`
	// Shape says what Stdin means, for a trace's picture, in the language of
	// content/docs/shapes.md. An input that does not fit it is run all the same.
	Shape string `json:"shape,omitempty"`
	// Standalone runs nothing: the result's Stdout is what [Standalone] returns,
	// made under the runner's limits.
	Standalone bool `json:"-"`
	// Lang is the language of hints, "ko" or "en". The default is "en".
	Lang string `json:"lang,omitempty"`
}

func (req Request) inNotebook() bool { return req.Above != nil && len(req.Uses) == 0 }
