package shape

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Role is what a cell is to a search.
type Role string

const (
	// Plain is a number or a letter that stands for itself.
	Plain Role = "plain"
	Floor Role = "floor"
	Wall  Role = "wall"
	Start Role = "start"
	Goal  Role = "goal"
	Key   Role = "key"
	Door  Role = "door"
)

// A symbol is one way to write a cell, or a range of numbers or of characters.
type symbol struct {
	// text is as the shape has it, such as "#" or "a..f".
	text string
	// lo and hi are numbers if numeric, and otherwise characters.
	lo, hi  int
	numeric bool
	role    Role
	// least and most bound how many cells of a grid have it.
	least, most int
}

// size is how many different cells the symbol stands for.
func (s symbol) size() int { return s.hi - s.lo + 1 }

// cell returns the text of the i-th of them.
func (s symbol) cell(i int) string {
	if s.numeric {
		return strconv.Itoa(s.lo + i)
	}
	return string(rune(s.lo + i))
}

// index is the inverse of cell.
func (s symbol) index(cell string) (i int, ok bool) {
	n, ok := character(cell)
	if s.numeric {
		n, ok = number(cell)
	}
	return n - s.lo, ok && s.lo <= n && n <= s.hi
}

func character(text string) (int, bool) {
	r, size := utf8.DecodeRuneInString(text)
	return int(r), size == len(text) && r != utf8.RuneError
}

func number(text string) (int, bool) {
	if text == "" || text[0] > '9' || text[0] < '0' && len(text) == 1 {
		return 0, false // Atoi's error is costly on a million cells
	}
	n, err := strconv.Atoi(text)
	return n, err == nil && -maxNumber <= n && n <= maxNumber
}

// symbolOf returns the place in r.symbols of the first that has the cell, or -1,
// and the cell's index in that symbol.
func (r *rule) symbolOf(cell string) (which, index int) {
	for which := range r.symbols {
		if index, ok := r.symbols[which].index(cell); ok {
			return which, index
		}
	}
	return -1, 0
}

// roleOf takes a cell that the rule does not list as plain.
func (r *rule) roleOf(cell string) Role {
	if which, _ := r.symbolOf(cell); which >= 0 {
		return r.symbols[which].role
	}
	return Plain
}

// blank is the cell that fills new rows, and that shrinking turns others into.
func (r *rule) blank() string {
	s := r.symbols[0]
	for _, other := range r.symbols {
		if other.least == 0 && other.most == maxNumber && (other.role == Floor || other.role == Wall || other.role == Plain) {
			s = other
			break
		}
	}
	if s.numeric {
		return strconv.Itoa(simplest(s.lo, s.hi))
	}
	return s.cell(0)
}

// simplest is the number of a range that is nearest to 0.
func simplest(lo, hi int) int { return max(lo, min(0, hi)) }

// parseSymbol reads CELLS, CELLS=ROLE or CELLS=ROLE*COUNT.
func parseSymbol(word string) (symbol, *Error) {
	s := symbol{text: word, role: Plain, most: maxNumber}
	if i := strings.LastIndex(word, "="); i > 0 {
		role, count, counted := strings.Cut(word[i+1:], "*")
		switch s.text, s.role = word[:i], Role(role); s.role {
		case Plain, Floor, Wall, Start, Goal, Key, Door:
		default:
			return s, errorf("%.40q is not a role: use floor, wall, start, goal, key, door or plain",
				"%.40q: 없는 역할입니다. floor, wall, start, goal, key, door, plain 가운데 하나를 쓰세요", role)
		}
		if counted {
			if strings.HasSuffix(count, "..") {
				count += "4e18"
			}
			times, err := parseSpan(count, nil)
			if err != nil {
				return s, err
			}
			s.least, s.most = times.eval(nil)
		}
	}
	lo, hi, isRange := strings.Cut(s.text, "..")
	if !isRange {
		hi = lo
	}
	if numbers, err := parseSpan(s.text, nil); err == nil {
		s.lo, s.hi = numbers.eval(nil)
		s.numeric = true
		return s, nil
	}
	var okLo, okHi bool
	s.lo, okLo = character(lo)
	s.hi, okHi = character(hi)
	switch {
	case !okLo || !okHi:
		return s, errorf("%.40q is not a character, a number or a range such as a..f", "%.40q: 문자 하나나 수, 또는 a..f 같은 범위여야 합니다", s.text)
	case s.lo > s.hi:
		return s, emptyRange(s.text)
	}
	return s, nil
}
