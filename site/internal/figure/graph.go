package figure

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"
	"strconv"
)

// Lengths in a drawing's own units.
const (
	nodeRadius = 18
	edgeLength = 84 // of one unit of a layout
	weightRoom = 28 // more, for an edge with a weight
	bowStep    = 16 // between the middles of two edges that join the same nodes
	loopReach  = 44 // from a node's centre to the far end of an edge to itself
	headLength = 10
	nameDrop   = 28 // from a node's centre to a name that does not fit in it
	// badgeAt is where a node has its mark, from its centre.
	badgeAt = 16 - 18i
)

// A curve is a quadratic Bézier curve between the centres of two nodes.
type curve struct{ from, via, to point }

func (c curve) at(t float64) point {
	return scale(c.from, (1-t)*(1-t)) + scale(c.via, 2*t*(1-t)) + scale(c.to, t*t)
}

// clearance is how near the curve comes to p.
func (c curve) clearance(p point) float64 {
	least := math.Inf(1)
	for i := range 33 {
		least = min(least, cmplx.Abs(c.at(float64(i)/32)-p))
	}
	return least
}

// An edge is one of a graph's, as it is drawn.
type edge struct {
	curve
	label point // where its weight stands
	taken bool
}

// drawGraph writes the SVG and returns its width.
func (d *drawing) drawGraph() (width int) {
	centres := layOut(len(d.graph.Nodes), d.graph.Edges)
	length := edgeLength
	if d.graph.Weighted {
		length += weightRoom
	}
	for i := range centres {
		centres[i] = scale(centres[i], float64(length))
	}
	edges := d.bendEdges(centres)

	low, high := complex(math.Inf(1), math.Inf(1)), complex(math.Inf(-1), math.Inf(-1))
	include := func(p, room point) {
		low = complex(min(real(low), real(p-room)), min(imag(low), imag(p-room)))
		high = complex(max(real(high), real(p+room)), max(imag(high), imag(p+room)))
	}
	for i, centre := range centres {
		include(centre, complex(max(nodeRadius+18, float64(letterWidth*len(d.graph.Nodes[i]))), nodeRadius+10))
		if !fitsNode(d.graph.Nodes[i]) {
			include(centre+nameDrop*1i, 10i)
		}
	}
	for _, e := range edges {
		include(e.at(0.5), 4+4i)
		include(e.label, 16+10i)
	}
	width = int(real(high-low)) + 1
	d.open(width, int(imag(high-low))+1)
	d.printf(`<g transform="translate(%.1f %.1f)">`, -real(low), -imag(low))
	for _, e := range edges {
		d.edge(e)
	}
	for i, e := range edges {
		if d.graph.Weighted {
			d.printf(`<text class="pic-weight" x="%.1f" y="%.1f">%d</text>`, real(e.label), imag(e.label), d.graph.Edges[i][2])
		}
	}
	for i, centre := range centres {
		d.printf(`<g transform="translate(%.1f %.1f)">`, real(centre)-side/2, imag(centre)-side/2)
		d.node(place{0, i})
		d.WriteString("</g>")
	}
	d.WriteString("</g></svg>")
	return width
}

// bendEdges keeps an edge straight unless it would hide another or seem to end
// at a node that it only passes, and finds each weight a spot of its own.
func (d *drawing) bendEdges(centres []point) []edge {
	edges := make([]edge, len(d.graph.Edges))
	for i, ends := range d.graph.Edges {
		from, to := centres[ends[0]], centres[ends[1]]
		if from == to {
			edges[i].curve = curve{from, from, to}
			loops := len(slices.DeleteFunc(slices.Clone(edges[:i]), func(e edge) bool { return e.curve != edges[i].curve }))
			edges[i].label = from - complex(float64(loops*2*bowStep), loopReach+8)
			continue
		}
		best := math.Inf(-1)
		for _, bow := range []float64{0, 1, -1, 2, -2, 3, -3, 4, -4} {
			c := curve{from, (from+to)/2 + scale(unit(to-from)*1i, 2*bow*bowStep), to}
			room := float64(nodeRadius + 6) // more is no better
			for _, centre := range centres {
				if centre != from && centre != to {
					room = min(room, c.clearance(centre))
				}
			}
			if slices.ContainsFunc(edges[:i], func(e edge) bool { return cmplx.Abs(e.via-c.via) < 1 && (e.from == from || e.from == to) }) {
				room = -1
			}
			if room > best {
				best, edges[i].curve = room, c
			}
		}
	}
	for i := range edges {
		if edges[i].from != edges[i].to {
			edges[i].label = clearestSpot(edges, i, centres)
		}
	}
	for _, h := range slices.Concat(d.arrows, d.route) {
		if i := d.edgeOf(h); i >= 0 {
			edges[i].taken = true
			d.used["node.route"] = len(d.route) > 0 || d.used["node.route"]
			if edges[i].from != centres[h.from[1]] { // an undirected edge points the way it was followed
				edges[i].from, edges[i].to = edges[i].to, edges[i].from
			}
		}
	}
	return edges
}

// clearestSpot returns a point of an edge that is near its middle and clear of all else.
func clearestSpot(edges []edge, i int, centres []point) (spot point) {
	best := math.Inf(-1)
	for _, t := range []float64{0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74} {
		p, room := edges[i].at(t), 12.0
		for j, other := range edges {
			if j != i {
				room = min(room, other.clearance(p))
			}
			if j < i {
				room = min(room, cmplx.Abs(other.label-p)-8)
			}
		}
		for _, centre := range centres {
			room = min(room, cmplx.Abs(centre-p)-nodeRadius-headLength, cmplx.Abs(centre+badgeAt-p)-10)
		}
		if room > best {
			best, spot = room, p
		}
	}
	return spot
}

// edgeOf returns the index of the edge that a hop followed, or -1. Of several it is the
// one whose weight is nearest to the difference in distance.
func (d *drawing) edgeOf(h hop) int {
	a, b := h.from[1], h.to[1]
	var joining []int
	for i, e := range d.graph.Edges {
		if e[0] == a && e[1] == b || !d.graph.Directed && e[0] == b && e[1] == a {
			joining = append(joining, i)
		}
	}
	if joining == nil {
		return -1
	}
	miss := func(i int) float64 { return math.Abs(float64(d.marks[h.to] - d.marks[h.from] - d.graph.Edges[i][2])) }
	return slices.MinFunc(joining, func(i, j int) int { return cmp.Compare(miss(i), miss(j)) })
}

func (d *drawing) edge(e edge) {
	class, pointed := "pic-edge", d.graph.Directed || e.taken
	if e.taken {
		class += " pic-taken"
	}
	leave, arrive := e.via, e.via // what the two ends point at
	if e.from == e.to {
		leave, arrive = e.label-24-6i, e.label+24-6i
	}
	start, back := e.from+unit(leave-e.from)*nodeRadius, unit(arrive-e.to)
	tip := e.to + back*(nodeRadius+1)
	end := tip
	if pointed {
		end += back * (headLength - 1)
	}
	d.printf(`<g class="%s"><path class="pic-shaft" d="M%s`, class, pair(start))
	if e.from == e.to {
		d.printf(`C%s %s %s"/>`, pair(leave), pair(arrive), pair(end))
	} else {
		d.printf(`Q%s %s"/>`, pair(e.via), pair(end))
	}
	if pointed {
		d.printf(`<path d="M%sL%s %sz"/>`, pair(tip), pair(tip+back*(headLength+4.5i)), pair(tip+back*(headLength-4.5i)))
	}
	d.WriteString("</g>")
}

func pair(p point) string {
	return strconv.FormatFloat(real(p), 'f', 1, 64) + " " + strconv.FormatFloat(imag(p), 'f', 1, 64)
}

// node draws one, in a square whose top left is at the origin.
func (d *drawing) node(p place) {
	add := func(name string, when bool) {
		if when {
			d.used["node."+name] = true
			d.WriteString(symbols["node."+name])
		}
	}
	value, marked := d.marks[p]
	if marked {
		d.WriteString(heatDisc(d.heat(value)))
	} else {
		d.WriteString(floorDisc)
	}
	add("start", d.isStart(p))
	add("goal", d.isGoal(p))
	add("differs", d.differs[p])
	add("frontier", d.isWaiting(p))
	add("current", d.isCurrent(p))
	d.WriteString(nodeName(d.cellName(p)))
	if marked {
		text := "✓"
		if d.hasNumbers() {
			text = strconv.Itoa(value)
		}
		d.used["node."+d.Marks] = true
		d.WriteString(badge(text, side/2+real(badgeAt), side/2+imag(badgeAt)))
	}
}
