package pages

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/mazebook/mazebook/lessons"
)

func TestMapKeepsBoxesApartAndLinesGoingDown(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		var pages []*lessons.Page
		var entries []entry
		lines := 0
		for i := range 1 + rng.IntN(30) {
			page := &lessons.Page{Name: strconv.Itoa(i), Number: i}
			for _, earlier := range rng.Perm(i)[:min(i, rng.IntN(3))] {
				page.Needs, lines = append(page.Needs, strconv.Itoa(earlier)), lines+1
			}
			pages, entries = append(pages, page), append(entries, entry{Name: page.Name})
		}
		m := drawMap("en", pages, entries)
		if (m == nil) != (lines == 0) {
			t.Fatalf("with %d needs the map is %v", lines, m)
		} else if m == nil {
			continue
		}
		if len(m.Stops) != len(pages) || len(m.Lines) != lines {
			t.Fatalf("%d stops and %d lines, want %d and %d", len(m.Stops), len(m.Lines), len(pages), lines)
		}
		rows := map[string]int{}
		for i, a := range m.Stops {
			if rows[a.Name] = a.Row; a.Width < 15 || math.Abs(a.X-50)+a.Width/2 > 50.01 {
				t.Fatalf("a box at %.1f is %.1f wide", a.X, a.Width)
			}
			for _, b := range m.Stops[:i] {
				if a.Row == b.Row && math.Abs(a.X-b.X) < a.Width-0.01 {
					t.Fatalf("the boxes at %.1f and %.1f overlap", a.X, b.X)
				}
			}
		}
		for _, line := range m.Lines {
			if rows[line.From] >= rows[line.To] {
				t.Fatalf("a line leads from row %d to row %d", rows[line.From], rows[line.To])
			}
		}
	}
}
