package shape

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
)

// What the painter takes. A larger picture has no cell large enough to aim at.
const (
	maxPaintedBytes = 1 << 20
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

// A layout makes the blocks and grids of a Painting.
type layout struct {
	blocks []string
	grids  []PaintedGrid
	chess  bool
	scope  scope
	// slots has the latest number of each name, and latest the last grid of each rule.
	slots  map[string]Slot
	latest map[*rule]int
	// uses counts how often each name gives a size or a bound, and placed how often a place.
	uses, placed map[string]int
}

// layOut returns no grids for an input that is too large to paint.
func (in *Input) layOut() (blocks []string, grids []PaintedGrid) {
	l := layout{chess: in.shape.kind == "knight", scope: scope{}, slots: map[string]Slot{}, latest: map[*rule]int{}, uses: map[string]int{}, placed: map[string]int{}}
	eachRule(in.shape.rules, func(r *rule) {
		exprs := []expr{r.count, r.rows, r.cols, r.floors}
		for _, s := range append([]span{r.values, r.nodes}, r.ranges...) {
			exprs = append(exprs, s.lo, s.hi)
		}
		countNames(l.uses, exprs)
		countNames(l.placed, r.at)
	})
	l.add(in.parts)
	tooLarge := func(g PaintedGrid) bool { return times(g.Rows, g.Cols*g.Floors) > maxPaintedCells }
	if len(l.grids) > maxPaintedGrids || slices.ContainsFunc(l.grids, tooLarge) {
		return nil, nil
	}
	return l.blocks, slices.DeleteFunc(l.grids, func(g PaintedGrid) bool { return g.Rows*g.Cols*g.Floors == 0 })
}

func countNames(counts map[string]int, exprs []expr) {
	for _, e := range exprs {
		for _, name := range e.names {
			counts[name]++
		}
	}
}

func (l *layout) add(parts []part) {
	for i := 0; i < len(parts) && len(l.grids) <= maxPaintedGrids; i++ {
		p := &parts[i]
		switch p.form {
		case numbersForm:
			p.bind(l.scope)
			l.addSlots(p.rule, p.numbers)
		case gridForm, boardForm:
			l.addGrid(p)
		case placeForm:
			l.addPin(p)
		case repeatForm:
			if !l.addListing(p) {
				for _, round := range p.rounds {
					l.add(round)
				}
				continue
			}
		}
		if p.form < boardForm {
			l.blocks = append(l.blocks, (&Input{parts: parts[i : i+1]}).String())
		}
	}
}

// addSlots notes the numbers of the line that is to be the next block.
func (l *layout) addSlots(r *rule, numbers []int) {
	for word, name := range r.names {
		least, most := r.ranges[word].eval(l.scope)
		l.slots[name] = Slot{Block: len(l.blocks), Word: word, Least: least, Most: most, number: &numbers[word]}
	}
}

// slotOf returns where e can be changed, if it goes up by one with just one of the names that are free.
func (l *layout) slotOf(e expr, free func(name string) bool) Slot {
	value := e.eval(l.scope)
	names := slices.DeleteFunc(slices.Clone(e.names), func(name string) bool { return !free(name) })
	if len(names) == 1 {
		slot, name := l.slots[names[0]], names[0]
		old := l.scope[name]
		defer func() { l.scope[name] = old }()
		follows := func(number int) bool {
			l.scope[name] = number
			return e.eval(l.scope)-number == value-old
		}
		if follows(slot.Least) && follows(slot.Most) && follows(old+1) {
			slot.Offset = value - old
			slot.Least, slot.Most = slot.Least+slot.Offset, slot.Most+slot.Offset
			return slot
		}
	}
	return Slot{Block: -1, Offset: value, Least: value, Most: value}
}

// coordinates returns the slots of a place. A number on which a size or a bound depends stays put.
func (l *layout) coordinates(place *rule, g *PaintedGrid) (at []Slot) {
	for axis, e := range place.at {
		slot := l.slotOf(e, func(name string) bool { return l.uses[name] == 0 })
		slot.Least, slot.Most = max(slot.Least, 0), min(slot.Most, []int{g.Rows, g.Cols, g.Floors}[axis]-1)
		at = append(at, slot)
	}
	return at
}

func (l *layout) addGrid(p *part) {
	g := PaintedGrid{
		Rows: p.rows.eval(l.scope), Cols: p.cols.eval(l.scope), Floors: p.floors.eval(l.scope), Chess: l.chess, Cost: p.cost,
		Block: -1, Spaced: p.spaced, Brushes: []Brush{plainBrush(Floor)}, Pins: []Pin{}, Sizes: []Size{}, part: p,
	}
	side := maxEmptySide
	if p.form == gridForm {
		g.Block, g.Brushes, side = len(l.blocks), p.brushes(), maxPaintedSide
	} else if p.walled {
		g.Brushes[0] = plainBrush(Wall)
	}
	addSize := func(axis Axis, e expr, most int) {
		slot := l.slotOf(e, func(string) bool { return true })
		if least, most := max(1, slot.Least), min(slot.Most, max(most, slot.value())); least < most {
			g.Sizes = append(g.Sizes, Size{axis, slot.value(), least, most, slot})
		}
	}
	if p.rows.text == p.cols.text {
		addSize(Side, p.rows, side)
	} else {
		addSize(Rows, p.rows, side)
		addSize(Cols, p.cols, side)
	}
	addSize(Floors, p.floors, maxPaintedFloors)
	l.latest[p.rule], l.grids = len(l.grids), append(l.grids, g)
}

// plainBrush is the floor or the wall of a board, which have no symbols.
func plainBrush(role Role) Brush {
	tile := map[Role]rune{Floor: '.', Wall: '#'}[role]
	return Brush{Role: role, Lo: int(tile), Hi: int(tile), Most: maxItems, Tiles: string(tile)}
}

func (r *rule) brushes() (brushes []Brush) {
	const exact = 1 << 50 // a page's numbers are floats
	lettered := max(r.letters(Key, len(r.symbols)), r.letters(Door, len(r.symbols))) <= maxKeys
	for i, s := range r.symbols {
		b := Brush{s.role, max(s.lo, -exact), min(s.hi, exact), s.numeric, min(s.least, maxItems), min(s.most, maxItems), ""}
		switch {
		case s.role == Wall:
			b.Tiles = "#"
		case s.role == Start, s.role == Goal, s.role == Floor && s.size() == 1:
			b.Tiles = "."
		case s.role == Key && lettered:
			b.Tiles = "abcdef"[r.letters(Key, i):]
		case s.role == Door && lettered:
			b.Tiles = strings.ToUpper("abcdef"[r.letters(Door, i):])
		}
		brushes = append(brushes, b)
	}
	return brushes
}

func (l *layout) addPin(p *part) {
	if i, ok := l.latest[p.on]; ok {
		g := &l.grids[i]
		g.Pins = append(g.Pins, Pin{p.role, p.open, l.coordinates(p.rule, g)})
	}
}

// addListing takes a repeat as the cells of a board, if all that it does is to
// put walls on an open one, or floor on a walled one, from a row and a column.
func (l *layout) addListing(p *part) bool {
	if len(p.body) != 2 || len(p.body[0].names) != 2 || p.body[1].form != placeForm {
		return false
	}
	line, place := p.body[0], p.body[1]
	i, ok := l.latest[place.on]
	if !ok || place.role != Wall && place.role != Floor || place.role == l.grids[i].Brushes[0].Role || l.grids[i].Listed != nil {
		return false
	}
	g := &l.grids[i]
	count := l.slotOf(p.count, func(name string) bool { return l.uses[name] == 1 && l.placed[name] == 0 })
	for _, name := range line.names {
		l.scope[name] = 0
	}
	l.addSlots(line, make([]int, 2))
	at := l.coordinates(place, g)
	if count.Block < 0 || at[0].Block != len(l.blocks) || at[1].Block != len(l.blocks) || at[0].Word == at[1].Word {
		return false
	}
	brush := plainBrush(place.role)
	brush.Least, brush.Most = max(0, count.Least), min(count.Most, maxItems)
	g.Block, g.Listed, g.Brushes, g.list = len(l.blocks), &Listing{count, at}, append(g.Brushes, brush), p
	return true
}
