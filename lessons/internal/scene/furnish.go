package scene

import (
	"slices"
	"strings"
)

// keyCount is how many keys the format has, 'a' to 'f'.
const keyCount = 6

// furnish gives the search its kind, walls and goals. The digit under the start
// is the open one, since every format starts on an open cell.
func (s *Search) furnish(b *board, t *table) {
	s.Kind, s.Goals = "grid", append([][2]int{}, b.goals...)
	open := s.startsOn(b)
	fills := (s.Marks == "label" || s.Marks == "visited") && len(s.Starts) == 1 && s.restarts()
	walls, signs := "#", "" // the characters that are walls, and those that stay as they are

	switch {
	case b.text == nil:
		if b.kind != "" {
			s.Kind, fills = b.kind, false
		}
	// Of the formats in which 0 is open, only that of keys can have a single one.
	case open == '0' && (b.kind == "letters" || b.kind == "joined" && b.isBinary() && len(b.find("0")) == 1 && b.rows*b.cols > 1):
		s.Kind, s.Goals, signs, fills = "keys", b.find("1"), "abcdefABCDEF", false
		if t.rank == 3 && s.layersAreKeySets(b) {
			s.Keys = keyCount
		}
	case b.kind == "letters" || !b.isBinary():
		if b.start != nil {
			s.Goals = b.find("EG")
		}
		walls += s.avoided(b)
	case b.kind == "spaced" && !b.headless && (len(b.find("#")) > 0 || open == '1' && s.marksOn(b, '0')):
		s.Kind = "spread"
		if s.Frontier == "none" {
			s.Starts = b.find("1")
		}
	case open == '0':
		walls += "1"
		if !fills {
			s.Kind, s.Goals = "maze7", s.cornerGoal(b)
			if b.kind == "joined" {
				s.Kind = "wall"
			}
		}
	default:
		walls += "0"
		s.Kind, s.Goals = "maze", s.cornerGoal(b)
		isMaze := len(s.Goals) > 0 || t.boolean && s.fromCorner()
		if fills || s.Marks != "distance" && s.Marks != "none" && (!isMaze || b.text[b.rows-1][b.cols-1] == '0') {
			s.Kind, fills = "islands", true
			if !t.boolean && t.unreached != nil && s.Min > 0 {
				s.Marks = "label" // even if there is one island
			}
		}
	}
	if fills {
		s.Starts, s.Goals = [][2]int{}, [][2]int{}
	}
	s.Cells = b.tiles(walls, signs)
}

// tiles returns the rows of Search.Cells.
func (b *board) tiles(walls, signs string) []string {
	if b.text == nil {
		return slices.Repeat([]string{strings.Repeat(".", b.cols)}, b.rows)
	}
	rows := make([]string, b.rows)
	for r, text := range b.text {
		row := []byte(text)
		for c, character := range row {
			if strings.IndexByte(walls, character) >= 0 {
				row[c] = '#'
			} else if strings.IndexByte(signs, character) < 0 {
				row[c] = '.'
			}
		}
		rows[r] = string(row)
	}
	return rows
}

// startsOn returns the character under the first start, or 0.
func (s *Search) startsOn(b *board) byte {
	if b.text == nil || len(s.Starts) == 0 {
		return 0
	}
	return b.text[s.Starts[0][0]][s.Starts[0][1]]
}

func (s *Search) fromCorner() bool { return len(s.Starts) == 1 && s.Starts[0] == [2]int{} }

// cornerGoal returns the last cell, if the search is for a way there from the
// first. One that measures nothing and covers all that it can is only a fill.
func (s *Search) cornerGoal(b *board) [][2]int {
	corner := [2]int{b.rows - 1, b.cols - 1}
	seeks := s.Marks == "distance" || s.Marks == "none"
	var lastTaken Event
	waiting := 0
	for _, e := range s.Events {
		switch e.Op() {
		case Unmark:
			seeks = true
		case Push:
			waiting++
		case PopFront, PopBack:
			lastTaken, waiting = e, waiting-1
		}
	}
	if p := lastTaken.Place(); s.fromCorner() && (seeks || waiting > 0 || s.Frontier != "none" && [2]int(p[:2]) == corner) {
		return [][2]int{corner}
	}
	return [][2]int{}
}

// avoided returns the characters that the search came up against and never
// stepped on: the walls of a format that the book does not have.
func (s *Search) avoided(b *board) string {
	var beside, under [256]bool
	for _, e := range s.Events {
		p := e.Place()
		if e.Op() == Clear || !b.holds(p[0], p[1]) {
			continue
		}
		under[b.text[p[0]][p[1]]] = true
		for _, d := range sides {
			if r, c := p[0]+d[0], p[1]+d[1]; s.BeginsStep(e) && b.holds(r, c) {
				beside[b.text[r][c]] = true
			}
		}
	}
	var walls []byte
	for c := range beside {
		if beside[c] && !under[c] && strings.IndexByte(".EG", byte(c)) < 0 {
			walls = append(walls, byte(c))
		}
	}
	return string(walls)
}

// hasJoinedLand reports whether two cells that are not '0' share a side.
func (b *board) hasJoinedLand() bool {
	for r, row := range b.text {
		for c := range len(row) {
			if row[c] != '0' && (c > 0 && row[c-1] != '0' || r > 0 && b.text[r-1][c] != '0') {
				return true
			}
		}
	}
	return false
}

// marksOn reports whether a cell with the character is marked.
func (s *Search) marksOn(b *board, character byte) bool {
	for _, e := range s.Events {
		if p := e.Place(); e.Op() == Mark && b.text[p[0]][p[1]] == character {
			return true
		}
	}
	return false
}

// layersAreKeySets reports whether each layer has only the bits of the maze's keys.
func (s *Search) layersAreKeySets(b *board) bool {
	keys := 0
	for _, p := range b.find("abcdef") {
		keys |= 1 << (b.text[p[0]][p[1]] - 'a')
	}
	for _, layer := range s.Layers {
		if layer&^keys != 0 {
			return false
		}
	}
	return true
}
