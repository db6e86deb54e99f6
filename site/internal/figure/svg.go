package figure

import (
	"fmt"
	"html"
	"slices"
	"strconv"
	"strings"
)

// Lengths in a drawing's own units.
const (
	side        = 40 // of a cell
	margin      = 3
	axisRoom    = 18
	titleRoom   = 24 // for a layer's name
	layerGap    = 14
	laneWidth   = 20 // for each jump that goes round the side
	badgeRoom   = 14
	letterWidth = 7  // in a layer's name
	maxLabeled  = 32 // the widest board whose numbers can be read
)

// A drawing is the SVG of one still. A board has its layers one below the other.
type drawing struct {
	*still
	words
	strings.Builder
	left, top, pitch int // where the first layer starts, and how far below the next does
	dearest          int // the greatest cost, or 1
	// used collects the symbols that the legend has to explain.
	used map[string]bool
}

func (d *drawing) printf(format string, args ...any) { fmt.Fprintf(d, format, args...) }

func (d *drawing) layered() bool {
	return d.Floors != nil || !d.bare && (d.Keys > 0 || len(d.Layers) > 1)
}

// hasAxes is true where the text beside the figure will name cells.
func (d *drawing) hasAxes() bool {
	return (d.stopped || d.bare || d.Kind == "line") && d.Cols <= maxLabeled
}

// corner returns the top left of a place.
func (d *drawing) corner(p place) (x, y int) {
	return d.left + p[1]*side, d.top + slices.Index(d.layers, p.layer())*d.pitch + p[0]*side
}

func (d *drawing) open(width, height int) {
	d.printf(`<svg viewBox="0 0 %d %d" role="img" aria-label="%s">`, width, height, html.EscapeString(d.describe(d.still)))
}

// drawBoard writes the SVG and returns its width.
func (d *drawing) drawBoard() (width int) {
	d.left, d.top, d.pitch = margin, margin, d.Rows*side
	if d.hasAxes() {
		d.left, d.top = d.left+axisRoom, d.top+axisRoom
	}
	d.dearest = slices.Max(append(slices.Concat(d.Costs...), 1))
	names := 0 // the width of the longest, or of the bits
	for _, layer := range d.layers {
		names = max(names, (max(len(d.layerName(d.still, layer)), d.Keys)+2)*letterWidth)
	}
	if d.layered() {
		d.pitch += titleRoom + layerGap
		if d.Rows == 1 { // names stand at the left, out of the way of the jumps
			d.left += names
		} else {
			d.top += titleRoom
		}
	}
	width = d.left + d.Cols*side + margin
	if d.layered() && d.Rows > 1 {
		width = max(width, d.left+names+d.Keys*letterWidth+margin)
	}
	if !d.jumpsAreShort() {
		width += len(d.jumps)*laneWidth + badgeRoom
	}
	height := d.top + (len(d.layers)-1)*d.pitch + d.Rows*side + margin
	d.open(width, height)
	if d.hasAxes() {
		d.axes()
	}
	for _, layer := range d.layers {
		d.layer(layer)
	}
	for _, h := range d.arrows {
		if h.from.layer() == h.to.layer() {
			d.arrow(h)
		}
	}
	for _, h := range d.route {
		if h.from.layer() == h.to.layer() {
			d.used["route"] = true
			d.arrow(h)
		}
	}
	for i, h := range d.jumps {
		d.jumpArrow(h, i)
	}
	d.WriteString("</svg>")
	return width
}

func (d *drawing) axes() {
	d.WriteString(`<g class="pic-axis">`)
	for c := range d.Cols {
		d.printf(`<text x="%d" y="%d">%d</text>`, d.left+c*side+side/2, margin+axisRoom/2-1, c+d.Offset)
	}
	for _, layer := range d.layers {
		for r := range d.Rows {
			label := r + d.Offset
			if d.Kind == "line" {
				label = r * d.Cols
			}
			_, y := d.corner(place{r, 0, layer})
			d.printf(`<text x="%d" y="%d">%d</text>`, d.left-axisRoom/2-2, y+side/2, label)
		}
	}
	d.WriteString(`</g>`)
}

func (d *drawing) layer(layer int) {
	if d.layered() {
		d.title(layer)
	}
	for r := range d.Rows {
		for c := range d.Cols {
			p := place{r, c, layer}
			x, y := d.corner(p)
			d.printf(`<g transform="translate(%d %d)">%s</g>`, x, y, d.tile(p))
		}
	}
}

// title names a layer, with its bits if it is a key set.
func (d *drawing) title(layer int) {
	x, y := d.corner(place{0, 0, layer})
	x, y, bitsAt := x+2, y-titleRoom/2, `dx="10"`
	if d.Rows == 1 {
		x, y, bitsAt = margin, y+titleRoom, fmt.Sprintf(`x="%d" dy="16"`, margin)
	}
	d.printf(`<text class="pic-title" x="%d" y="%d">%s`, x, y, html.EscapeString(d.layerName(d.still, layer)))
	if d.Keys > 0 {
		d.printf(`<tspan class="pic-bits" %s>%0*b</tspan>`, bitsAt, d.Keys, layer)
	}
	d.WriteString("</text>")
}

// tile draws one place, with its top left at the origin.
func (d *drawing) tile(p place) string {
	var b strings.Builder
	add := func(name string, when bool) {
		if when {
			d.used[name] = true
			b.WriteString(symbols[name])
		}
	}
	kind := d.tileAt(p)
	value, marked := d.marks[p]
	chequer := d.Kind == "knight" && (p[0]+p[1])%2 == 1
	switch {
	case marked:
		b.WriteString(heatTile(d.heat(value)))
		if chequer {
			b.WriteString(`<rect class="pic-shade" ` + square + `/>`)
		}
		if kind == '#' { // a wall that was broken, or walked through
			b.WriteString(symbols["broken"])
			d.used["broken"] = true
		}
	case kind == '#':
		add("wall", true)
	case chequer:
		b.WriteString(`<rect class="pic-floor-alt" ` + square + `/>`)
	case d.Costs != nil:
		b.WriteString(costTile(float64(d.Costs[p[0]][p[1]]) / float64(d.dearest)))
	default:
		b.WriteString(floorTile)
	}
	add("start", d.isStart(p))
	add("goal", d.isGoal(p))
	if kind != '.' && kind != '#' {
		name, drawn := letter(kind, marked)
		d.used[name] = true
		b.WriteString(drawn)
	}
	switch {
	case !marked || d.Cols > maxLabeled:
	case d.hasNumbers():
		b.WriteString(number(strconv.Itoa(value)))
	default:
		add("visited", true)
	}
	add("differs", d.differs[p])
	add("frontier", d.isWaiting(p))
	add("current", d.isCurrent(p))
	if cost, terrain := d.notesAt(p); cost+terrain != "" && (kind != '#' || marked) && d.Cols <= maxLabeled {
		add("cost", cost != "")
		add("terrain", terrain != "")
		b.WriteString(tag(cost, terrain))
	}
	return b.String()
}
