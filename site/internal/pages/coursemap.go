package pages

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mazebook/mazebook/lessons"
)

// The measures of the "course-map" template. Across, they are in percent; down, in rows.
const (
	maxAbreast   = 5 // lessons in a row, which is what a phone holds
	maxStopWidth = 26.0
	laneWidth    = 3.0
	boxShare     = 0.54
)

// A courseMap shows each lesson below those that it needs, with a line from each.
type courseMap struct {
	language
	Rows  int
	Stops []*stop // in reading order
	Lines []mapLine
}

// A stop is a lesson's box or, with no entry, the lane in which a line passes a row.
type stop struct {
	*entry
	Row          int
	X, Width     float64 // X is the middle
	Needs        string  // the titles, for a screen reader
	above, below []*stop
}

type mapLine struct{ From, To, Path string }

// drawMap returns nil if no lesson needs another. The entries are those of the pages.
func drawMap(lang language, pages []*lessons.Page, entries []entry) *courseMap {
	needed := map[string]bool{}
	for _, page := range pages {
		for _, name := range page.Needs {
			needed[name] = true
		}
	}
	if len(needed) == 0 {
		return nil
	}
	m := &courseMap{language: lang}
	stops, abreast := map[string]*stop{}, map[int]int{}
	var rows [][]*stop
	put := func(s *stop) *stop {
		for len(rows) <= s.Row {
			rows = append(rows, nil)
		}
		rows[s.Row] = append(rows[s.Row], s)
		return s
	}
	var ways [][]*stop
	for i, page := range pages {
		if page.Number < 0 && len(page.Needs) == 0 && !needed[page.Name] {
			continue // such as a glossary
		}
		s := &stop{entry: &entries[i]}
		// The page of another language may need one that comes later in this.
		needs := slices.DeleteFunc(slices.Clone(page.Needs), func(name string) bool { return stops[name] == nil })
		var titles []string
		for _, name := range needs {
			s.Row, titles = max(s.Row, stops[name].Row+1), append(titles, stops[name].Title)
		}
		for abreast[s.Row] == maxAbreast {
			s.Row++
		}
		abreast[s.Row]++
		s.Needs, stops[page.Name], m.Stops = strings.Join(titles, "; "), put(s), append(m.Stops, s)
		for _, name := range needs {
			way := []*stop{stops[name]}
			for row := way[0].Row + 1; row < s.Row; row++ {
				way = append(way, put(&stop{Row: row}))
			}
			way = append(way, s)
			for i, to := range way[1:] {
				way[i].below, to.above = append(way[i].below, to), append(to.above, way[i])
			}
			ways = append(ways, way)
		}
	}
	untangle(rows)
	m.Rows = len(rows)
	for _, way := range ways {
		m.Lines = append(m.Lines, mapLine{way[0].Name, way[len(way)-1].Name, pathThrough(way)})
	}
	return m
}

// untangle sweeps down and up, ordering each row by the mean place of its
// neighbours in the row before, and keeps the order with the fewest crossings.
func untangle(rows [][]*stop) {
	for _, row := range rows {
		spread(row)
	}
	var best [][]*stop
	fewest := -1
	for sweep := range 12 {
		for i := range rows {
			row, neighbours := rows[i], func(s *stop) []*stop { return s.above }
			if sweep%2 == 1 {
				row, neighbours = rows[len(rows)-1-i], func(s *stop) []*stop { return s.below }
			}
			for _, s := range row {
				if others := neighbours(s); len(others) > 0 {
					s.X = 0
					for _, other := range others {
						s.X += other.X / float64(len(others))
					}
				}
			}
			slices.SortStableFunc(row, func(a, b *stop) int { return cmp.Compare(a.X, b.X) })
			spread(row)
		}
		if n := crossings(rows); fewest < 0 || n < fewest {
			fewest, best = n, nil
			for _, row := range rows {
				best = append(best, slices.Clone(row))
			}
		}
	}
	for _, row := range best {
		spread(row)
	}
}

// spread shares the width among a row's stops, in their order.
func spread(row []*stop) {
	lanes := 0.0
	for _, s := range row {
		if s.entry == nil {
			lanes++
		}
	}
	boxes, lane := float64(len(row))-lanes, min(laneWidth, 25/max(1, lanes))
	box := min(maxStopWidth, (100-lanes*lane)/max(1, boxes))
	gap := (100 - lanes*lane - boxes*box) / float64(len(row)+1)
	x := gap
	for _, s := range row {
		if s.Width = box; s.entry == nil {
			s.Width = lane
		}
		s.X = x + s.Width/2
		x += s.Width + gap
	}
}

func crossings(rows [][]*stop) (n int) {
	for _, row := range rows {
		for i, left := range row {
			for _, right := range row[i+1:] {
				for _, a := range left.below {
					for _, b := range right.below {
						if a.X > b.X {
							n++
						}
					}
				}
			}
		}
	}
	return n
}

// pathThrough bends only between rows, so that no line passes behind a box.
func pathThrough(way []*stop) string {
	var path strings.Builder
	fmt.Fprintf(&path, "M%.1f %d", way[0].X, way[0].Row)
	for i, to := range way[1:] {
		foot := float64(way[i].Row) + boxShare
		middle := (foot + float64(to.Row)) / 2
		fmt.Fprintf(&path, "V%.2fC%.1f %.2f %.1f %.2f %.1f %d", foot, way[i].X, middle, to.X, middle, to.X, to.Row)
	}
	return path.String()
}
