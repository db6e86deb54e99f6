package lessons

import (
	"context"
	"testing"

	"github.com/mazebook/mazebook/lessons/run"
)

const twoCells = "\n# Code\n\n'''go id=a input=maze/smallest-2x2\nprintln(1)\n'''\n\n'''go id=b\nprintln(2)\n'''\n"

func withFigure(options string) files {
	return files{"en/01-x.md": "Text.\n\n'''figure " + options + "\n'''\n" + twoCells}
}

func TestAFigureNamesCellsFurtherDown(t *testing.T) {
	page := files{"en/01-x.md": "'''figure cell=a,b labels=\"A <1>, B\" race\nSee 'q<i>'\n& 'more.\n'''\n\n" +
		"'''figure cell=b search=1,2 step=3\n'''\n\n'''input\nown\n'''\n" + twoCells}.loadClean(t).Lessons["en"][0]
	race, steps := page.Blocks[0].Figure, page.Blocks[1].Figure
	checkEqual(t, race.Caption, "See <code>q&lt;i&gt;</code> &amp; `more.")
	checkEqual(t, []any{race.Race, race.Step, race.Panels[0].Label, race.Panels[1].Label}, []any{true, AtEnd, "A <1>", "B"})
	checkEqual(t, race.Panels[1].Cell.Inputs, page.Cells[0].Inputs)
	checkEqual(t, []any{steps.Step, len(steps.Panels), steps.Panels[1].Cell.ID}, []any{3, 2, "b"})
	checkEqual(t, steps.Panels[0].Cell.Inputs, []Input{{Text: "own\n"}})
	checkEqual(t, page.Cells[1].Inputs, []Input{{}})
}

func TestFaultsOfAFigureFence(t *testing.T) {
	for options, want := range map[string]string{
		"":                        "needs cell=ID",
		"cell=c":                  `unknown id "c"`,
		"cell=a,":                 `unknown id ""`,
		"cell=":                   "needs a value",
		"cell=a cell=b":           "given twice",
		"cell=a size=2":           `unknown figure option "size=2"`,
		"cell=a,b,a":              "one or two boards",
		"cell=a step=-1":          `bad step "-1"`,
		"cell=a search=0":         `bad search "0"`,
		"cell=a input=maze/none":  `unknown sample "maze/none"`,
		"cell=a labels=x,y":       "one label for each board",
		"cell=a race":             "a race needs two cells",
		"cell=a,b race step=1":    "neither step nor search",
		"cell=a show=rings":       `unknown show "rings"`,
		"cell=a show=maze step=1": "takes no step",
	} {
		t.Run(options, func(t *testing.T) { checkFaults(t, withFigure(options).load(t).Faults, "en/01-x.md:3: "+want) })
	}
}

func TestFaultsOfAFiguresRun(t *testing.T) {
	small := run.Search{From: 5, Rows: 2, Cols: 2, Layers: []int{0}, Step: "take", Events: []run.Event{{0, run.EventPush}, {1, run.EventPopFront}}}
	wide, huge := small, small
	wide.Cols, huge.Cols = 3, 101
	traced := func(truncated bool, searches ...run.Search) run.Result {
		return run.Result{Status: run.OK, Trace: &run.Trace{Truncated: truncated, Objects: make([]run.Object, 2), Scene: run.Scene{Searches: searches}}}
	}
	graph := run.Graph{Nodes: []string{"a", "b"}, Step: "mark", Events: []run.NodeEvent{{Node: 0}, {Node: 1}}}
	renamed := run.Graph{Nodes: []string{"a", "c"}}
	withGraphs := func(result run.Result, graphs ...run.Graph) run.Result {
		result.Trace.Scene.Graphs = graphs
		return result
	}
	for _, c := range []struct {
		options string
		result  run.Result
		want    string
	}{
		{"cell=a step=1", traced(false, small), ""},
		{"cell=a step=0", traced(true, small), ""},
		{"cell=a", traced(false), "marks no grid"},
		{"cell=a step=2", traced(false, small), "has no step 2, only 1"},
		{"cell=a search=2", traced(false, small), "has no search 2, only 1"},
		{"cell=a", traced(true, small), "runs too long"},
		{"cell=a", traced(false, huge), "fills 1 layers of 2x101"},
		{"cell=a search=1,2", traced(false, small, wide), "cannot compare a 2x2 board with a 2x3 board"},
		{"cell=a search=2 step=1", withGraphs(traced(false, small), graph), ""},
		{"cell=a search=1 step=3", withGraphs(traced(false, small), graph), "has no step 3, only 2"},
		{"cell=a search=1,2", withGraphs(traced(false, small), graph), "cannot compare a graph of 2 nodes with a 2x2 board"},
		{"cell=a search=1,2", withGraphs(traced(false), graph, renamed), "cannot compare graphs whose nodes differ"},
		{"cell=a", withGraphs(traced(false), run.Graph{Nodes: make([]string, 61)}), "a graph of 61 nodes and 0 edges; a figure holds 60"},
		{"cell=a", run.Result{Status: run.TimeLimit}, "ended with time_limit on the figure's input"},
	} {
		t.Run(c.options+" "+c.want, func(t *testing.T) {
			book, results, faults := verify(t, withFigure(c.options), func(_ context.Context, req run.Request) (run.Result, error) {
				if req.Trace {
					return c.result, nil
				}
				return run.Result{Status: run.OK}, nil
			})
			if c.want != "" {
				checkFaults(t, faults, "en/01-x.md:3: "+c.want)
				return
			}
			checkFaults(t, faults)
			panel := book.Lessons["en"][0].figures[0].Panels[0]
			checkEqual(t, *panel.Search(results), small)
			checkEqual(t, results[panel.Cell][0].Trace.Objects, []run.Object{})
		})
	}
}

func TestAFigureKeepsTheSceneOfItsRunAndNoSteps(t *testing.T) {
	const search = `dist := [2][2]int{{1}}
for queue := [][2]int{{0, 0}}; len(queue) > 0; {
	p := queue[0]
	queue = queue[1:]
	for _, n := range [][2]int{{1 - p[0], p[1]}, {p[0], 1 - p[1]}} {
		if dist[n[0]][n[1]] == 0 {
			dist[n[0]][n[1]] = dist[p[0]][p[1]] + 1
			queue = append(queue, n)
		}
	}
}
`
	page := files{"en/01-x.md": "# Code\n\n'''figure cell=a\n'''\n\n'''go id=a\n" + search + "'''\n"}
	book, results, faults := verify(t, page, realRun(t))
	checkFaults(t, faults)
	kept := results[book.Lessons["en"][0].figures[0].Panels[0].Cell][0].Trace
	checkEqual(t, []int{len(kept.Scene.Searches), kept.Steps.Len()}, []int{1, 0})
}
