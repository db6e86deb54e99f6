package shape

import (
	"slices"
	"strings"
)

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
		if slot.Least > slot.Most { // its range is all off the board
			slot = l.slotOf(e, func(string) bool { return false })
		}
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
