// Package scene reads a trace as searches on a board, so that a picture of a
// run has only to replay a short list of events.
//
// It goes by types and by what the program did, never by names, and leaves out
// what it cannot tell: a wrong picture is worse than none. The input gives the
// board (input.go, furnish.go). A grid or a map that gains values cell by cell
// holds the marks (table.go, marks.go), and they divide a run into searches
// (episode.go). The frontier is a list whose entries name the marked cells
// (frontier.go, entry.go), or else is deduced from the order in which the
// program looks at them (deduce.go).
package scene

// A Scene is what a picture of a trace shows.
type Scene struct {
	// Searches are in the order of running. A program may have none.
	Searches []Search `json:"searches"`
	// Masks lists the scalar objects that hold a key set.
	Masks []int `json:"masks"`
}

// A Search is one filling of one board. Its rows and columns count from 0.
type Search struct {
	// From and To bound its steps, as in a slice. The searches tile the trace.
	From int `json:"from"`
	To   int `json:"to"`

	// Kind is the input's format: "maze", "maze7", "knight", "keys", "islands",
	// "spread", "wall" or "line", or else "grid". On a line, the number n is in
	// row n/Cols and column n%Cols.
	Kind string `json:"kind"`
	Rows int    `json:"rows"`
	Cols int    `json:"cols"`
	// Offset is what the program itself calls the first row and column.
	Offset int `json:"offset"`
	// Cells has a string for each row: '.' is floor, '#' a wall, 'a' to 'f' a
	// key and 'A' to 'F' a door.
	Cells []string `json:"cells"`
	// Starts and Goals hold a row and a column each.
	Starts [][2]int `json:"starts"`
	Goals  [][2]int `json:"goals"`

	// Marks is "distance", "label" (the number of a region), "visited" (the
	// values mean nothing) or "none".
	Marks string `json:"marks"`
	// Min and Max bound the marked values.
	Min int `json:"min"`
	Max int `json:"max"`
	// Frontier is "queue", "stack" or "none".
	Frontier string `json:"frontier"`
	// Layers lists those reached, in order of first use. A flat board has layer 0.
	Layers []int `json:"layers"`
	// Keys is the number of bits in a layer that is a key set, or else 0.
	Keys int `json:"keys"`
	// Step is the usual step: "take" runs from one pop to just before the next,
	// and "mark" is one mark.
	Step string `json:"step"`

	// Grids and Queues list the objects that the events stand for.
	Grids  []int `json:"grids"`
	Queues []int `json:"queues"`
	// MaskField is the key set's place among the fields of an entry, or -1.
	MaskField int `json:"maskField"`

	// Events start from an empty board and frontier.
	Events []Event `json:"events"`
}

// BeginsStep reports whether a usual step of the search starts with e.
func (s *Search) BeginsStep(e Event) bool {
	if s.Step == "take" {
		return e.Op() == PopFront || e.Op() == PopBack
	}
	return e.Op() == Mark
}

// An Event is a step's index, an operation, a row, a column, a layer and a
// value. A mark is always on the board, but an entry of the frontier may not be.
type Event [6]int

// The operations of events.
const (
	Mark = iota
	Unmark
	Push
	PopFront
	PopBack
	Clear // empties the frontier
)

// Step is an index into the trace's steps.
func (e Event) Step() int { return e[0] }

// Op is the operation.
func (e Event) Op() int { return e[1] }

// Place is the row, the column and the layer.
func (e Event) Place() [3]int { return [3]int(e[2:5]) }

// Value is what a mark wrote.
func (e Event) Value() int { return e[5] }
