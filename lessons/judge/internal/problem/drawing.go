package problem

import (
	"strconv"

	"github.com/mazebook/mazebook/lessons/internal/shape"
)

// A Drawing is a board or a graph, a shortest route, both or neither. Its fields
// are those of a counterexample.
type Drawing struct {
	Kind                 string
	Board                []string
	Starts, Goals, Route [][2]int
	Floors, Terrain      [][]string
	Costs                [][]int
	Graph                *Graph
}

// A Graph is an input's nodes and edges.
type Graph struct {
	// Nodes has their names in the input. The other fields index it.
	Nodes []string `json:"nodes"`
	// Edges hold two nodes and a weight, which is 1 unless Weighted.
	Edges    [][3]int `json:"edges"`
	Directed bool     `json:"directed"`
	Weighted bool     `json:"weighted"`
	Starts   []int    `json:"starts,omitempty"`
	Goals    []int    `json:"goals,omitempty"`
}

// These bound what is worth drawing.
const maxDrawnSide, maxDrawnFloors, maxDrawnNodes, maxDrawnEdges = 100, 8, 40, 120

// DrawingOf is empty for a board that is too large, and for a number line.
func DrawingOf(s *shape.Shape, b shape.Board) (d Drawing) {
	if b.Graph != nil {
		return Drawing{Graph: graphOf(b)}
	}
	if len(b.Floors) == 0 || len(b.Floors) > maxDrawnFloors || min(b.Rows, b.Cols) == 0 || max(b.Rows, b.Cols) > maxDrawnSide {
		return d
	}
	if len(b.Floors) > 1 {
		return Drawing{Kind: b.Kind, Floors: markedFloors(b)}
	}
	d = Drawing{Kind: b.Kind, Board: s.Picture(b), Costs: b.Costs, Terrain: b.Terrain}
	for _, at := range b.Starts {
		d.Starts = append(d.Starts, [2]int(at[:2]))
	}
	for _, at := range b.Goals {
		d.Goals = append(d.Goals, [2]int(at[:2]))
	}
	return d
}

func markedFloors(b shape.Board) [][]string {
	put := func(places [][3]int, mark byte) {
		for _, at := range places {
			row := []byte(b.Floors[at[2]][at[0]])
			row[at[1]] = mark
			b.Floors[at[2]][at[0]] = string(row)
		}
	}
	put(b.Goals, exit)
	put(b.Starts, start)
	return b.Floors
}

func graphOf(b shape.Board) *Graph {
	if b.Graph.Nodes < 1 || b.Graph.Nodes > maxDrawnNodes || len(b.Graph.Edges) > maxDrawnEdges {
		return nil
	}
	g := &Graph{Edges: b.Graph.Edges, Directed: b.Graph.Directed, Weighted: b.Graph.Weighted}
	for i := range b.Graph.Nodes {
		g.Nodes = append(g.Nodes, strconv.Itoa(b.Graph.First+i))
	}
	for _, at := range b.Starts {
		g.Starts = append(g.Starts, at[1])
	}
	for _, at := range b.Goals {
		g.Goals = append(g.Goals, at[1])
	}
	return g
}
