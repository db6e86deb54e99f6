package figure

import (
	"math"
	"slices"
)

// arrow joins two places of one layer, clear of their numbers. Between
// neighbours there is room only for its head.
func (d *drawing) arrow(h hop) {
	const clearance = 13
	x0, y0 := d.corner(h.from)
	x1, y1 := d.corner(h.to)
	dx, dy := float64(x1-x0), float64(y1-y0)
	length := math.Hypot(dx, dy)
	d.printf(`<g class="pic-arrow" transform="translate(%d %d) rotate(%.1f)">`, x0+side/2, y0+side/2, math.Atan2(dy, dx)*180/math.Pi)
	if length > side*1.5 && dy == 0 { // it bows, to pass the numbers between
		d.printf(`<path class="pic-shaft" d="M10 -12Q14 -19 26 -19H%.0fq8 0 12 4"/><path d="M%.0f -9l-9.5 -3 6.5 -6.5z"/>`, length-26, length-8)
	} else if length > side*1.5 {
		d.printf(`<path class="pic-shaft" d="M%d 0H%.0f"/><path d="M%.0f 0l-9 -4.5v9z"/>`, clearance+4, length-clearance-7, length-clearance+2)
	} else {
		d.printf(`<path d="M%.0f 0l-9 -6v12z"/>`, length/2+5)
	}
	d.WriteString("</g>")
}

// jumpsAreShort reports whether every jump can be drawn from cell to cell
// without crossing another.
func (d *drawing) jumpsAreShort() bool {
	return !slices.ContainsFunc(d.jumps, func(h hop) bool {
		return d.Rows > 1 || slices.Index(d.layers, h.to.layer()) != slices.Index(d.layers, h.from.layer())+1
	})
}

// jumpArrow draws the nth jump between layers, straight or round the right side.
func (d *drawing) jumpArrow(h hop, n int) {
	d.used["jump"] = true
	x0, y0 := d.corner(h.from)
	x1, y1 := d.corner(h.to)
	d.printf(`<g class="pic-jump"><rect x="%d" y="%d" width="36" height="36" rx="4"/>`, x1+2, y1+2)
	if d.jumpsAreShort() {
		x0, y0, x1 = x0+side/2, y0+side-4, x1+side/2
		d.printf(`<path class="pic-shaft" d="M%d %dC%d %d %d %d %d %d"/><path d="M%d %dl-4.5 -9h9z"/></g>`,
			x0, y0, x0, y0+20, x1, y0+4, x1, y1-7, x1, y1+1)
		return
	}
	edge := d.left + d.Cols*side + 2
	lane := edge + (n+1)*laneWidth + 4
	y0, y1 = y0+side/2+6, y1+side/2-6
	turn := 8
	if y1 < y0 {
		turn = -8
	}
	d.printf(`<path class="pic-shaft" d="M%d %dH%dq8 0 8 %dV%dq0 %d -8 %dH%d"/><path d="M%d %dl9 -4.5v9z"/>`,
		edge, y0, lane-8, turn, y1-turn, turn, turn, edge+7, edge, y1)
	if key := d.tileAt(h.to); d.Keys > 0 && key != '.' {
		y := y1 - 3*turn
		d.printf(`<circle cx="%d" cy="%d" r="9"/><text x="%d" y="%d">%c</text>`, lane, y, lane, y-1, key)
	}
	d.WriteString("</g>")
}
