package scene

import (
	"slices"
	"strings"
)

// maxFillWrites keeps a fill to what a figure can hold.
const maxFillWrites = 1 << 15

// drawFill draws the grid that a program with no search wrote last, cell by cell. It
// lies on the shape's board, or else on one of its own size.
func (d *drawer) drawFill() *Search {
	j := d.j
	var last *table
	for _, t := range j.tables {
		if t != nil && t.hasCells() && t.rank > 1 && t.Kind == "grid" && t.isCell(&j.log[t.writes[len(t.writes)-1]]) &&
			(last == nil || t.writes[len(t.writes)-1] > last.writes[len(last.writes)-1]) {
			last = t
		}
	}
	if last == nil || len(last.writes) > maxFillWrites {
		return nil
	}
	cells := plane{last, 0}
	end := last.writes[len(last.writes)-1]
	// What the last cell held before is what the grid was filled with.
	blank := cells.at(j.log[end].index, end)
	s := &Search{
		Kind: "grid", To: len(j.steps), Starts: [][2]int{}, Goals: [][2]int{}, Marks: "visited", Frontier: "none", Step: "mark",
		Grids: []int{last.ID}, Queues: []int{}, MaskField: -1, Order: Order{Arrival: -1},
	}
	for _, at := range last.writes {
		number, ok := cells.set(at)
		if !ok || number == blank {
			continue
		}
		cell := j.log[at].index
		if len(s.Events) == 0 {
			s.Min, s.Max = number, number
		}
		if cells.counts(at) {
			s.Marks = "number"
		}
		if !slices.Contains(s.Layers, int(cell[2])) {
			s.Layers = append(s.Layers, int(cell[2]))
		}
		s.Events, s.Parents = append(s.Events, Event{int(j.stepAt(at)), Mark, int(cell[0]), int(cell[1]), int(cell[2]), number}), append(s.Parents, -1)
		s.Rows, s.Cols, s.Min, s.Max = max(s.Rows, int(cell[0])+1), max(s.Cols, int(cell[1])+1), min(s.Min, number), max(s.Max, number)
	}
	if len(s.Events) == 0 || s.Rows > maxCells/s.Cols {
		return nil
	}
	// Writes that each lie beside the one before are a walk.
	isWalk := true
	for i, e := range s.Events[1:] {
		isWalk = isWalk && abs(e[2]-s.Events[i][2])+abs(e[3]-s.Events[i][3]) == 1
	}
	for i := 1; isWalk && i < len(s.Parents); i++ {
		s.Parents[i] = i - 1
	}
	if len(d.boards) > 0 && len(d.boards[0].Floors) == 1 && d.boards[0].Rows >= s.Rows && d.boards[0].Cols >= s.Cols {
		b := d.boards[0]
		s.Kind, s.Rows, s.Cols, s.Cells, s.Costs, s.Terrain = b.Kind, b.Rows, b.Cols, b.Floors[0], b.Costs, b.Terrain
		for _, p := range b.Starts {
			s.Starts = append(s.Starts, [2]int(p[:2]))
		}
		for _, p := range b.Goals {
			s.Goals = append(s.Goals, [2]int(p[:2]))
		}
		if keys := keysOn(s.Cells); last.rank == 3 && !slices.ContainsFunc(s.Layers, func(layer int) bool { return layer&^keys != 0 }) {
			s.Keys = b.Keys
		}
		return s
	}
	// An array much larger than what was written was made to fit any input.
	if size := last.size(j.log[end].index, end); int(max(size[0], size[1])) <= max(20, s.Rows, s.Cols) {
		s.Rows, s.Cols = max(s.Rows, int(size[0])), max(s.Cols, int(size[1]))
	}
	s.Cells = slices.Repeat([]string{strings.Repeat(".", s.Cols)}, s.Rows)
	return s
}
