package figure

import (
	"fmt"
	"html"
)

const (
	square    = `x="1" y="1" width="38" height="38" rx="5"`
	outline   = `x="2" y="2" width="36" height="36" rx="4"`
	disc      = `cx="20" cy="20" r="18"`
	floorDisc = `<circle class="pic-node" ` + disc + `/>`
	floorTile = `<rect class="pic-floor" ` + square + `/>`
)

// symbols holds what may be drawn on a cell. Each has a shape of its own, so
// that none is told by colour alone.
var symbols = map[string]string{
	"wall":     `<rect class="pic-wall" ` + square + `/>`,
	"broken":   `<path class="pic-wall" d="M1 14V6q0-5 5-5h8zM39 26v8q0 5-5 5h-8z"/>`,
	"start":    `<circle class="pic-start" cx="20" cy="20" r="13.5"/>`,
	"goal":     `<g class="pic-goal"><circle cx="20" cy="20" r="12.5"/><circle cx="20" cy="20" r="15"/><path d="M32.5 11V2.5l5.5 2.5-5.5 2.5"/></g>`,
	"visited":  `<circle class="pic-visited" cx="20" cy="20" r="4"/>`,
	"frontier": `<rect class="pic-frontier" ` + outline + `/>`,
	"current":  `<rect class="pic-current" ` + outline + `/>`,
	"differs":  `<g class="pic-differs"><rect ` + outline + `/><path d="M2 26v8q0 4 4 4h8z"/></g>`,

	"node.start":    `<circle class="pic-start" cx="20" cy="20" r="14.5"/>`,
	"node.goal":     `<g class="pic-goal"><circle cx="20" cy="20" r="13"/><circle cx="20" cy="20" r="15.5"/></g>`,
	"node.frontier": `<circle class="pic-frontier" pathLength="120" ` + disc + `/>`,
	"node.current":  `<circle class="pic-current" ` + disc + `/>`,
	"node.differs":  `<g class="pic-differs"><circle ` + disc + `/><path d="M1 28v11h11z"/></g>`,
}

// legend lists what a legend may explain, in its order, with a sample of each.
var legend = []struct{ name, sample string }{
	{"wall", symbols["wall"]},
	{"broken", floorTile + symbols["broken"]},
	{"start", floorTile + symbols["start"]},
	{"goal", floorTile + symbols["goal"]},
	{"key", floorTile + bigLetter("key", 'a')},
	{"door", floorTile + bigLetter("door", 'A')},
	{"cost", costTile(0.6) + tag("3", "")},
	{"terrain", floorTile + tag("", "3")},
	{"visited", heatTile(0.5) + symbols["visited"]},
	{"current", floorTile + symbols["current"]},
	{"frontier", floorTile + symbols["frontier"]},
	{"differs", floorTile + symbols["differs"]},
	{"node.start", floorDisc + symbols["node.start"]},
	{"node.goal", floorDisc + symbols["node.goal"]},
	{"node.visited", largeBadge("✓")},
	{"node.distance", largeBadge("3")},
	{"node.label", largeBadge("3")},
	{"node.number", largeBadge("3")},
	{"node.current", floorDisc + symbols["node.current"]},
	{"node.frontier", floorDisc + symbols["node.frontier"]},
	{"node.differs", floorDisc + symbols["node.differs"]},
	{"node.route", `<g class="pic-edge pic-taken"><path class="pic-shaft" d="M2 20h24"/><path d="M38 20l-14-8v16z"/></g>`},
	{"route", `<g class="pic-arrow"><path d="M32 20l-22-14v28z"/></g>`},
	{"jump", `<g class="pic-jump"><path class="pic-shaft" d="M20 2v22"/><path d="M20 38l-9-17h18z"/></g>`},
}

func heatTile(heat float64) string {
	return fmt.Sprintf(`<rect class="pic-heat" style="--t:%.2f" %s/>`, heat, square)
}

func heatDisc(heat float64) string {
	return fmt.Sprintf(`<circle class="pic-node pic-heat" style="--t:%.2f" %s/>`, heat, disc)
}

// badge draws a node's mark, which cannot take the middle as the name is there.
func badge(text string, x, y int) string {
	width := 9 + 7*len([]rune(text))
	return fmt.Sprintf(`<g class="pic-badge"><rect x="%d" y="%d" width="%d" height="16" rx="8"/><text x="%d" y="%d">%s</text></g>`,
		x-width/2, y-8, width, x, y, text)
}

func largeBadge(text string) string { return `<g transform="scale(2)">` + badge(text, 10, 10) + `</g>` }

// costTile is a floor that is tinted by its cost, from 0 to 1.
func costTile(share float64) string {
	return fmt.Sprintf(`<rect class="pic-floor pic-dear" style="--t:%.2f" %s/>`, max(0, share), square)
}

// tag draws a cell's cost and terrain on a tab in its corner, so that neither is taken for a distance.
func tag(cost, terrain string) string {
	if cost != "" && terrain != "" {
		cost += " "
	}
	letters := len([]rune(cost + terrain))
	size := min(11, 54/float64(letters))
	return fmt.Sprintf(`<g class="pic-tag"><rect x="1" y="1" width="%.0f" height="12" rx="3"/><text x="3.5" y="7" font-size="%.1f">%s<tspan>%s</tspan></text></g>`,
		5+0.6*size*float64(letters), size, cost, html.EscapeString(terrain))
}

func longClass(text string) string {
	if len(text) > 2 {
		return " pic-long"
	}
	return ""
}

func number(text string) string {
	return fmt.Sprintf(`<text class="pic-number%s" x="20" y="20">%s</text>`, longClass(text), html.EscapeString(text))
}

// letter draws a key or a door, in the corner if a mark takes the middle.
func letter(c byte, inCorner bool) (name, drawn string) {
	name = "key"
	if c < 'a' {
		name = "door"
	}
	if !inCorner {
		return name, bigLetter(name, c)
	}
	frame := ""
	if name == "door" {
		frame = `<rect x="3" y="3" width="12" height="13" rx="1.5"/>`
	}
	return name, fmt.Sprintf(`<g class="pic-%s pic-small">%s<text x="9" y="9.5">%c</text></g>`, name, frame, c)
}

func bigLetter(name string, c byte) string {
	frame := ""
	if name == "door" {
		frame = `<path d="M9 33V17a11 11 0 0 1 22 0v16z"/>`
	}
	return fmt.Sprintf(`<g class="pic-%s">%s<text x="20" y="20.5">%c</text></g>`, name, frame, c)
}

func fitsNode(name string) bool { return len([]rune(name)) <= 4 && len(name) <= 6 }

// nodeName draws a name in its node, or else under it.
func nodeName(name string) string {
	if fitsNode(name) {
		return number(name)
	}
	return fmt.Sprintf(`<text class="pic-weight" x="20" y="%d">%s</text>`, side/2+nameDrop, html.EscapeString(name))
}
