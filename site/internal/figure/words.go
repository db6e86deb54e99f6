package figure

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// words gives a message of the page's language, with its holes filled from
// pairs of name and value.
type words func(key string, pairs ...any) string

func (w words) say(key string, pairs ...any) string { return w("figure."+key, pairs...) }

// maxListed is how many cells a description or a queue spells out.
const maxListed = 16

// maxRead is the size of the largest picture that is read out cell by cell.
const maxRead = 150

func (st *still) cellName(p place) string {
	if st.Kind == "line" {
		return strconv.Itoa(p[0]*st.Cols + p[1])
	}
	return fmt.Sprintf("(%d, %d)", p[0]+st.Offset, p[1]+st.Offset)
}

// entryName names a place with its layer, if there are layers.
func (st *still) entryName(p place) string {
	switch name := st.cellName(p); {
	case st.Keys > 0:
		return name + " " + keySet(p.layer())
	case len(st.Layers) > 1:
		return fmt.Sprintf("%s, %d)", strings.TrimSuffix(name, ")"), p.layer())
	default:
		return name
	}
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
	return w.say("layer", "layer", layer)
}

// describe says in sentences what a still shows.
func (w words) describe(st *still) string {
	var said []string
	add := func(key string, pairs ...any) { said = append(said, w.say("alt."+key, pairs...)) }
	list := func(key string, places []place, name func(place) string) {
		var names []string
		for _, p := range places[:min(len(places), maxListed)] {
			names = append(names, name(p))
		}
		if len(places) > maxListed {
			names = append(names, w.say("more", "count", len(places)-maxListed))
		}
		if names != nil {
			add(key, "cells", strings.Join(names, ", "))
		}
	}
	flat := func(cells [][2]int) (places []place) {
		for _, c := range cells {
			places = append(places, place{c[0], c[1]})
		}
		return places
	}

	add("board", "rows", st.Rows, "cols", st.Cols)
	list("start", flat(st.Starts), st.cellName)
	list("goal", flat(st.Goals), st.cellName)
	if st.current != nil {
		list("current", []place{*st.current}, st.entryName)
	}
	if st.Frontier != "none" {
		list(st.Frontier, st.frontier, st.entryName)
	}
	list("differs", slices.SortedFunc(maps.Keys(st.differs), func(a, b place) int { return slices.Compare(a[:], b[:]) }), st.entryName)
	if len(st.route) > 0 {
		add("route", "moves", len(st.route))
	}
	for _, h := range st.jumps {
		add("jump", "from", st.entryName(h.from), "to", st.entryName(h.to))
	}
	if st.Rows*st.Cols*len(st.layers) > maxRead {
		add("marked", "count", len(st.marks))
		return strings.Join(said, " ")
	}
	for _, layer := range st.layers {
		if len(st.layers) > 1 {
			said = append(said, w.layerName(st, layer)+".")
		}
		for r := range st.Rows {
			add("row", "row", r+st.Offset, "cells", w.readRow(st, r, layer))
		}
	}
	return strings.Join(said, " ")
}

func (w words) readRow(st *still, row, layer int) string {
	cells := make([]string, st.Cols)
	for c := range cells {
		var parts []string
		value, marked := st.marks[place{row, c, layer}]
		switch kind := st.Cells[row][c]; {
		case kind == '#' && st.Kind == "islands":
			parts = append(parts, w.say("water"))
		case kind == '#':
			parts = append(parts, w.say("wall"))
		case kind >= 'a':
			parts = append(parts, w.say("key")+" "+string(kind))
		case kind >= 'A':
			parts = append(parts, w.say("door")+" "+string(kind))
		case !marked:
			parts = append(parts, w.say("empty"))
		}
		if marked && st.hasNumbers() {
			parts = append(parts, strconv.Itoa(value))
		} else if marked {
			parts = append(parts, w.say("visited"))
		}
		cells[c] = strings.Join(parts, " ")
	}
	return strings.Join(cells, ", ")
}
