// Package figure draws a lesson's still figures, as inline SVG, from the scenes
// of real runs.
//
// A search is replayed to the step asked for (still.go), drawn as a board
// (svg.go) or a graph (graph.go), and described (words.go). The markup names no
// colour: those are in the style sheet, so one drawing serves both themes and print.
package figure

import (
	"encoding/json"
	"fmt"
	"html"
	"html/template"
	"strings"

	"github.com/mazebook/mazebook/lessons"
)

// Draw returns the figure element, or nothing if the results lack its runs.
// The function t gives a message of the page's language.
func Draw(f *lessons.Figure, results lessons.Results, t func(key string, pairs ...any) string) template.HTML {
	t = withWall(t, f.Wall)
	var stills []*still
	for _, panel := range f.Panels {
		search, graph := panel.Search(results), panel.Graph(results)
		if search == nil && graph == nil {
			return ""
		}
		stills = append(stills, stillOf(search, graph, f))
	}
	if len(stills) == 0 {
		return ""
	}
	if len(stills) == 2 {
		compare(stills[0], stills[1])
	}

	var out strings.Builder
	fmt.Fprintf(&out, `<figure class="figure"%s><div class="figure-body" data-role="still"><div class="figure-panels">`, raceAttributes(f))
	used := map[string]bool{}
	for i, st := range stills {
		d := drawing{still: st, words: t, used: used}
		draw := d.drawBoard
		if st.graph != nil {
			draw = d.drawGraph
		}
		width := draw()
		fmt.Fprintf(&out, `<div class="figure-panel" style="--width:%d">`, width)
		if label := f.Panels[i].Label; label != "" {
			fmt.Fprintf(&out, `<p class="figure-label">%s</p>`, html.EscapeString(label))
		}
		out.WriteString(d.String())
		if st.stopped && st.Frontier != "none" {
			writeFrontier(&out, st, t)
		}
		out.WriteString("</div>")
	}
	out.WriteString("</div>")
	writeLegend(&out, used, t)
	out.WriteString("</div>")
	if f.Caption != "" {
		fmt.Fprintf(&out, "<figcaption>%s</figcaption>", f.Caption)
	}
	out.WriteString("</figure>")
	return template.HTML(out.String())
}

// raceAttributes tells the step view what to run in place of the still.
func raceAttributes(f *lessons.Figure) string {
	if !f.Race {
		return ""
	}
	a, b := f.Panels[0], f.Panels[1]
	labels, _ := json.Marshal([]string{a.Label, b.Label}) // strings always encode
	return fmt.Sprintf(` data-race="%s" data-stdin="%s" data-labels="%s" data-shape="%s"`,
		html.EscapeString(a.Cell.ID+" "+b.Cell.ID), html.EscapeString(a.Cell.Inputs[0].Text), html.EscapeString(string(labels)),
		html.EscapeString(a.Cell.Inputs[0].Shape))
}

// writeFrontier lists the entry just taken and those that wait. It is HTML so
// that it can wrap, and hidden from screen readers, to whom the board says it.
func writeFrontier(out *strings.Builder, st *still, w words) {
	write := func(e entry, class string) {
		style, text := "", html.EscapeString(st.placeName(e.place))
		if st.Frontier == "heap" {
			text = fmt.Sprintf(`%s<b>%d</b>`, text, e.priority)
		}
		if e.stale {
			class, text = class+" figure-stale", "<s>"+text+"</s> "+html.EscapeString(w.say("stale"))
		} else if value, marked := st.marks[e.place]; marked {
			class, style = class+" pic-heat", fmt.Sprintf(` style="--t:%.2f"`, st.heat(value))
		}
		fmt.Fprintf(out, `<span class="figure-entry%s"%s>%s</span>`, class, style, text)
	}
	group := func(title string) {
		fmt.Fprintf(out, `<div><small>%s</small><div>`, html.EscapeString(title))
	}
	out.WriteString(`<div class="figure-frontier" aria-hidden="true">`)
	if st.current != nil {
		group(w.say(st.wordFor("taken")))
		write(*st.current, " figure-taken")
		out.WriteString("</div></div>")
	}
	group(w.say(st.frontierName()))
	// Of a long one, the end that is taken from is shown.
	hidden := max(0, len(st.frontier)-maxListed)
	shown, more := st.frontier[:len(st.frontier)-hidden], ""
	if hidden > 0 {
		more = "<span>" + html.EscapeString(w.say("more", "count", hidden)) + "</span>"
	} else if len(shown) == 0 {
		more = "<span>" + html.EscapeString(w.say("empty")) + "</span>"
	}
	if st.Frontier == "stack" {
		out.WriteString(more)
		shown, more = st.frontier[hidden:], ""
	}
	for _, e := range shown {
		write(e, "")
	}
	out.WriteString(more + "</div></div></div>")
}

func writeLegend(out *strings.Builder, used map[string]bool, w words) {
	if len(used) == 0 {
		return
	}
	out.WriteString(`<div class="figure-legend" aria-hidden="true">`)
	for _, item := range legend {
		if used[item.name] {
			fmt.Fprintf(out, `<span><svg viewBox="0 0 %d %d">%s</svg>%s</span>`, side, side, item.sample, html.EscapeString(w.say(item.name)))
		}
	}
	out.WriteString("</div>")
}
