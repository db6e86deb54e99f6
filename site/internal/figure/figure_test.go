package figure_test

import (
	"context"
	"encoding/xml"
	"html"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site/internal/pages"
)

var figureElement = regexp.MustCompile(`(?s)<figure class="figure".*?</figure>`)

// draw returns the figure that a fence gives above the cells of testdata/cells.md.
func draw(t *testing.T, runs func(context.Context, run.Request) (run.Result, error), lang, options, input string) string {
	t.Helper()
	cells, err := os.ReadFile("testdata/cells.md")
	if err != nil {
		t.Fatal(err)
	}
	text := "```figure " + options + "\nA <caption>\n```\n\n"
	if input != "" {
		text += "```input\n" + input + "\n```\n\n"
	}
	book, err := lessons.Load(fstest.MapFS{lang + "/01-x.md": {Data: append([]byte(text), cells...)}})
	if err != nil {
		t.Fatal(err)
	}
	results, faults, err := lessons.NewVerifier(runs).Book(t.Context(), book)
	if err != nil || len(faults) > 0 {
		t.Fatal(err, faults)
	}
	list := pages.List(book)
	page := list[slices.IndexFunc(list, func(p pages.Page) bool { return p.Path == lang+"/x.html" })]
	out, err := page.Render(pages.Options{Results: results})
	if again, _ := page.Render(pages.Options{Results: results}); err != nil || string(again) != string(out) {
		t.Fatal("two drawings differ, or: ", err)
	}
	drawn := figureElement.FindString(string(out))
	for decoder := xml.NewDecoder(strings.NewReader(drawn)); ; {
		if _, err := decoder.Token(); err == io.EOF {
			return drawn
		} else if err != nil {
			t.Fatalf("%v in %s", err, drawn)
		}
	}
}

func TestFigures(t *testing.T) {
	runner, err := run.NewRunner(run.Config{Engine: run.Yaegi})
	if err != nil {
		t.Fatal(err)
	}
	defer runner.Close()
	const fork, keys = "3 3\n111\n101\n111", "1 4\na0A1"
	for _, c := range []struct {
		name, lang, options, input string
		said                       []string
		drawn                      map[string]int // how often the boards have each piece
	}{
		{"the maze", "en", "cell=bfs show=maze", fork,
			[]string{"Start: (0, 0). Goal: (2, 2).", "Row 1: empty, wall, empty.", "<figcaption>A <caption></figcaption>"},
			map[string]int{"pic-wall": 1, "pic-floor": 8, "pic-number": 0, "pic-start": 1, "pic-goal": 1}},
		{"the end", "ko", "cell=bfs", fork,
			[]string{"3행 3열 격자.", "1행: 2, 벽, 4.", "2행: 3, 4, 5."},
			map[string]int{"pic-number": 8, "pic-current": 0, "--t:0.00": 1, "--t:1.00": 1}},
		{"the start", "en", "cell=bfs step=0", fork,
			[]string{"Queue, from the front: (0, 0)."}, map[string]int{"pic-number": 1, "pic-current": 0, "pic-frontier": 1}},
		{"a fork", "en", "cell=bfs step=2", fork,
			[]string{"Current cell: (1, 0). Queue, from the front: (0, 1), (2, 0).", "Row 2: 3, empty, empty.", "Queue, front first"},
			map[string]int{"pic-current": 1, "pic-frontier": 2, "pic-arrow": 1}},
		{"a stack", "en", "cell=dfs step=2", fork,
			[]string{"Current cell: (0, 1). Stack, from the bottom: (1, 0), (0, 2)."}, nil},
		{"a race", "en", `cell=bfs,dfs labels=<B>,D race show=route`, "2 5\n10111\n11111",
			[]string{"differ at (1, 4).", "route found: 5.", "route found: 7.", `data-race="bfs dfs" data-stdin="2 5` + "\n10111\n11111\n" + `" data-labels="["\u003cB\u003e","D"]"`},
			map[string]int{"pic-differs": 2, "pic-arrow": 12, "--t:1.00": 1}},
		{"a chessboard", "en", "cell=knight", "1\n5\n2 2\n0 1",
			[]string{"Row 1: 1, empty, empty, empty, 1."}, map[string]int{"pic-shade": 8, "pic-floor-alt": 4}},
		{"key layers", "en", "cell=keys", keys,
			[]string{"from (0, 1) {} to (0, 0) {a}.", "{a}. Row 0: key a 2, 3, door A 4, 5."},
			map[string]int{">000000<": 1, ">000001<": 1, "pic-jump": 1, "pic-start": 1, "pic-door": 2}},
	} {
		t.Run(c.name, func(t *testing.T) {
			check(t, draw(t, runner.Run, c.lang, c.options, c.input), c.said, c.drawn)
		})
	}
}

// check looks for some words, and counts how often the boards have each piece.
func check(t *testing.T, drawn string, said []string, pieces map[string]int) {
	t.Helper()
	for _, want := range said {
		if !strings.Contains(html.UnescapeString(drawn), want) {
			t.Errorf("no %q in %s", want, drawn)
		}
	}
	boards, _, _ := strings.Cut(drawn, "figure-legend")
	boards, _, _ = strings.Cut(boards, "figure-frontier")
	for piece, want := range pieces {
		if got := strings.Count(boards, piece); got != want {
			t.Errorf("%s is there %d times, want %d", piece, got, want)
		}
	}
}

// dijkstra is a search from a, in which the way by c outdates b's first entry.
func dijkstra() run.Graph {
	g := run.Graph{
		Nodes: []string{"a", "<b>", "c", "d"}, Edges: [][3]int{{0, 1, 7}, {0, 2, 1}, {2, 1, 2}, {1, 3, 5}}, Directed: true, Weighted: true,
		Starts: []int{0}, Goals: []int{3}, Marks: "distance", Max: 8, Frontier: "heap", Step: "take",
	}
	for _, e := range [][4]int{
		{run.EventMark, 0, 0, -1}, {run.EventPush, 0, 0, -1}, {run.EventTake, 0, 0, 1},
		{run.EventMark, 1, 7, 2}, {run.EventPush, 1, 7, 2}, {run.EventMark, 2, 1, 2}, {run.EventPush, 2, 1, 2},
		{run.EventTake, 2, 1, 6}, {run.EventMark, 1, 3, 7}, {run.EventPush, 1, 3, 7},
		{run.EventTake, 1, 3, 9}, {run.EventMark, 3, 8, 10}, {run.EventPush, 3, 8, 10},
		{run.EventTake, 1, 7, 4}, {run.EventTake, 3, 8, 12},
	} {
		g.Events = append(g.Events, run.NodeEvent{Op: e[0], Node: e[1], Value: e[2], Parent: e[3]})
	}
	g.Stale, g.Arrival = [][2]int{{4, 8}}, 11
	return g
}

func TestFiguresOfScenes(t *testing.T) {
	graph := run.Scene{Graphs: []run.Graph{dijkstra()}}
	deque := run.Search{
		Rows: 1, Cols: 4, Cells: []string{"...#"}, Costs: [][]int{{1, 1, 0, 0}}, Terrain: [][]string{{"<", "", "", ""}}, Layers: []int{0},
		Starts: [][2]int{{0, 1}}, Marks: "none", Frontier: "deque", Step: "take", Parents: []int{-1, 0, 1, 1},
		Events: []run.Event{{0, run.EventPush, 0, 1}, {0, run.EventPopFront, 0, 1}, {0, run.EventPush, 0, 0}, {0, run.EventPushFront, 0, 2}},
	}
	floors := run.Search{
		Rows: 1, Cols: 2, Cells: []string{".#"}, Floors: [][]string{{".#"}, {".."}, {"##"}}, Layers: []int{1, 0},
		Starts: [][2]int{{0, 1}}, StartFloors: []int{1}, Goals: [][2]int{{0, 0}}, GoalFloors: []int{0},
		Marks: "visited", Frontier: "none", Step: "mark", Parents: []int{-1, 0, 1},
		Events: []run.Event{{0, run.EventMark, 0, 1, 1}, {0, run.EventMark, 0, 0, 1}, {0, run.EventMark, 0, 0, 0}},
	}
	deque.Arrival, floors.Arrival = -1, 2
	for _, c := range []struct {
		name, lang, options string
		scene               run.Scene
		said                []string
		drawn               map[string]int
	}{
		{"a graph alone", "en", "show=maze", graph,
			[]string{"A directed graph. Nodes: 4. Edges: 4. Start: a. Goal: d.", "a to <b> (weight 7), a to c (weight 1)"},
			map[string]int{"pic-node": 4, "pic-edge": 4, "pic-weight": 4, "pic-badge": 0}},
		{"a heap", "en", "step=1", graph,
			[]string{"Heap, from the lowest: c (priority 1), <b> (priority 7)."}, map[string]int{"pic-taken": 2, "pic-frontier": 2}},
		{"a stale entry", "ko", "step=2", graph,
			[]string{"<b> (우선순위 3), <b> (우선순위 7, 낡은 항목).", "<b> (거리 3)", "figure-stale"}, map[string]int{"pic-taken": 1, "pic-frontier": 1}},
		{"a route not yet found", "en", "step=2 show=route", graph, nil, map[string]int{"pic-taken": 1}},
		{"a route", "en", "show=route", graph,
			[]string{"route found: 3. It goes to c, <b>, d."}, map[string]int{"pic-taken": 3, "pic-badge": 4}},
		{"a deque on costs", "en", "step=1 wall=water", run.Scene{Searches: []run.Search{deque}},
			[]string{"Deque, from the front: (0, 2), (0, 0).", "(cost 1) (input <), (cost 1), (cost 0), water."}, map[string]int{"pic-tag": 3, "pic-arrow": 2}},
		{"floors", "en", "show=route", run.Scene{Searches: []run.Search{floors}},
			[]string{"Start: (0, 1, 1). Goal: (0, 0, 0).", "from (0, 0, 1) to (0, 0, 0).", "floor 2. Row 0: wall, wall."},
			map[string]int{"pic-wall": 3, "pic-start": 1, "pic-goal": 1, "pic-arrow": 1, "pic-jump": 1}},
	} {
		t.Run(c.name, func(t *testing.T) {
			runs := func(context.Context, run.Request) (run.Result, error) {
				return run.Result{Status: run.OK, Trace: &run.Trace{Scene: c.scene}}, nil
			}
			check(t, draw(t, runs, c.lang, "cell=bfs "+c.options, ""), c.said, c.drawn)
		})
	}
}
