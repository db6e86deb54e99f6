package shape

import (
	"cmp"
	"slices"
	"strings"
)

// A Board is what an input says about the place of one search.
type Board struct {
	// Kind is the shape's, or else "grid". "knight" is a chessboard. "line" is a
	// number line: it has one row and no Floors, and a number is its column.
	Kind       string
	Rows, Cols int
	// Floors has one entry for a flat board. In its rows '.' is floor, '#' a wall,
	// 'a' to 'f' a key and 'A' to 'F' a door.
	Floors [][]string
	// Starts and Goals hold a row, a column and a floor. On a graph the column is
	// a node's index.
	Starts, Goals [][3]int
	// Costs is set for a flat cost grid. A cell that is no number costs 0.
	Costs [][]int
	// Terrain is set for a flat grid that has cells which Floors and Costs do not
	// tell apart. It has their text, and "" for the others.
	Terrain [][]string
	// Keys is how many keys the shape has.
	Keys int
	// Graph is set instead of the grid for edges and for a matrix.
	Graph *Graph
}

// A Graph has the nodes that the input calls First, First+1 and so on.
type Graph struct {
	First, Nodes int
	// Edges hold two nodes, by their index from 0, and a weight, which is 1 unless Weighted.
	Edges              [][3]int
	Directed, Weighted bool
}

const (
	// maxKeys is how many keys a Board can tell apart. More are drawn as terrain.
	maxKeys = 6
	// maxDrawnBytes bounds the memory of empty boards and nodes, which cost an input no text.
	maxDrawnBytes = 32 << 20
)

// Boards returns a board for each grid, graph or line in the input, in order.
// It reads as [Shape.ReadLoosely] does.
func (s *Shape) Boards(input string) ([]Board, error) {
	in, err := s.ReadLoosely(input)
	if err != nil {
		return nil, err
	}
	return in.Boards()
}

// Boards returns the boards of an input that fits its shape, unless they are too large.
func (in *Input) Boards() (boards []Board, err error) {
	latest, spent := map[*rule]int{}, 0
	afford := func(bytes int) bool {
		if spent += bytes; spent > maxDrawnBytes {
			err = errorf("the boards are too large to draw", "판이 너무 커서 그릴 수 없습니다")
		}
		return err == nil
	}
	in.walk(func(p *part, sc scope) {
		b := Board{Kind: cmp.Or(in.shape.kind, "grid")}
		if b.Kind == "line" {
			b.Kind = "grid" // only a number line is drawn as one
		}
		switch p.form {
		case gridForm:
			p.drawGrid(&b)
		case edgesForm, matrixForm:
			b.Graph = p.graph(sc)
			afford(16 * b.Graph.Nodes)
		case lineForm:
			b.Kind, b.Rows, b.Cols = "line", 1, max(0, min(p.count.eval(sc)+1, maxItems))
		case boardForm:
			b.Rows, b.Cols = p.rows.eval(sc), p.cols.eval(sc)
			if !afford(16*b.Rows + b.Cols) {
				return
			}
			mark := "."
			if p.walled {
				mark = "#"
			}
			b.Floors = [][]string{slices.Repeat([]string{strings.Repeat(mark, b.Cols)}, b.Rows)}
		case placeForm:
			if at, inside := p.locate(sc); inside && err == nil {
				if on := &boards[latest[p.on]]; p.role == Start || p.role == Goal || afford(on.Cols) {
					on.put(p.role, at)
				}
			}
			return
		default:
			return
		}
		if afford(200) {
			latest[p.rule], boards = len(boards), append(boards, b)
		}
	})
	if err != nil {
		return nil, err
	}
	return boards, nil
}

func (b *Board) put(role Role, at [3]int) {
	switch role {
	case Start:
		b.Starts = append(b.Starts, at)
	case Goal:
		b.Goals = append(b.Goals, at)
	default:
		row := []byte(b.Floors[0][at[0]])
		if row[at[1]] = '.'; role == Wall {
			row[at[1]] = '#'
		}
		b.Floors[0][at[0]] = string(row)
	}
	if b.Kind == "line" {
		b.Cols = max(b.Cols, at[1]+1)
	}
}

// letters returns how many keys, or doors, the symbols before the given one stand for.
func (r *rule) letters(role Role, before int) (n int) {
	for _, s := range r.symbols[:before] {
		if s.role == role {
			n += min(s.size(), maxItems)
		}
	}
	return n
}

func (p *part) drawGrid(b *Board) {
	b.Rows, b.Cols = p.height*min(1, p.depth), p.width
	keys := max(p.letters(Key, len(p.symbols)), p.letters(Door, len(p.symbols)))
	if keys <= maxKeys {
		b.Keys = keys
	}
	flat := p.depth == 1 && p.width > 0
	marks := make([]byte, len(p.cells))
	var terrain []string
	for i, cell := range p.cells {
		s := symbol{role: Plain}
		which, index := p.symbolOf(cell)
		if which >= 0 {
			s = p.symbols[which]
		}
		switch marks[i] = '.'; {
		case s.role == Wall:
			marks[i] = '#'
		case s.role == Start, s.role == Goal:
			b.put(s.role, [3]int{i / p.width % p.height, i % p.width, i / p.width / p.height})
		case s.role == Key && b.Keys > 0:
			marks[i] = byte('a' + p.letters(Key, which) + index)
		case s.role == Door && b.Keys > 0:
			marks[i] = byte('A' + p.letters(Door, which) + index)
		case s.role == Floor && s.size() == 1, p.cost && (s.numeric || which < 0), !flat:
		default:
			if terrain == nil {
				terrain = make([]string, len(p.cells))
			}
			terrain[i] = cell
		}
	}
	b.Floors = make([][]string, max(1, p.depth))
	for row := range p.height * p.depth {
		b.Floors[row/p.height] = append(b.Floors[row/p.height], string(marks[row*p.width:][:p.width]))
	}
	if terrain != nil {
		b.Terrain = slices.Collect(slices.Chunk(terrain, p.width))
	}
	if p.cost && flat {
		costs := make([]int, len(p.cells))
		for i, cell := range p.cells {
			if marks[i] != '#' {
				costs[i], _ = number(cell)
			}
		}
		b.Costs = slices.Collect(slices.Chunk(costs, p.width))
	}
}

func (p *part) graph(sc scope) *Graph {
	lo, hi := p.nodes.eval(sc)
	g := &Graph{First: lo, Nodes: hi - lo + 1, Edges: [][3]int{}, Directed: p.directed, Weighted: p.weighted}
	for _, e := range p.edges {
		g.Edges = append(g.Edges, [3]int{e[0] - lo, e[1] - lo, e[2]})
	}
	for i, cell := range p.cells {
		from, to := i/p.width, i%p.width
		if weight, _ := number(cell); weight != 0 && (p.directed || from <= to) {
			g.Edges, g.Weighted = append(g.Edges, [3]int{from, to, weight}), g.Weighted || weight != 1
		}
	}
	return g
}
