package scene

import (
	"slices"
	"strconv"
	"strings"
)

// maxCells bounds a board, whose size the input only has to claim.
const maxCells = 1 << 20

// sides are the offsets of a cell's four neighbours.
var sides = [][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// A board is what the input says about one search. Which digit is a wall is
// left open, because the formats disagree.
type board struct {
	kind       string // "knight", "line", "letters", "joined" or "spaced"
	rows, cols int
	text       []string // a byte for each cell, with '#' for -1; nil if there is no maze
	headless   bool     // the input does not give the size
	start      *[2]int
	goals      [][2]int
}

func (b *board) holds(row, col int) bool {
	return row >= 0 && row < b.rows && col >= 0 && col < b.cols
}

// isBinary reports whether the cells are 0, 1 and -1 alone, unlike heights or a graph's edges.
func (b *board) isBinary() bool {
	return !slices.ContainsFunc(b.text, func(row string) bool { return strings.Trim(row, "01#") != "" })
}

// find lists the cells that have one of the characters.
func (b *board) find(characters string) [][2]int {
	found := [][2]int{}
	for r, row := range b.text {
		for c := range len(row) {
			if strings.IndexByte(characters, row[c]) >= 0 {
				found = append(found, [2]int{r, c})
			}
		}
	}
	return found
}

// boardsOf reads an input. Only a knight's has several boards, and an unknown
// format has none.
func boardsOf(stdin string) []board {
	var lines [][]string
	for line := range strings.Lines(stdin) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, words)
		}
	}
	if len(lines) == 0 {
		return nil
	}
	if header, ok := integers(lines[0]); ok {
		if len(lines) == 1 && len(header) == 2 {
			return lineBoard(header[0], header[1])
		}
		if boards := knightBoards(lines); boards != nil {
			return boards
		}
		if b, ok := mazeAfter(header, lines[1:]); ok {
			return []board{b}
		}
	}
	if b, ok := mazeOf(lines); ok && b.rows > 1 && b.cols > 1 && (b.kind != "spaced" || b.isBinary()) {
		b.headless = true
		return []board{b}
	}
	return nil
}

func integers(words []string) ([]int, bool) {
	numbers := make([]int, len(words))
	for i, word := range words {
		var err error
		if numbers[i], err = strconv.Atoi(word); err != nil {
			return nil, false
		}
	}
	return numbers, true
}

func lineBoard(from, to int) []board {
	if min(from, to) < 0 || max(from, to) >= maxCells {
		return nil
	}
	return []board{lineOf(from, to, max(from, to))}
}

// lineOf folds the numbers up to last into rows, of a width that keeps them a
// block that a screen can show.
func lineOf(from, to, last int) board {
	width := 500
	switch {
	case last < 200:
		width = 10
	case last < 600:
		width = 20
	case last < 10_000:
		width = 100
	case last < 50_000:
		width = 200
	}
	return board{
		kind: "line", rows: last/width + 1, cols: width,
		start: &[2]int{from / width, from % width}, goals: [][2]int{{to / width, to % width}},
	}
}

// number returns what a cell of a line stands for.
func (b *board) number(cell [2]int) int { return cell[0]*b.cols + cell[1] }

func knightBoards(lines [][]string) (boards []board) {
	const perCase = 5 // a side, a start and a goal
	if len(lines[0]) != 1 {
		return nil
	}
	numbers, ok := integers(slices.Concat(lines...))
	if !ok || (len(numbers)-1)%perCase != 0 || (len(numbers)-1)/perCase != numbers[0] {
		return nil
	}
	for n := range slices.Chunk(numbers[1:], perCase) {
		b := board{kind: "knight", rows: n[0], cols: n[0], start: &[2]int{n[1], n[2]}, goals: [][2]int{{n[3], n[4]}}}
		if b.rows < 2 || b.rows > maxCells/b.rows || !b.holds(n[1], n[2]) || !b.holds(n[3], n[4]) {
			return nil
		}
		boards = append(boards, b)
	}
	return boards
}

// mazeAfter reads the rows that a header announces, as "N M", "M N" or "N".
func mazeAfter(header []int, lines [][]string) (board, bool) {
	n, m := header[0], header[min(1, len(header)-1)]
	for _, size := range [][2]int{{n, m}, {m, n}} {
		isBox := len(header) == 3 && header[2] > 1 && size[0]*header[2] == len(lines) // of several floors
		if size[0] > 0 && size[0] <= len(lines) && !isBox {
			// A first row of spaced digits may look like a header, but is as long as the next.
			b, ok := mazeOf(lines[:size[0]])
			if ok && b.cols == size[1] && (len(header) <= 3 || len(header) != len(lines[0])) {
				return b, true
			}
		}
	}
	return board{}, false
}

// mazeOf reads rows of one length.
func mazeOf(lines [][]string) (board, bool) {
	b := board{kind: "joined", rows: len(lines)}
	for _, words := range lines {
		row := words[0]
		if len(words) > 1 || row == "-1" {
			b.kind, row = "spaced", joinCells(words)
		}
		if row == "" || len(b.text) > 0 && len(row) != b.cols {
			return board{}, false
		}
		b.text, b.cols = append(b.text, row), len(row)
	}
	if b.kind == "joined" && slices.ContainsFunc(b.text, func(row string) bool { return strings.Trim(row, "0123456789") != "" }) {
		b.kind = "letters"
		if starts := b.find("0S"); len(starts) == 1 {
			b.start = &starts[0]
		}
	}
	return b, true
}

// joinCells gives a byte for each word, or "" if one is no cell.
func joinCells(words []string) string {
	row := make([]byte, len(words))
	for i, word := range words {
		switch {
		case word == "-1":
			row[i] = '#'
		case len(word) == 1:
			row[i] = word[0]
		default:
			return ""
		}
	}
	return string(row)
}
