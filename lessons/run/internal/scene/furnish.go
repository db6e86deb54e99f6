package scene

import "strings"

// keyCount is how many keys the format has, 'a' to 'f'.
const keyCount = 6

// furnish gives the search its kind, walls and goals. The digit under the start
// is the open one, since every format starts on an open cell.
func (s *Search) furnish(b *board, layered bool) {
	s.Kind, s.Goals = "grid", append([][2]int{}, b.goals...)
	corner := [][2]int{{b.rows - 1, b.cols - 1}}
	var tile func(c byte) byte
	wallsAre := func(isWall func(c byte) bool) {
		tile = func(c byte) byte {
			if isWall(c) {
				return '#'
			}
			return '.'
		}
	}
	wallsAre(func(c byte) bool { return c == '#' })
	var open byte
	if b.text != nil && len(s.Starts) > 0 {
		open = b.text[s.Starts[0][0]][s.Starts[0][1]]
	}
	fromCorner := len(s.Starts) == 1 && s.Starts[0] == [2]int{}

	switch {
	case b.text == nil:
		if b.kind != "" {
			s.Kind = b.kind
		}
	case b.kind == "letters" && open != '0':
		s.Goals = b.find("EG")
	// Of the formats in which 0 is open, only that of keys can have a single one.
	case b.kind == "letters", open == '0' && b.kind == "joined" && len(b.find("0")) == 1 && b.rows*b.cols > 1:
		s.Kind, s.Goals = "keys", b.find("1")
		tile = keysTile
		if layered && s.layersAreKeySets(b) {
			s.Keys = keyCount
		}
	case b.kind == "spaced" && !b.headless && (len(b.find("#")) > 0 || open == '1' && s.marksOn(b, '0')):
		s.Kind = "spread"
	case open == '0':
		s.Kind, s.Goals = "maze7", corner
		if b.kind == "joined" {
			s.Kind = "wall"
		}
		wallsAre(func(c byte) bool { return c != '0' })
	default:
		s.Kind, s.Goals = "maze", corner
		wallsAre(func(c byte) bool { return c == '0' })
		if s.Marks == "distance" && s.restarts() && !b.hasJoinedLand() {
			s.Marks = "visited" // islands of one cell have no neighbours to show that these are labels
		}
		if s.Marks != "distance" && (!fromCorner || b.text[b.rows-1][b.cols-1] == '0' || s.restarts()) {
			s.Kind, s.Starts, s.Goals = "islands", [][2]int{}, [][2]int{}
		}
	}

	s.Cells = make([]string, b.rows)
	floor := strings.Repeat(".", b.cols)
	for r := range s.Cells {
		s.Cells[r] = floor
		if b.text != nil {
			row := []byte(b.text[r])
			for c := range row {
				row[c] = tile(row[c])
			}
			s.Cells[r] = string(row)
		}
	}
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

func isKey(c byte) bool { return 'a' <= c && c < 'a'+keyCount }

func keysTile(c byte) byte {
	if c == '#' || isKey(c) || isKey(c+'a'-'A') {
		return c
	}
	return '.'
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

// restarts reports whether a cell is marked far from every marked one, as the
// first cell of another region is.
func (s *Search) restarts() bool {
	stride := s.Cols + 2
	marked := make([]bool, (s.Rows+2)*stride)
	first := true
	for _, e := range s.Events {
		if e.Op() != Mark {
			continue
		}
		i := (e.Place()[0]+1)*stride + e.Place()[1] + 1
		if !first && !marked[i] && !marked[i-1] && !marked[i+1] && !marked[i-stride] && !marked[i+stride] {
			return true
		}
		marked[i], first = true, false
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
