package shape

import "slices"

// Picture returns the first floor of a board of this shape, with '0' for a start
// and '1' for a goal where those are cells of the input.
func (s *Shape) Picture(b Board) []string {
	if len(b.Floors) == 0 {
		return nil
	}
	var rows [][]byte
	for _, row := range b.Floors[0] {
		rows = append(rows, []byte(row))
	}
	mark := func(role Role, places [][3]int, mark byte) {
		if !hasSymbol(s.rules, role) {
			return
		}
		for _, at := range places {
			if at[2] == 0 {
				rows[at[0]][at[1]] = mark
			}
		}
	}
	mark(Start, b.Starts, '0')
	mark(Goal, b.Goals, '1')
	picture := make([]string, len(rows))
	for i, row := range rows {
		picture[i] = string(row)
	}
	return picture
}

func hasSymbol(rules []*rule, role Role) bool {
	return slices.ContainsFunc(rules, func(r *rule) bool {
		return slices.ContainsFunc(r.symbols, func(s symbol) bool { return s.role == role }) || hasSymbol(r.body, role)
	})
}

// FromPicture is the inverse of Picture, for a shape that is one flat grid and
// its size. It checks nothing.
func (s *Shape) FromPicture(picture []string) *Input {
	grid := s.rules[slices.IndexFunc(s.rules, func(r *rule) bool { return r.form == gridForm })]
	var cellOf [256]string
	for which, symbol := range slices.Backward(grid.symbols) {
		first := map[Role]int{Floor: '.', Wall: '#', Start: '0', Goal: '1', Key: 'a', Door: 'A'}[symbol.role]
		if symbol.role != Key && symbol.role != Door {
			cellOf[first] = symbol.cell(0)
			continue
		}
		for i := range min(symbol.size(), maxKeys) {
			cellOf[first+min(grid.letters(symbol.role, which), maxKeys)+i] = symbol.cell(i)
		}
	}
	height, width := len(picture), len(picture[0])
	in := &Input{shape: s}
	for _, r := range s.rules {
		p := part{rule: r}
		for _, name := range r.names {
			p.numbers = append(p.numbers, scope{grid.rows.text: height, grid.cols.text: width}[name])
		}
		if r == grid {
			p.height, p.width, p.depth, p.cells = height, width, 1, make([]string, 0, height*width)
			for _, row := range picture {
				for _, mark := range []byte(row) {
					p.cells = append(p.cells, cellOf[mark])
				}
			}
		}
		in.parts = append(in.parts, p)
	}
	return in
}
