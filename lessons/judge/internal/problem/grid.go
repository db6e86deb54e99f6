package problem

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Every grid is kept in these marks, however its problem spells them.
const (
	floor   = '.'
	blocked = '#'
	start   = '0'
	exit    = '1'
)

// gridRules is what sets one grid problem apart from the others.
type gridRules struct {
	// If minSide and maxSide are the same, the input has no line for the size.
	minSide, maxSide int
	// spelling gives the input's text for each mark.
	spelling map[byte]string
	spaced   bool
	// plain is the mark that shrinking turns the others into.
	plain byte
	// layers is how many states a cell of this grid may have. The default is 1.
	layers func(grid) int
	// check, if set, holds the rules beyond size and spelling.
	check func(grid) error
	// graph is set if the answer is the length of a route, and answer if it is not.
	graph  func(grid) graph
	counts Unit
	answer func(grid) string
	// variants, if set, lists more ways to simplify a grid.
	variants func(grid) []grid
}

// A grid is the input of a grid problem. Its cells are in reading order.
type grid struct {
	rules      *gridRules
	rows, cols int
	cells      []byte
}

func (r *gridRules) fixedSize() bool { return r.minSide == r.maxSide }

func (r *gridRules) parse(text string) (Input, error) {
	words := strings.Fields(text)
	g := grid{rules: r, rows: r.minSide, cols: r.minSide}
	if !r.fixedSize() {
		size, err := numbers(words[:min(2, len(words))])
		if err != nil || len(size) < 2 {
			return nil, fmt.Errorf("the input does not start with two numbers")
		}
		g.rows, g.cols, words = size[0], size[1], words[2:]
	}
	if !r.spaced {
		if slices.ContainsFunc(words, func(row string) bool { return len(row) != g.cols }) {
			return nil, fmt.Errorf("a row is not %d cells long", g.cols)
		}
		words = strings.Split(strings.Join(words, ""), "")
	}
	marks := map[string]byte{}
	for mark, word := range r.spelling {
		marks[word] = mark
	}
	for _, word := range words {
		mark, ok := marks[word]
		if !ok {
			return nil, fmt.Errorf("%q is not a cell", word)
		}
		g.cells = append(g.cells, mark)
	}
	return g, g.validate()
}

func numbers(words []string) ([]int, error) {
	list := make([]int, len(words))
	for i, word := range words {
		var err error
		if list[i], err = strconv.Atoi(word); err != nil {
			return nil, fmt.Errorf("%q is not a number", word)
		}
	}
	return list, nil
}

func (g grid) validate() error {
	switch r := g.rules; {
	case min(g.rows, g.cols) < r.minSide || max(g.rows, g.cols) > r.maxSide:
		return fmt.Errorf("the size %dx%d is outside %d..%d", g.rows, g.cols, r.minSide, r.maxSide)
	case len(g.cells) != g.rows*g.cols:
		return fmt.Errorf("there are %d cells, not %dx%d", len(g.cells), g.rows, g.cols)
	case r.check != nil:
		return r.check(g)
	}
	return nil
}

func (g grid) String() string {
	var b strings.Builder
	if !g.rules.fixedSize() {
		fmt.Fprintln(&b, g.rows, g.cols)
	}
	var spelling [256]string
	for mark, word := range g.rules.spelling {
		spelling[mark] = word
	}
	for row := range slices.Chunk(g.cells, g.cols) {
		for c, mark := range row {
			if g.rules.spaced && c > 0 {
				b.WriteByte(' ')
			}
			b.WriteString(spelling[mark])
		}
		b.WriteByte('\n')
	}
	return b.String()
}

func (g grid) Answer() string {
	if g.rules.graph == nil {
		return g.rules.answer(g)
	}
	return g.rules.graph(g).answer(g.rules.counts)
}

// Size counts only the walls of a grid whose size never changes.
func (g grid) Size() int {
	if g.rules.fixedSize() {
		return len(g.find(blocked))
	}
	return len(g.cells)
}

func (g grid) Work() int {
	if g.rules.layers == nil {
		return len(g.cells)
	}
	return len(g.cells) * g.rules.layers(g)
}

func (g grid) Draw() (board []string, route [][2]int) {
	if max(g.rows, g.cols) <= maxDrawnSide {
		for row := range slices.Chunk(g.cells, g.cols) {
			board = append(board, string(row))
		}
	}
	if g.rules.graph != nil {
		route = g.rules.graph(g).route()
	}
	return board, route
}

func (g grid) last() int { return len(g.cells) - 1 }

func (g grid) find(mark byte) (cells []int) {
	for i, m := range g.cells {
		if m == mark {
			cells = append(cells, i)
		}
	}
	return cells
}

// sides visits the cells that share a side with cell i.
func (g grid) sides(i int, visit func(int)) {
	if i+g.cols < len(g.cells) {
		visit(i + g.cols)
	}
	c := i % g.cols
	if c+1 < g.cols {
		visit(i + 1)
	}
	if c > 0 {
		visit(i - 1)
	}
	if i >= g.cols {
		visit(i - g.cols)
	}
}

// place is where a state stands. State s is cell s%len(cells) of layer s/len(cells).
func (g grid) place(state int) [2]int {
	i := state % len(g.cells)
	return [2]int{i / g.cols, i % g.cols}
}

// walk is the graph of steps between cells that are not blocked, with no goal.
func (g grid) walk(starts ...int) graph {
	return graph{states: len(g.cells), starts: starts, place: g.place, next: func(i int, visit func(int)) {
		g.sides(i, func(to int) {
			if g.cells[to] != blocked {
				visit(to)
			}
		})
	}}
}

// cornerToCorner is the walk from the top left to the bottom right.
func (g grid) cornerToCorner() graph {
	walk := g.walk(0)
	walk.goal = func(i int) bool { return i == g.last() }
	return walk
}
