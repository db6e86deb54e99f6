package shape

import (
	"slices"
	"strings"
)

// A Style is a way in which another problem might write the same input.
type Style struct {
	Header Header
	// Respaced has spaces between joined cells, and none between spaced ones.
	Respaced bool
	// Inverted exchanges the symbols of floor and wall.
	Inverted bool
}

// A Header is a change to the numbers before a grid.
type Header int

const (
	SameHeader   Header = iota
	SwappedSides        // the height and the width change places
	OneSide             // a square has only its side
	BothSides           // a square has its side twice, or a grid of a fixed size its height and width
	AddedCount          // the number of cases, 1, comes first
	DroppedCount        // a single case comes without it
)

// Restyled returns the input's text in a style. It returns false if some part of
// the style does not apply, or changes nothing.
func (in *Input) Restyled(style Style) (string, bool) {
	// A function's parameters say how its input is written, but not which symbol is the wall.
	if in.shape.call != nil && style != (Style{Inverted: true}) {
		return "", false
	}
	in = in.Clone()
	var header *part // the latest line of numbers
	headed, respaced, inverted := false, false, false
	in.walk(func(p *part, _ scope) {
		switch p.form {
		case numbersForm:
			header = p
		case gridForm:
			// The rule is the shape's, so the changes go to a copy.
			p.rule = new(*p.rule)
			headed = p.rehead(header, style.Header) || headed
			if style.Respaced && p.width > 1 && !slices.ContainsFunc(p.cells, func(cell string) bool { return len(cell) > 1 }) {
				p.spaced, respaced = !p.spaced, true
			}
			inverted = style.Inverted && p.invert() || inverted
		}
	})
	text := in.String()
	switch cases := in.Cases(); {
	case style.Header == AddedCount && cases == nil:
		text, headed = "1\n"+text, true
	case style.Header == DroppedCount && len(cases) == 1:
		text, headed = strings.TrimPrefix(text, "1\n"), true
	case style.Header != SameHeader && header == nil && in.parts[0].form == gridForm:
		grid := in.parts[0]
		if sides := []int{grid.height, grid.width}; style.Header == BothSides || style.Header == OneSide && grid.height == grid.width {
			line := Input{parts: []part{{rule: &rule{}, numbers: sides[:1+int(style.Header-OneSide)]}}}
			text, headed = line.String()+text, true
		}
	}
	return text, headed == (style.Header != SameHeader) && respaced == style.Respaced && inverted == style.Inverted
}

// rehead changes the line that gives a grid's size, and reports whether it could.
func (p *part) rehead(line *part, header Header) bool {
	if line == nil {
		return false
	}
	rows, cols := slices.Index(line.names, p.rows.text), slices.Index(line.names, p.cols.text)
	switch {
	case rows < 0 || cols < 0:
		return false
	case header == SwappedSides && p.height != p.width:
		line.numbers[rows], line.numbers[cols] = p.width, p.height
	case header == OneSide && p.height == p.width && rows != cols:
		line.numbers = slices.Delete(line.numbers, cols, cols+1)
	case header == BothSides && rows == cols:
		line.numbers = slices.Insert(line.numbers, cols, p.width)
	default:
		return false
	}
	line.rule = &rule{} // its names no longer fit
	return true
}

func (p *part) invert() bool {
	cellOf := map[Role]string{}
	for _, s := range p.symbols {
		cellOf[s.role] = s.cell(0)
	}
	if cellOf[Floor] == "" || cellOf[Wall] == "" {
		return false
	}
	for i, cell := range p.cells {
		switch p.roleOf(cell) {
		case Floor:
			p.cells[i] = cellOf[Wall]
		case Wall:
			p.cells[i] = cellOf[Floor]
		}
	}
	return true
}

// WalledIn returns the text of an input of one grid with walls in place of all
// floor but the starts, so that a search has nowhere to go. That may break the
// shape's rules. It returns false for any other input.
func (in *Input) WalledIn() (string, bool) {
	boards, _ := in.Boards()
	if len(boards) != 1 {
		return "", false
	}
	in = in.Clone()
	walled := false
	in.walk(func(p *part, _ scope) {
		wall := slices.IndexFunc(p.symbols, func(s symbol) bool { return s.role == Wall })
		if p.form != gridForm || wall < 0 {
			return
		}
		open := slices.Clone(p.cells)
		p.cells, walled = slices.Repeat([]string{p.symbols[wall].cell(0)}, len(open)), true
		for _, at := range boards[0].Starts {
			p.cells[p.cellAt(at)] = open[p.cellAt(at)]
		}
	})
	return in.String(), walled
}

// Spaced reports whether the shape has a grid with spaces between its cells.
func (s *Shape) Spaced() bool {
	var spaced func(*rule) bool
	spaced = func(r *rule) bool { return r.form == gridForm && r.spaced || slices.ContainsFunc(r.body, spaced) }
	return slices.ContainsFunc(s.rules, spaced)
}
