package shape

import (
	"errors"
	"math/rand/v2"
	"slices"
)

// What the painter takes. A larger picture has no cell large enough to aim at.
const (
	maxPaintedBytes = 256 << 10
	maxPaintedCells = 300 * 300
	maxPaintedGrids = 1000
	// These bound the sizes that it offers.
	maxPaintedSide, maxEmptySide, maxPaintedFloors = 100, 300, 9
)

// A PaintRequest asks how an input can be painted, perhaps after an edit to one of its grids.
type PaintRequest struct {
	Shape string `json:"shape"`
	Stdin string `json:"stdin"`
	Lang  string `json:"lang,omitempty"`
	// Grid is the index of the grid to edit.
	Grid int `json:"grid,omitempty"`
	// Size gives that grid another size.
	Size *Resize `json:"size,omitempty"`
	// Random, unless 0, is a seed from which that grid is filled anew.
	Random uint64 `json:"random,omitempty"`
}

// A Resize is a new Value for one of a grid's Sizes.
type Resize struct {
	Axis  Axis `json:"axis"`
	Value int  `json:"value"`
}

// An Axis names a size of a grid. A square has a side.
type Axis string

const (
	Rows   Axis = "rows"
	Cols   Axis = "cols"
	Side   Axis = "side"
	Floors Axis = "floors"
)

// A Painting is an input laid out so that a page can change its cells, and write
// it back, without knowing the language of shapes.
type Painting struct {
	// Fault says why the shape cannot be read.
	Fault string `json:"fault,omitempty"`
	// Paintable is whether the shape has a grid.
	Paintable bool `json:"paintable"`
	// Misfit says where the input breaks a rule of the shape, and Unread that this leaves it no board.
	Misfit string `json:"misfit,omitempty"`
	Unread bool   `json:"unread,omitempty"`
	// Blocks, joined, are the input. Each is whole lines, with one space between words.
	Blocks []string      `json:"blocks"`
	Grids  []PaintedGrid `json:"grids"`
}

// A PaintedGrid is a grid or an empty board.
type PaintedGrid struct {
	Rows   int `json:"rows"`
	Cols   int `json:"cols"`
	Floors int `json:"floors"`
	// Chess asks for a chessboard, and Cost says that numbers are prices.
	Chess bool `json:"chess"`
	Cost  bool `json:"cost"`
	// Block has the cells, a row to a line unless they are Listed. It is -1 if the input has none.
	Block   int      `json:"block"`
	Spaced  bool     `json:"spaced"`
	Listed  *Listing `json:"listed,omitempty"`
	Brushes []Brush  `json:"brushes"`
	Pins    []Pin    `json:"pins"`
	Sizes   []Size   `json:"sizes"`

	part *part
	// list is the repeat that has the Listed cells.
	list *part
}

// A Listing gives a line to each cell of a board's second brush. All others are of its first.
type Listing struct {
	Count Slot `json:"count"`
	// At has the words of a line that are the row and the column.
	At []Slot `json:"at"`
}

// A Brush is one of a grid's symbols: the numbers or the code points from Lo to Hi.
type Brush struct {
	Role    Role `json:"role"`
	Lo      int  `json:"lo"`
	Hi      int  `json:"hi"`
	Numeric bool `json:"numeric"`
	// Least and Most bound how many cells have it.
	Least int `json:"least"`
	Most  int `json:"most"`
	// Tiles has a board's character for each cell, or one for all. With none, a cell shows its text.
	Tiles string `json:"tiles"`
}

// A Pin is something that the shape places on a grid.
type Pin struct {
	Role Role `json:"role"`
	// Open forbids a wall there.
	Open bool `json:"open"`
	// At has the row, the column and any floor.
	At []Slot `json:"at"`
}

// A Slot is a number that is a word of a block plus Offset, and stays within
// Least and Most. If Block is -1 it is just Offset, and cannot change.
type Slot struct {
	Block  int `json:"block"`
	Word   int `json:"word"`
	Offset int `json:"offset"`
	Least  int `json:"least"`
	Most   int `json:"most"`

	number *int
}

// A Size is one that the input states.
type Size struct {
	Axis  Axis `json:"axis"`
	Value int  `json:"value"`
	Least int  `json:"least"`
	Most  int  `json:"most"`

	slot Slot
}

// Paint answers a request. An edit that cannot be made leaves the input as it is.
func Paint(req PaintRequest) Painting {
	painting := Painting{Blocks: []string{}, Grids: []PaintedGrid{}}
	s, err := Parse(req.Shape)
	if err != nil {
		painting.Fault = worded(err, req.Lang)
		return painting
	}
	eachRule(s.rules, func(r *rule) { painting.Paintable = painting.Paintable || r.form == gridForm || r.form == boardForm })
	// A page writes lines of words back, and not JSON.
	painting.Paintable = painting.Paintable && s.call == nil
	if len(req.Stdin) > maxPaintedBytes {
		return painting
	}
	rng := rand.New(rand.NewPCG(req.Random, 0))
	in, err := s.ReadLoosely(req.Stdin)
	if err != nil && req.Random != 0 {
		if fresh, failed := s.starter(rng); failed == nil {
			in, err, req.Grid = fresh, nil, 0
		}
	}
	if err != nil {
		painting.Misfit, painting.Unread = worded(err, req.Lang), true
		return painting
	}
	text := req.Stdin
	if req.Size != nil || req.Random != 0 {
		in = in.edited(req, rng)
		text = in.String()
	}
	if _, err := s.Read(text); err != nil {
		painting.Misfit = worded(err, req.Lang)
	}
	if !painting.Paintable {
		return painting
	}
	if blocks, grids := in.layOut(); len(grids) > 0 {
		painting.Blocks, painting.Grids = blocks, grids
	}
	return painting
}

func worded(err error, lang string) string {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.In(lang)
	}
	return err.Error()
}

func eachRule(rules []*rule, visit func(*rule)) {
	for _, r := range rules {
		visit(r)
		eachRule(r.body, visit)
	}
}

// edited returns the input after the request's edit, if that can still be painted.
func (in *Input) edited(req PaintRequest, rng *rand.Rand) *Input {
	next := in.Clone()
	_, grids := next.layOut()
	if req.Grid < 0 || req.Grid >= len(grids) {
		return in
	}
	g := grids[req.Grid]
	for _, size := range g.Sizes {
		if req.Size != nil && size.Axis == req.Size.Axis {
			size.slot.set(max(size.Least, min(req.Size.Value, size.Most)))
			g.cropList(size.Axis, size.slot.value())
		}
	}
	if req.Random != 0 {
		g.randomize(rng)
	}
	if !next.refit(rng) || in.Check() == nil && next.Check() != nil {
		return in
	}
	text := next.String()
	_, unread := in.shape.ReadLoosely(text)
	if _, after := next.layOut(); unread != nil || len(after) == 0 || len(text) > maxPaintedBytes {
		return in
	}
	return next
}

// cropList drops the listed cells that a smaller board leaves out, which would else pile up on its edge.
func (g *PaintedGrid) cropList(axis Axis, size int) {
	if g.list == nil {
		return
	}
	g.list.rounds = slices.DeleteFunc(g.list.rounds, func(round []part) bool {
		beyond := func(at Slot) bool { return round[0].numbers[at.Word]+at.Offset >= size }
		return axis != Cols && beyond(g.Listed.At[0]) || axis != Rows && beyond(g.Listed.At[1])
	})
	g.Listed.Count.set(len(g.list.rounds))
}

func (s Slot) set(value int) {
	if s.number != nil {
		*s.number = max(s.Least, min(value, s.Most)) - s.Offset
	}
}

func (s Slot) value() int {
	if s.number == nil {
		return s.Offset
	}
	return *s.number + s.Offset
}
