package shape

import (
	"math/rand/v2"
	"slices"
)

// A sketch is a random grid before it is spelled in a shape's symbols.
type sketch struct {
	rows, cols int
	roles      []Role
	rng        *rand.Rand
}

// randomize fills a grid as a person would to try a search: with corridors if
// there is somewhere to get to, and otherwise with scattered walls.
func (g *PaintedGrid) randomize(rng *rand.Rand) {
	for _, pin := range g.Pins {
		for _, slot := range pin.At {
			slot.set(slot.Least + rng.IntN(max(1, slot.Most-slot.Least+1)))
		}
	}
	if g.Block < 0 {
		return
	}
	s := sketch{g.Rows, g.Cols, slices.Repeat([]Role{Floor}, g.Rows*g.Cols*g.Floors), rng}
	pinned := func(role Role) bool { return slices.ContainsFunc(g.Pins, func(p Pin) bool { return p.Role == role }) }
	paints := func(role Role) bool { return len(g.brushesOf(role)) > 0 }
	hasGoal, last := pinned(Goal) || paints(Goal), len(s.roles)-1
	switch {
	case !paints(Wall):
	case hasGoal:
		s.carve()
	case pinned(Start) || paints(Start) || paints(Plain):
		s.scatter(0.15)
	default:
		s.scatter(0.5)
	}
	for _, pin := range g.Pins {
		var at [3]int
		for axis, slot := range pin.At {
			at[axis] = slot.value()
		}
		if at[0] < g.Rows && at[1] < g.Cols && at[2] < g.Floors && slices.Min(at[:]) >= 0 {
			s.open((at[2]*g.Rows+at[0])*g.Cols + at[1])
		}
	}
	if paints(Goal) {
		s.open(last)
		s.roles[last] = Goal
	}
	if paints(Start) && hasGoal {
		s.roles[0] = Start
	} else if paints(Start) {
		for range min(2+rng.IntN(2), g.brushesOf(Start)[0].Most) {
			s.roles[rng.IntN(len(s.roles))] = Start
		}
	}
	if paints(Goal) && paints(Key) && paints(Door) {
		s.lock(last)
	}
	if g.list != nil {
		g.spellList(s)
	} else {
		g.spell(s)
	}
}

func (g *PaintedGrid) brushesOf(roles ...Role) []Brush {
	return slices.DeleteFunc(slices.Clone(g.Brushes), func(b Brush) bool { return b.Most == 0 || !slices.Contains(roles, b.Role) })
}

func (s sketch) scatter(wallShare float64) {
	for i := range s.roles {
		if s.rng.Float64() < wallShare {
			s.roles[i] = Wall
		}
	}
}

// around lists the cells of the same floor that are some way up, down, left or right.
func (s sketch) around(cell, far int) (cells []int) {
	row, col := cell/s.cols%s.rows, cell%s.cols
	for _, move := range [][2]int{{far, 0}, {0, far}, {0, -far}, {-far, 0}} {
		if r, c := row+move[0], col+move[1]; r >= 0 && r < s.rows && c >= 0 && c < s.cols {
			cells = append(cells, cell+move[0]*s.cols+move[1])
		}
	}
	return cells
}

// carve joins all the cells whose row and column are even, with loops, so that the route taken matters.
func (s sketch) carve() {
	s.scatter(1)
	for first := 0; first < len(s.roles); first += s.rows * s.cols {
		s.roles[first] = Floor
		for trail := []int{first}; len(trail) > 0; {
			cell := trail[len(trail)-1]
			ways := slices.DeleteFunc(s.around(cell, 2), func(next int) bool { return s.roles[next] != Wall })
			if len(ways) == 0 {
				trail = trail[:len(trail)-1]
				continue
			}
			next := ways[s.rng.IntN(len(ways))]
			s.roles[next], s.roles[(cell+next)/2], trail = Floor, Floor, append(trail, next)
		}
	}
	for i := range s.roles {
		if (i/s.cols%s.rows+i%s.cols)%2 == 1 && s.rng.IntN(4) == 0 {
			s.roles[i] = Floor
		}
	}
}

// open clears a cell and a way from it to the corridors.
func (s sketch) open(cell int) {
	s.roles[cell], s.roles[cell-cell%s.cols%2] = Floor, Floor
}

// lock puts doors round the goal and their key within reach of the first cell, if there is room.
func (s sketch) lock(goal int) {
	doors := slices.DeleteFunc(s.around(goal, 1), func(cell int) bool { return s.roles[cell] != Floor })
	reached, seen := []int{0}, map[int]bool{0: true}
	for i := 0; i < len(reached); i++ {
		for _, next := range s.around(reached[i], 1) {
			if s.roles[next] == Floor && !seen[next] && !slices.Contains(doors, next) {
				reached, seen[next] = append(reached, next), true
			}
		}
	}
	if len(reached) > 1 {
		s.roles[reached[1+s.rng.IntN(len(reached)-1)]] = Key
		for _, door := range doors {
			s.roles[door] = Door
		}
	}
}

func (g *PaintedGrid) spell(s sketch) {
	// Wide numbers would not fit a cell, and negative costs break most searches.
	const mostValues = 100
	choices := map[Role][]Brush{Floor: g.brushesOf(Floor, Plain)}
	for i, role := range s.roles {
		if choices[role] == nil {
			choices[role] = g.brushesOf(role)
		}
		if len(choices[role]) == 0 {
			g.part.cells[i] = g.part.blank()
			continue
		}
		b := choices[role][0]
		if role == Floor || role == Wall {
			b = choices[role][s.rng.IntN(len(choices[role]))]
			if b.Hi-b.Lo >= mostValues || g.Cost {
				b.Lo = simplest(b.Lo, b.Hi)
			}
			b.Lo += s.rng.IntN(min(b.Hi-b.Lo+1, mostValues))
		}
		g.part.cells[i] = symbol{lo: b.Lo, numeric: b.Numeric}.cell(0)
	}
}

func (g *PaintedGrid) spellList(s sketch) {
	named, at := g.Brushes[1], g.Listed.At
	var chosen, others [][]part
	for _, cell := range s.rng.Perm(len(s.roles)) {
		row, col := cell/s.cols, cell%s.cols
		if row < at[0].Least || row > at[0].Most || col < at[1].Least || col > at[1].Most {
			continue
		}
		numbers := make([]int, 2)
		numbers[at[0].Word], numbers[at[1].Word] = row-at[0].Offset, col-at[1].Offset
		round := []part{{rule: g.list.body[0], numbers: numbers}, {rule: g.list.body[1]}}
		if s.roles[cell] == named.Role {
			chosen = append(chosen, round)
		} else {
			others = append(others, round)
		}
	}
	count := min(max(len(chosen), named.Least), named.Most, len(chosen)+len(others))
	g.list.rounds = append(chosen, others...)[:count]
	slices.SortFunc(g.list.rounds, func(a, b []part) int { return slices.Compare(a[0].numbers, b[0].numbers) })
	g.Listed.Count.set(count)
}
