package hint

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mazebook/mazebook/lessons/internal/shape"
	"github.com/mazebook/mazebook/lessons/judge/internal/problem"
)

// A model is a breadth-first search that answers a question about a board. One
// model agrees with the problem, and others with programs that have a mistake.
type model struct {
	asks  question
	moves []move
	// breaks lets a route go through one wall.
	breaks bool

	// The mistakes. A search that marksLate counts a cell each time that it is queued.
	firstDoorOnly, firstStartOnly, marksLate bool
}

type question int

const (
	fewestMoves question = iota
	fewestCells
	daysToFill
	regionSizes
	regionCount
)

// A move adds to the row and the column or, on a number line, doubles.
type move struct {
	rows, cols int
	doubles    bool
}

func movesOf(pairs ...int) (moves []move) {
	for pair := range slices.Chunk(pairs, 2) {
		moves = append(moves, move{rows: pair[0], cols: pair[1]})
	}
	return moves
}

var (
	sides   = movesOf(-1, 0, 0, -1, 0, 1, 1, 0)
	corners = movesOf(-1, -1, -1, 1, 1, -1, 1, 1)
	jumps   = movesOf(1, 2, 2, 1, 2, -1, 1, -2, -1, -2, -2, -1, -2, 1, -1, 2)
	onALine = append(movesOf(0, -1, 0, 1), move{doubles: true})
)

// findModel returns the model that gives the problem's own answers, or nil. So
// a problem of one's own needs no more than a shape to get these hints.
func (d *diagnosis) findModel() *model {
	var models []model
	for _, breaks := range []bool{false, true} {
		for _, moves := range [][]move{sides, slices.Concat(sides, corners), jumps, onALine} {
			for asks := range regionCount + 1 {
				if !breaks || asks <= fewestCells {
					models = append(models, model{asks: asks, moves: moves, breaks: breaks})
				}
			}
		}
	}
	wants, hasWalls := map[string]bool{}, false
	agree := func(b *shape.Board, want string) {
		wants[want], hasWalls = true, hasWalls || len(b.Floors) > 0 && strings.Contains(strings.Join(b.Floors[0], ""), "#")
		models = slices.DeleteFunc(models, func(m model) bool { return !m.suits(b) || m.answer(b) != want })
	}
	for _, o := range d.Seen {
		if o.Input.Work() > smallWork {
			continue
		}
		for _, a := range d.answersOf(o) {
			if a.board != nil && statesOf(a.board) <= maxStates {
				agree(a.board, a.want)
			}
		}
	}
	for _, in := range slices.AppendSeq(slices.Collect(d.SmallCases), d.boards(20, func(*shape.Board) bool { return len(models) > 0 })) {
		if s := d.sampleOf(in); s.board != nil && statesOf(s.board) <= maxStates && len(models) > 0 {
			if want, ok := d.wantOf(in); ok {
				agree(s.board, want)
			}
		}
	}
	models = slices.DeleteFunc(models, func(m model) bool { return m.breaks && !hasWalls })
	if len(models) != 1 || len(wants) < 3 {
		return nil
	}
	return &models[0]
}

// wantOf returns an input's answer, unless the reference has none.
func (d *diagnosis) wantOf(in problem.Input) (string, bool) {
	if d.millis >= maxMillis {
		return "", false
	}
	want, millis, err := d.Problem.Expect(d.ctx, in)
	d.millis += millis
	return strings.Join(problem.Lines(want), "\n"), err == nil
}

// canModel reports whether the model can be tried on an answer's board.
func (d *diagnosis) canModel(a answer) bool {
	return d.model != nil && a.board != nil && d.model.suits(a.board)
}

func (m model) findsRoute() bool { return m.asks <= fewestCells }

func (m model) suits(b *shape.Board) bool {
	isLine := b.Kind == "line"
	switch {
	case b.Graph != nil, b.Costs != nil, b.Terrain != nil, len(b.Floors) > 1, statesOf(b) == 0, statesOf(b) > maxStates, m.breaks && b.Keys > 0:
		return false
	case m.findsRoute():
		return len(b.Starts) > 0 && len(b.Goals) > 0 && (m.moves[0].rows == 0) == isLine
	}
	return !isLine && b.Keys == 0 && (m.asks == daysToFill) == (len(b.Starts) > 0)
}

// A search is a model on one board. A state is a layer times cells, plus a cell.
// The layer is the set of keys, or 1 after a wall is broken.
type search struct {
	model
	*shape.Board
	cols, cells int
	starts      []int
	// dist is -1 for a state that is not reached.
	dist []int32
}

// colsOf leaves out the part of a number line to which no shortest route goes.
func colsOf(b *shape.Board) int {
	if b.Kind == "line" && len(b.Starts) > 0 && len(b.Goals) > 0 {
		return min(b.Cols, 2*max(b.Starts[0][1], b.Goals[0][1])+2)
	}
	return b.Cols
}

func statesOf(b *shape.Board) int { return b.Rows * colsOf(b) << b.Keys }

// maxStates bounds a board on which many models are tried.
const maxStates = 200_000

func (m model) on(b *shape.Board) *search {
	s := &search{model: m, Board: b, cols: colsOf(b)}
	s.cells = b.Rows * s.cols
	layers := 1 << b.Keys
	if m.breaks {
		layers = 2
	}
	s.dist = slices.Repeat([]int32{-1}, layers*s.cells)
	for _, at := range b.Starts {
		s.starts = append(s.starts, s.cell(at))
	}
	if m.firstStartOnly {
		s.starts = s.starts[:min(1, len(s.starts))]
	}
	return s
}

func (s *search) cell(at [3]int) int { return at[0]*s.cols + at[1] }

func (s *search) mark(cell int) byte {
	if len(s.Floors) == 0 {
		return '.'
	}
	return s.Floors[0][cell/s.cols][cell%s.cols]
}

func (s *search) isGoal(state int) bool {
	return slices.ContainsFunc(s.Goals, func(at [3]int) bool { return s.cell(at) == state%s.cells })
}

// next visits the states that are one move on.
func (s *search) next(state int, visit func(int)) {
	layer, row, col := state/s.cells, state%s.cells/s.cols, state%s.cols
	for _, move := range s.moves {
		r, c := row+move.rows, col+move.cols
		if move.doubles {
			c *= 2
		}
		if r < 0 || r >= s.Rows || c < 0 || c >= s.cols {
			continue
		}
		to := r*s.cols + c
		switch mark := s.mark(to); {
		case s.firstStartOnly && slices.Contains(s.Starts[len(s.starts):], [3]int{r, c}):
		case mark == '#':
			if s.breaks && layer == 0 {
				visit(s.cells + to)
			}
		case 'A' <= mark && mark <= 'F' && (layer>>(mark-'A')&1 == 0 || s.firstDoorOnly && mark != 'A'):
		case 'a' <= mark && mark <= 'f':
			visit((layer|1<<(mark-'a'))*s.cells + to)
		default:
			visit(layer*s.cells + to)
		}
	}
}

// fill gives a distance to each new state that it may enter, and lists them in order.
func (s *search) fill(starts []int, may func(state int, dist int32) bool) []int {
	queue := slices.Clone(starts)
	for _, state := range starts {
		s.dist[state] = 0
	}
	for i := 0; i < len(queue); i++ {
		dist := s.dist[queue[i]] + 1
		s.next(queue[i], func(to int) {
			if s.dist[to] < 0 && (may == nil || may(to, dist)) {
				s.dist[to], queue = dist, append(queue, to)
			}
		})
	}
	return queue
}

// toGoal fills from the starts, and returns the fewest moves to a goal, or -1.
func (s *search) toGoal(may func(state int, dist int32) bool) int {
	for _, state := range s.fill(s.starts, may) {
		if s.isGoal(state) {
			return int(s.dist[state])
		}
	}
	return -1
}

// nearest is a cell's least distance in any layer, or -1.
func (s *search) nearest(cell int) int {
	least := int32(-1)
	for state := cell; state < len(s.dist); state += s.cells {
		if d := s.dist[state]; d >= 0 && (least < 0 || d < least) {
			least = d
		}
	}
	return int(least)
}

const unreached = "-1"

func (m model) answer(b *shape.Board) string {
	s := m.on(b)
	switch m.asks {
	case fewestMoves, fewestCells:
		moves := s.toGoal(nil)
		if m.asks == fewestCells && moves >= 0 {
			moves++
		}
		return strconv.Itoa(moves)
	case daysToFill:
		s.fill(s.starts, nil)
		for cell, dist := range s.dist {
			if dist < 0 && s.mark(cell) != '#' && !slices.Contains(s.Starts, [3]int{cell / s.cols, cell % s.cols}) {
				return unreached
			}
		}
		return strconv.Itoa(int(slices.Max(s.dist)))
	}
	sizes := s.regions()
	lines := []string{strconv.Itoa(len(sizes))}
	if m.asks == regionSizes {
		for _, size := range sizes {
			lines = append(lines, strconv.Itoa(size))
		}
	}
	return strings.Join(lines, "\n")
}

func (s *search) regions() (sizes []int) {
	queued := make([]int, s.cells)
	for first := range s.cells {
		if s.dist[first] >= 0 || s.mark(first) == '#' {
			continue
		}
		region := s.fill([]int{first}, nil)
		size := len(region)
		if s.marksLate {
			queued[first], size = 1, 0
			for _, cell := range region {
				size += queued[cell]
				s.next(cell, func(to int) {
					if s.dist[to] == s.dist[cell]+1 {
						queued[to] += queued[cell]
					}
				})
			}
		}
		sizes = append(sizes, size)
	}
	slices.Sort(sizes)
	return sizes
}

// A finding is the answer to a question that may be too costly to settle.
type finding int

const (
	unknown finding = iota
	yes
	no
)

// hasRoute looks for a route of exactly so many moves that repeats no state and
// ends at its first goal.
func (s *search) hasRoute(moves int) finding {
	steps := 50_000
	taken := map[int]bool{}
	var walk func(state, left int) bool
	walk = func(state, left int) (found bool) {
		if steps--; steps < 0 || taken[state] {
			return false
		}
		if left <= 0 || s.isGoal(state) {
			return left == 0 && s.isGoal(state)
		}
		taken[state] = true
		s.next(state, func(to int) { found = found || walk(to, left-1) })
		taken[state] = false
		return found
	}
	switch {
	case slices.ContainsFunc(s.starts, func(start int) bool { return walk(start, moves) }):
		return yes
	case steps < 0:
		return unknown
	}
	return no
}

// needsLayers says what one visited array for all layers does. Yes is that it
// fails, since every shortest route comes late to some cell, and no that it
// cannot. Otherwise that depends on the order of the moves.
func (m model) needsLayers(b *shape.Board) finding {
	all := m.on(b)
	moves := all.toGoal(nil)
	first := func(state int, dist int32) bool { return all.nearest(state%all.cells) == int(dist) }
	alone := func(state int, dist int32) bool {
		for rival := state % all.cells; rival < len(all.dist); rival += all.cells {
			if rival != state && all.dist[rival] >= 0 && all.dist[rival] <= dist {
				return false
			}
		}
		return true
	}
	switch {
	case m.on(b).toGoal(alone) == moves:
		return no
	case m.on(b).toGoal(first) != moves:
		return yes
	}
	return unknown
}
