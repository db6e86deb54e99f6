package figure

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/mazebook/mazebook/lessons/run"
)

// words gives a message of the page's language, with its holes filled from
// pairs of name and value.
type words func(key string, pairs ...any) string

func (w words) say(key string, pairs ...any) string { return w("figure."+key, pairs...) }

// withWall puts a lesson's own word for a wall, if it has one, in the place of the usual one.
func withWall(w words, wall string) words {
	return func(key string, pairs ...any) string {
		if key == "figure.wall" && wall != "" {
			return wall
		}
		return w(key, pairs...)
	}
}

// maxListed is how many cells a description or a queue spells out.
const maxListed = 16

// maxRead is the size of the largest picture that is read out cell by cell.
const maxRead = 150

func (st *still) cellName(p place) string {
	if st.graph != nil {
		return st.graph.Nodes[p[1]]
	}
	if st.Kind == "line" {
		return strconv.Itoa(p[0]*st.Cols + p[1])
	}
	return fmt.Sprintf("(%d, %d)", p[0]+st.Offset, p[1]+st.Offset)
}

// placeName names a place with its layer, if there are layers.
func (st *still) placeName(p place) string {
	switch name := st.cellName(p); {
	case st.Keys > 0:
		return name + " " + keySet(p.layer())
	case len(st.Layers) > 1 && st.Floors == nil && st.Kind == "line":
		return fmt.Sprintf("(%s, %d)", name, p.layer())
	case len(st.Layers) > 1 || st.Floors != nil:
		return fmt.Sprintf("%s, %d)", strings.TrimSuffix(name, ")"), p.layer())
	default:
		return name
	}
}

// wordFor gives the key of a message that speaks of a cell on a board and of a node in a graph.
func (st *still) wordFor(key string) string {
	if st.graph != nil {
		return "node." + key
	}
	return key
}

func (st *still) frontierName() string {
	if st.Frontier == "heap" && st.HighestFirst {
		return "maxHeap"
	}
	return st.Frontier
}

// notesAt gives a cell's cost and its terrain, each empty if it has none.
func (st *still) notesAt(p place) (cost, terrain string) {
	if st.Costs != nil {
		cost = strconv.Itoa(st.Costs[p[0]][p[1]])
	}
	if st.Terrain != nil {
		terrain = st.Terrain[p[0]][p[1]]
	}
	return cost, terrain
}

func keySet(mask int) string {
	var keys []string
	for key := 'a'; mask > 0; key, mask = key+1, mask>>1 {
		if mask&1 != 0 {
			keys = append(keys, string(key))
		}
	}
	return "{" + strings.Join(keys, ",") + "}"
}

func (w words) layerName(st *still, layer int) string {
	if st.Keys > 0 {
		return keySet(layer)
	}
	if st.Floors != nil {
		return w.say("floor", "floor", layer)
	}
	return w.say("layer", "layer", layer)
}

// list joins the names of some items, and counts those that are too many to spell out.
func list[T any](w words, items []T, most int, name func(T) string) string {
	var names []string
	for _, item := range items[:min(len(items), most)] {
		names = append(names, name(item))
	}
	if len(items) > most {
		names = append(names, w.say("more", "count", len(items)-most))
	}
	return strings.Join(names, ", ")
}

// describe says in sentences what a still shows.
func (w words) describe(st *still) string {
	var said []string
	add := func(key string, pairs ...any) { said = append(said, w.say("alt."+key, pairs...)) }
	addList := func(key, cells string) {
		if cells != "" {
			add(key, "cells", cells)
		}
	}
	entryName := func(e entry) string {
		switch name := st.placeName(e.place); {
		case e.stale:
			return w.say("alt.stale", "name", name, "priority", e.priority)
		case st.Frontier == "heap":
			return w.say("alt.priority", "name", name, "priority", e.priority)
		default:
			return name
		}
	}
	endName := st.cellName
	switch g := st.graph; {
	case g != nil && g.Directed:
		add("directed", "nodes", len(g.Nodes), "edges", len(g.Edges))
	case g != nil:
		add("graph", "nodes", len(g.Nodes), "edges", len(g.Edges))
	case st.Floors != nil:
		add("floors", "floors", len(st.Floors), "rows", st.Rows, "cols", st.Cols)
		endName = st.placeName
	default:
		add("board", "rows", st.Rows, "cols", st.Cols)
	}
	addList("start", list(w, onFloors(st.Starts, st.StartFloors), maxListed, endName))
	addList("goal", list(w, onFloors(st.Goals, st.GoalFloors), maxListed, endName))
	if st.current != nil {
		addList(st.wordFor("current"), entryName(*st.current))
	}
	if st.Frontier != "none" {
		addList(st.frontierName(), list(w, st.frontier, maxListed, entryName))
	}
	differing := slices.SortedFunc(maps.Keys(st.differs), func(a, b place) int { return slices.Compare(a[:], b[:]) })
	addList(st.wordFor("differs"), list(w, differing, maxListed, st.placeName))
	if len(st.route) > 0 {
		add("route", "moves", len(st.route))
	}
	for _, h := range st.jumps {
		add("jump", "from", st.placeName(h.from), "to", st.placeName(h.to))
	}
	switch {
	case st.graph != nil:
		way := slices.Clone(st.route)
		slices.Reverse(way)
		addList("way", list(w, way, maxRead, func(h hop) string { return st.cellName(h.to) }))
		addList("edges", list(w, st.graph.Edges, maxRead, func(e [3]int) string { return w.readEdge(st.graph, e) }))
		addList("nodes", w.readNodes(st))
	case st.Rows*st.Cols*len(st.layers) > maxRead:
		add("marked", "count", len(st.marks))
	default:
		for _, layer := range st.layers {
			if len(st.layers) > 1 {
				said = append(said, w.layerName(st, layer)+".")
			}
			for r := range st.Rows {
				add("row", "row", r+st.Offset, "cells", w.readRow(st, r, layer))
			}
		}
	}
	return strings.Join(said, " ")
}

func (w words) readEdge(g *run.Graph, edge [3]int) string {
	key := "alt.edge"
	if g.Directed {
		key = "alt.arc"
	}
	text := w.say(key, "from", g.Nodes[edge[0]], "to", g.Nodes[edge[1]])
	if g.Weighted {
		return w.say("alt.weight", "edge", text, "weight", edge[2])
	}
	return text
}

// readNodes lists those that are marked.
func (w words) readNodes(st *still) string {
	var nodes []string
	for i, name := range st.graph.Nodes {
		if value, marked := st.marks[place{0, i}]; marked && st.hasNumbers() {
			nodes = append(nodes, w.say("alt."+st.Marks, "name", name, "value", value))
		} else if marked {
			nodes = append(nodes, name)
		}
	}
	return strings.Join(nodes, ", ")
}

func (w words) readRow(st *still, row, layer int) string {
	cells := make([]string, st.Cols)
	for c := range cells {
		var parts []string
		p := place{row, c, layer}
		value, marked := st.marks[p]
		kind := st.tileAt(p)
		cost, terrain := st.notesAt(p)
		switch {
		case kind == '#':
			parts = append(parts, w.say("wall"))
		case kind >= 'a':
			parts = append(parts, w.say("key")+" "+string(kind))
		case kind >= 'A':
			parts = append(parts, w.say("door")+" "+string(kind))
		case !marked && cost == "" && terrain == "":
			parts = append(parts, w.say("empty"))
		}
		if marked && st.hasNumbers() {
			parts = append(parts, strconv.Itoa(value))
		} else if marked {
			parts = append(parts, w.say("visited"))
		}
		if cost != "" && (kind != '#' || marked) {
			parts = append(parts, w.say("alt.cost", "cost", cost))
		}
		if terrain != "" && (kind != '#' || marked) {
			parts = append(parts, w.say("alt.terrain", "terrain", terrain))
		}
		cells[c] = strings.Join(parts, " ")
	}
	return strings.Join(cells, ", ")
}
